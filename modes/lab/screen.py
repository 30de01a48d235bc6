"""The lab's screen: three pages under one row of tabs."""

from game.controls.actions import Action, Context
from game.ui import theme
from game.ui.frame import Ui
from modes.dialogs import Pause
from modes.lab.cut_page import CutPage
from modes.lab.layout import LabLayout, keyed_button, sentence
from modes.lab.ray_page import RayPage
from modes.screen import Next, Over, Screen, Shell


class Lab(Screen):
    contexts = (Context.MENU, Context.LAB)

    def __init__(self, shell: Shell) -> None:
        self.pages: dict[str, CutPage | RayPage] = {
            "Cube": CutPage(3, shell.audio),
            "Tesseract": CutPage(4, shell.audio),
            "Rays": RayPage(),
        }
        self.page = self.pages["Tesseract"]

    def frame(self, ui: Ui) -> Next:
        layout, page = LabLayout.of(ui.area), self.page
        ui.focus_on(ui.focus or "zw")  # the turn that shows the most, for a first press of Enter
        page.control(ui, layout)
        page.draw(ui, layout.stage)
        sentence(ui, layout.sentence, page.sentence)

        head = layout.head
        leaving = keyed_button(ui, head.place(128, head.height, 0), "Menu", Action.PAUSE)
        tabs = head.place(420, head.height).columns(len(self.pages))
        for (name, other), tab in zip(self.pages.items(), tabs, strict=True):
            if keyed_button(ui, tab, name, selected=other is page):
                self.page = other
        if keyed_button(ui, head.place(128, head.height, 1), "Reset", Action.RESET) | ui.pressed(
            Action.RESET
        ):
            page.reset()
        self.still = not page.moving
        return self.back() if leaving else None

    def beneath(self, ui: Ui) -> None:
        self.page.draw(ui, LabLayout.of(ui.area).stage)
        ui.canvas.box(ui.area, theme.NIGHT.faded(0.7))

    def back(self) -> Next:
        return Over(Pause("The tesseract lab", []))
