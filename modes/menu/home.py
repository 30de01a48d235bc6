"""The main menu."""

from game.space.axes import Axis
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.screen import Go, Next, Screen

ENTRIES = (
    ("Free roam", "Find your way through a 4D maze", Go.ROAM),
    ("Puzzles", "Turn the world to open a path", Go.PUZZLES),
    ("Tesseract lab", "Take a 4D cube apart", Go.LAB),
    ("Sandbox", "Walk and build", Go.SANDBOX),
)


class Home(Screen):
    scenery = True

    def frame(self, ui: Ui) -> Next:
        canvas, area = ui.canvas, ui.area
        left = 48 + area.width * 0.02
        canvas.fade(area.place(left + 720, area.height, 0), theme.NIGHT.faded(0.94), (1, 0))
        column = Rect(left, area.centre[1] - 250, 350, 500)
        canvas.text("ana", (left, column.y + 40), 76, ui.palette.axis(Axis.W), bold=True)
        canvas.text("kata", (left + canvas.width("ana", 76, True), column.y + 40), 76, bold=True)
        canvas.text("A game in four dimensions", (left + 3, column.y + 98), theme.HEADING - 2, theme.MUTED)
        rows = column.split_top(140)[1].rows(5, 64)
        chosen = [
            go
            for (label, detail, go), row in zip(ENTRIES, rows, strict=False)
            if widgets.button(ui, row, label, detail)
        ]
        for go, cell in zip(
            (Go.SETTINGS, Go.KEYS, Go.QUIT), rows[-1]._replace(height=theme.ROW).columns(3), strict=True
        ):
            if widgets.button(ui, cell, go.name.title()):
                chosen.append(go)
        return chosen[0] if chosen else None

    def back(self) -> Next:
        return None
