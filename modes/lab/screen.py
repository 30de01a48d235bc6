"""The lab's screen: its pages under one row of tabs."""

from collections.abc import Callable

from game.controls.actions import Action, Context
from game.lab.catalogue import specimen
from game.lab.slicer import ShapeSlicer
from game.lab.specimens import LabShape
from game.ui import theme
from game.ui.frame import Ui
from modes.dialogs import Pause
from modes.lab.cut_page import CutPage
from modes.lab.export_dialog import ExportDialog
from modes.lab.export_files import ExportOptions
from modes.lab.gallery_page import GalleryPage, shape_page
from modes.lab.layout import LabLayout, keyed_button, sentence
from modes.lab.match_page import MatchPage
from modes.lab.net_page import NetPage
from modes.lab.page import TAB_LABELS, LabPage, Tab
from modes.lab.ray_page import RayPage
from modes.lab.tour_page import TourPage
from modes.lab.viewports import Viewports
from modes.screen import Next, Over, Screen, Shell

TABS = tuple(tab for tab in Tab if tab is not Tab.GALLERY)
MENU_WIDTH = 128
CORNER_WIDTH = 202  # of Export and Reset together
TABS_GAP = 34  # at least, so that those buttons are not taken for tabs


class Lab(Screen):
    contexts = (Context.MENU, Context.LAB)
    can_hide_panels = True

    def __init__(self, shell: Shell, shown: LabShape, tab: Tab) -> None:
        self._shell = shell
        self._page_factories: dict[Tab, Callable[[], LabPage]] = {
            Tab.SHAPES: lambda: shape_page(shell, shown),
            Tab.GALLERY: lambda: GalleryPage(shell),
            Tab.TOUR: lambda: TourPage(shell),
            Tab.MATCH: lambda: MatchPage(shell),
            Tab.CUBE: lambda: CutPage(shell, ShapeSlicer(specimen("cube"))),
            Tab.NET: lambda: NetPage(playing=not shell.settings.values.reduced_motion),
            Tab.RAYS: RayPage,
        }
        self.pages: dict[Tab, LabPage] = {}
        self.tab = tab
        self._export_options = ExportOptions()

    @property
    def page(self) -> LabPage:
        if self.tab not in self.pages:
            self.pages[self.tab] = self._page_factories[self.tab]()
        return self.pages[self.tab]

    def open(self) -> None:
        self._viewports = Viewports(self._shell.display)

    def close(self) -> None:
        self._viewports.close()

    def frame(self, ui: Ui) -> Next:
        layout = LabLayout.of(ui.area)
        page = self.page
        if page.refocus or not ui.focus:
            page.refocus = False
            ui.focus_on(page.first_focus)
        where = page.control(ui, layout)
        self._draw(ui, layout)
        sentence(ui, layout.sentence, page.sentence)

        head = layout.head
        if keyed_button(ui, head.place(MENU_WIDTH, head.height, 0), "Menu", Action.PAUSE):
            where = self.back()
        selected = Tab.SHAPES if self.tab is Tab.GALLERY else self.tab
        tabs = head.place(min(head.width - MENU_WIDTH - CORNER_WIDTH - 2 * TABS_GAP, 570), head.height)
        tabs = tabs._replace(x=min(tabs.x, head.right - CORNER_WIDTH - TABS_GAP - tabs.width))
        for tab, rect in zip(TABS, tabs.columns(len(TABS), 6), strict=True):
            if keyed_button(ui, rect, TAB_LABELS[tab], selected=tab is selected):
                self.tab = tab
        export, reset = head.place(CORNER_WIDTH, head.height, 1).split_left(84, 6)
        if keyed_button(ui, export, "Export"):
            where = Over(ExportDialog(self._shell, page.exports(), self._export_options))
        if keyed_button(ui, reset, "Reset", Action.RESET) | ui.pressed(Action.RESET):
            page.reset()
        if isinstance(where, LabPage):
            self.pages[Tab.SHAPES] = where
            where = Tab.SHAPES
        if isinstance(where, Tab):
            self.tab = where
            where = None
            ui.reset_focus()
        self.still = page is self.page and not page.moving
        return where

    def beneath(self, ui: Ui) -> None:
        self._draw(ui, LabLayout.of(ui.area))
        ui.canvas.box(ui.area, theme.NIGHT.faded(0.7))

    def back(self) -> Next:
        if self.tab is Tab.GALLERY:
            self.tab = Tab.SHAPES
            return None
        return Over(Pause("The lab", []))

    def _draw(self, ui: Ui, layout: LabLayout) -> None:
        self.page.draw(ui, layout, self._viewports)
        self._viewports.end_frame()
