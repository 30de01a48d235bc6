"""The main menu: one button for the natural next thing, and a place for everything else."""

import math
from collections.abc import Callable

from game.space.axes import Axis
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.screen import Go, Next, Offer, Screen

ENTRIES = (
    ("Puzzles", "Turn the world to open a path", Go.PUZZLES),
    ("Chambers", "Do what 3D does not allow", Go.CHAMBERS),
    ("Daily puzzle", "The same one for everyone", Go.DAILY_PUZZLE),
    ("Free roam", "Mazes in four dimensions", Go.ROAM),
    ("Lab", "Cut and turn 4D shapes", Go.LAB),
    ("Toy box", "Throw and stack 4D things", Go.TOYS),
    ("Level editor", "Make puzzles of your own", Go.EDITOR),
    ("Sandbox", "Build a world of your own", Go.SANDBOX),
)
FOOTER_ENTRIES = (Go.REPLAYS, Go.SETTINGS, Go.KEYS, Go.QUIT)
WIDTH = 500
TITLE_HEIGHT = 124
MAIN_BUTTON_HEIGHT = 72
ENTRY_HEIGHT = 60


class Home(Screen):
    scenery = True

    def __init__(self, find_main: Callable[[], Offer]) -> None:
        self._find_main = find_main

    def open(self) -> None:
        self._main = self._find_main()  # only now has the screen before this one saved its work

    def frame(self, ui: Ui) -> Next:
        area = ui.area
        rows = math.ceil(len(ENTRIES) / 2)
        left = 48 + area.width * 0.02
        ui.canvas.fade(area.place(left + WIDTH + 400, area.height, 0), theme.NIGHT.faded(0.94), (1, 0))
        height = min(
            TITLE_HEIGHT + MAIN_BUTTON_HEIGHT + rows * (ENTRY_HEIGHT + theme.GAP) + theme.ROW + 36,
            area.height - 16,
        )
        title, rest = Rect(left, area.centre[1] - height / 2, WIDTH, height).split_top(TITLE_HEIGHT)
        main, rest = rest.split_top(MAIN_BUTTON_HEIGHT, 18)
        bottom, rest = rest.split_bottom(theme.ROW - 4, 14)
        _draw_title(ui, title)

        main_chosen = widgets.main_button(ui, main, self._main.label, self._main.detail)
        cells = (cell for row in rest.rows(rows) for cell in row.columns(2))
        buttons = [
            *((label, detail, go, cell) for (label, detail, go), cell in zip(ENTRIES, cells, strict=False)),
            *(
                (go.name.title(), None, go, cell)
                for go, cell in zip(FOOTER_ENTRIES, bottom.columns(len(FOOTER_ENTRIES)), strict=True)
            ),
        ]
        chosen = [go for label, detail, go, cell in buttons if widgets.button(ui, cell, label, detail)]
        return self._main.act() if main_chosen else next(iter(chosen), None)

    def back(self) -> Next:
        return None


def _draw_title(ui: Ui, rect: Rect) -> None:
    canvas = ui.canvas
    canvas.text("ana", (rect.x, rect.y + 40), 76, ui.palette.axis(Axis.W), bold=True)
    canvas.text("kata", (rect.x + canvas.width("ana", 76, True), rect.y + 40), 76, bold=True)
    canvas.text("A game in four dimensions", (rect.x + 3, rect.y + 98), theme.HEADING - 2, theme.MUTED)
