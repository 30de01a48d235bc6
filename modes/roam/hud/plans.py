"""The plan widget: a row of square plans seen from above, one for each slice. Kata is on the left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.palette import GOAL, Colour
from game.render.section.materials import PAINTS
from game.space.axes import Axis, Face
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.world.blocks import GLOWS, Block, Blocks
from game.world.scene import Scene
from game.world.voxels import blocks_in, fill_shape

END_WIDTH = 24  # of the room at each end for the mark of kata or ana
TEXT_HEIGHT = 24  # of the title, and of the row of labels
PADDING = 8
UNPAINTED = Colour.of("b9c0d8")
LAMP = Colour.of("fff6d8")

Plan = Sequence[Sequence[Colour]]  # rows of cells, from the far side to the near


class Tops(NamedTuple):
    """A box of the world from above. Each array is [x, z, w]."""

    blocks: Blocks  # the highest of each column; air where there is none
    depths: NDArray[np.int64]  # of that block below the top of the box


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


def top_blocks(world: Scene, low: NDArray[np.int64], high: NDArray[np.int64]) -> Tops:
    blocks = blocks_in(world, low, high)
    for shape in world.shapes_near((low + high) / 2, float((high - low).max()) / 2):
        fill_shape(blocks, low, shape, 0.49)  # so that the thinnest floor shows
    downward = blocks[:, ::-1]
    depths = (downward != Block.AIR).argmax(axis=Axis.Y, keepdims=True)
    return Tops(np.take_along_axis(downward, depths, Axis.Y)[:, 0], depths[:, 0])


def shaded_plan(tops: Blocks, depths: NDArray[np.int64]) -> Plan:
    """From arrays of [x, z]. Walls, at a depth of 0 or less, are bright, and floors are dim."""
    rows = zip(tops.T[::-1].tolist(), depths.T[::-1].tolist(), strict=True)
    return [list(map(_shade, *row)) for row in rows]


@cache
def _shade(block: int, depth: int) -> Colour:
    if block == Block.AIR:
        return theme.NIGHT
    if GLOWS[block]:
        return GOAL if block == Block.GOAL else LAMP
    paint = PAINTS.get(Block(block), UNPAINTED)._replace(alpha=1)
    if depth <= 0:
        return paint.toward(theme.TEXT, 0.3)
    return paint.toward(theme.NIGHT, min(0.33 + 0.06 * depth, 0.7))
