"""The lab's screen: its pages under one row of tabs."""

from collections.abc import Callable

from game.controls.actions import Action, Context
from game.lab.catalogue import specimen
from game.lab.slicer import ShapeSlicer
from game.lab.specimens import Specimen
from game.ui import theme
from game.ui.frame import Ui
from modes.dialogs import Pause
from modes.lab.cut_page import GALLERY, CutPage
from modes.lab.gallery_page import GalleryPage, shape_page
from modes.lab.layout import LabLayout, keyed_button, sentence
from modes.lab.match_page import MatchPage
from modes.lab.net_page import NetPage
from modes.lab.page import LabPage
from modes.lab.ray_page import RayPage
from modes.lab.tour_page import TourPage
from modes.lab.viewports import Viewports
from modes.screen import Next, Over, Screen, Shell

TABS = ("Shapes", "Tour", "Match", "Cube", "Net", "Rays")


class Lab(Screen):
    contexts = (Context.MENU, Context.LAB)

    def __init__(self, shell: Shell, shown: Specimen) -> None:
        self._shell = shell
        self._makers: dict[str, Callable[[], LabPage]] = {
            GALLERY: lambda: GalleryPage(shell),
            "Tour": lambda: TourPage(shell),
            "Match": lambda: MatchPage(shell),
            "Cube": lambda: CutPage(shell, ShapeSlicer(specimen("cube"))),
            "Net": lambda: NetPage(playing=not shell.settings.values.reduced_motion),
            "Rays": RayPage,
        }
        self.pages: dict[str, LabPage] = {"Shapes": shape_page(shell, shown)}
        self.tab = "Shapes"

    @property
    def page(self) -> LabPage:
        if self.tab not in self.pages:
            self.pages[self.tab] = self._makers[self.tab]()
        return self.pages[self.tab]

    def open(self) -> None:
        self._viewports = Viewports(self._shell.display)

    def close(self) -> None:
        self._viewports.close()

    def frame(self, ui: Ui) -> Next:
        layout, page = LabLayout.of(ui.area), self.page
        if page.refocus or not ui.focus:
            page.refocus = False
            ui.focus_on(page.first_focus)
        where = page.control(ui, layout)
        self._draw(ui, layout)
        sentence(ui, layout.sentence, page.sentence)

        head = layout.head
        if keyed_button(ui, head.place(128, head.height, 0), "Menu", Action.PAUSE):
            where = self.back()
        for name, tab in zip(TABS, head.place(570, head.height).columns(len(TABS), 6), strict=True):
            if keyed_button(ui, tab, name, selected=name == ("Shapes" if self.tab == GALLERY else self.tab)):
                self.tab = name
        if keyed_button(ui, head.place(128, head.height, 1), "Reset", Action.RESET) | ui.pressed(
            Action.RESET
        ):
            page.reset()
        if isinstance(where, LabPage):
            self.pages["Shapes"], where = where, "Shapes"
        if isinstance(where, str):
            self.tab, where = where, None
            ui.forget()
        self.still = page is self.page and not page.moving
        return where

    def beneath(self, ui: Ui) -> None:
        self._draw(ui, LabLayout.of(ui.area))
        ui.canvas.box(ui.area, theme.NIGHT.faded(0.7))

    def back(self) -> Next:
        if self.tab == GALLERY:
            self.tab = "Shapes"
            return None
        return Over(Pause("The lab", []))

    def _draw(self, ui: Ui, layout: LabLayout) -> None:
        self.page.draw(ui, layout, self._viewports)
        self._viewports.end_frame()
