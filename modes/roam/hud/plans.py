"""The plan widget: a row of square plans seen from above, one for each slice. Kata is on the left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from game.render.palette import Colour
from game.space.axes import Face
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect

END_WIDTH = 24  # of the room at each end for the mark of kata or ana
TEXT_HEIGHT = 24  # of the title, and of the row of labels
PADDING = 8

Plan = Sequence[Sequence[Colour]]  # rows of cells, from the far side to the near


@dataclass(frozen=True)
class PlanRow:
    card: Rect
    sheets: tuple[Rect, ...]
    title: str

    @classmethod
    def within(
        cls, room: Rect, count: int, max_side: float, title: str = "", down: float = 0, gap: float = theme.GAP
    ) -> "PlanRow":
        """Centred at the top (or with `down` = 1 the bottom) of `room`."""
        top = PADDING + (TEXT_HEIGHT if title else 0)
        side = max(min((room.width - 2 * END_WIDTH + gap) / count - gap, max_side), 1)
        width = count * (side + gap) - gap
        card = room.place(
            max(width + 2 * END_WIDTH, 280 if title else 0), top + side + TEXT_HEIGHT, 0.5, down
        )
        row = Rect(card.centre[0] - width / 2, card.y + top, width, side)
        return cls(card, tuple(row.columns(count, gap)), title)

    def draw(self, ui: Ui, plans: Sequence[Plan], labels: Sequence[str]) -> None:
        canvas, card = ui.canvas, self.card
        widgets.panel(ui, card)
        canvas.text(
            self.title, (card.centre[0], card.y + 15), 13, theme.MUTED, align=0.5, fit=card.width - 12
        )
        for face in (Face.KATA, Face.ANA):
            at = (card.centre[0] + face.sign * (card.width - END_WIDTH) / 2, self.sheets[0].centre[1])
            icons.ana_kata_mark(canvas, at, face.sign, 6, ui.palette.faces[face])
        for sheet, plan, label in zip(self.sheets, plans, labels, strict=True):
            _draw_cells(ui, sheet, plan)
            canvas.text(label, (sheet.centre[0], sheet.bottom + 13), 12, theme.MUTED, align=0.5, bold=True)

    def highlight(self, ui: Ui, index: int) -> None:
        ui.canvas.box(self.sheets[index].inset(-2), theme.TEXT, 4, stroke=2)

    def point(self, index: int, right: float, forward: float) -> Point:
        """A place on one plan, given as fractions of its side from its near left corner."""
        sheet = self.sheets[index]
        return sheet.x + right * sheet.width, sheet.bottom - forward * sheet.height


def _draw_cells(ui: Ui, sheet: Rect, plan: Plan) -> None:
    """Equal neighbours in a row are one box."""
    pitch = sheet.width / len(plan)
    for row, colours in enumerate(plan):
        column = 0
        for colour, alike in groupby(colours):
            count = len(list(alike))
            ui.canvas.box(Rect(sheet.x + column * pitch, sheet.y + row * pitch, count * pitch, pitch), colour)
            column += count
