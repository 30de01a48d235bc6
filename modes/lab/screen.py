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


class Lab(Screen):
    contexts = (Context.MENU, Context.LAB)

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
        if keyed_button(ui, head.place(128, head.height, 0), "Menu", Action.PAUSE):
            where = self.back()
        selected = Tab.SHAPES if self.tab is Tab.GALLERY else self.tab
        for tab, rect in zip(TABS, head.place(570, head.height).columns(len(TABS), 6), strict=True):
            if keyed_button(ui, rect, TAB_LABELS[tab], selected=tab is selected):
                self.tab = tab
        if keyed_button(ui, head.place(128, head.height, 1), "Reset", Action.RESET) | ui.pressed(
            Action.RESET
        ):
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
