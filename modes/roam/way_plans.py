"""A way through the world, on plans of the slices of w that it crossed. Kata is on the left."""

from itertools import groupby, pairwise

import numpy as np

from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.space.axes import Axis, Face, Matrix, Vector
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.world.blocks import Block
from game.world.voxels import blocks_in, fill_shape
from game.world.world import World
from modes.roam.hud.floor_plan import BARE

MOST_PLANS = 8
MARGIN, NARROWEST, FINEST = 3, 13, 32  # cells round the way, across a plan, and drawn across one
DEPTH = 16  # cells below the way's top
ENDS, GAP = 52, 12  # pixels
NOTE = "Your way from above, slice by slice"


class WayPlans:
    def __init__(self, world: World, way: Matrix) -> None:
        self._way = way
        first, last = np.floor(way.min(axis=0)).astype(int), np.floor(way.max(axis=0)).astype(int) + 1
        self._across = across = max(NARROWEST, int((last - first)[[Axis.X, Axis.Z]].max()) + 2 * MARGIN)
        self._low = (first + last - across) // 2
        self._low[Axis.Y] = last[Axis.Y] - DEPTH
        slices = np.linspace(first[Axis.W], last[Axis.W] - 1, MOST_PLANS)
        self._slices = np.unique(slices.round().astype(int))
        self._plans = [self._plan(world, w) for w in self._slices.tolist()]

    def plan_of(self, point: Vector) -> int:
        return int(np.abs(self._slices - np.floor(point[Axis.W])).argmin())

    def draw(self, ui: Ui, bead: Vector) -> None:
        room, count = ui.area.inset(14), len(self._plans)
        side = max(min((room.width - 2 * ENDS + GAP) / count - GAP, 0.22 * room.height), 1)
        row = room.place(count * (side + GAP) - GAP, side, 0.5, 0)._replace(y=room.y + 30)
        sheets = row.columns(count, GAP)
        card = room.place(max(row.width + 2 * ENDS, 280), side + 42, 0.5, 0)
        ui.canvas.remember((self, card, ui.palette), lambda: self._draw_plans(ui, card, sheets))
        here = sheets[self.plan_of(bead)]
        ui.canvas.box(here.inset(-3), theme.TEXT, 4, stroke=2)
        ui.canvas.circle(self._on(here, bead), 7, theme.NIGHT)
        ui.canvas.circle(self._on(here, bead), 5, theme.TEXT)

    def _plan(self, world: World, w: int) -> list[list[Colour]]:
        """Rows from far to near. It is cut at the way's top, so that a roof hides nothing."""
        low = np.append(self._low[: Axis.W], w)
        blocks = blocks_in(world, low, np.add(low, (self._across, DEPTH, self._across, 1)))
        for shape in world.shapes:
            fill_shape(blocks, low, shape, 0.49)
        skip = -(-self._across // FINEST)
        downward = blocks[::skip, ::-1, ::-skip, 0].transpose(2, 0, 1)
        depths = (downward != Block.AIR).argmax(axis=-1, keepdims=True)
        within = self._way[np.abs(self._way[:, Axis.W] - w - 0.5) <= 1, Axis.Y]
        lowest = int(self._low[Axis.Y] + DEPTH - 1 - np.floor(within.min())) if len(within) else 0
        tops = np.concatenate([np.take_along_axis(downward, depths, -1), depths - lowest], axis=-1)
        return [[_colour(Block(kind), depth) for kind, depth in row] for row in tops.tolist()]

    def _on(self, sheet: Rect, point: Vector) -> Point:
        x, _, z, _ = ((point - self._low) * sheet.width / self._across).tolist()
        return sheet.x + x, sheet.bottom - z

    def _draw_plans(self, ui: Ui, card: Rect, sheets: list[Rect]) -> None:
        canvas = ui.canvas
        widgets.panel(ui, card)
        canvas.text(NOTE, (card.centre[0], card.y + 14), 13, theme.MUTED, align=0.5)
        for sign, face, x in ((-1, Face.KATA, card.x + ENDS / 2), (1, Face.ANA, card.right - ENDS / 2)):
            icons.ana_kata_mark(canvas, (x, card.centre[1]), sign, 7, ui.palette.faces[face])
            canvas.text(face.name.lower(), (x, card.centre[1] + 20), theme.SMALL, align=0.5, bold=True)
        for sheet, plan in zip(sheets, self._plans, strict=True):
            pitch = sheet.width / len(plan)
            for row, colours in enumerate(plan):
                x = sheet.x
                for colour, run in groupby(colours):
                    width = pitch * len([*run])
                    canvas.box(Rect(x, sheet.y + row * pitch, width + 0.5, pitch + 0.5), colour)
                    x += width
        for a, b in pairwise(self._way):  # a dark edge, for pale floors
            left = sheets[self.plan_of(a)]
            canvas.line(self._on(left, a), self._on(left, b), theme.NIGHT, 6.5)
        for a, b in pairwise(self._way):
            left, entered = sheets[self.plan_of(a)], sheets[self.plan_of(b)]
            canvas.line(self._on(left, a), end := self._on(left, b), theme.ACCENT, 3.5)
            if left is not entered:  # a hop to the same spot on another plan
                _hop(ui, end, self._on(entered, b))
        canvas.circle(self._on(sheets[self.plan_of(self._way[0])], self._way[0]), 4, theme.ACCENT)
        icons.star(canvas, self._on(sheets[self.plan_of(self._way[-1])], self._way[-1]), 9, theme.ACCENT)


def _hop(ui: Ui, start: Point, end: Point) -> None:
    """Dotted. It bows up toward ana and down toward kata, so that a way back does not hide the way out."""
    span = end[0] - start[0]
    for share in np.linspace(0, 1, 2 + int(abs(span) / 8)).tolist():
        at = (start[0] + share * span, start[1] - 0.3 * span * share * (1 - share))
        ui.canvas.circle(at, 2.6, theme.NIGHT)
        ui.canvas.circle(at, 1.5, theme.ACCENT)
    icons.arrow(
        ui.canvas, (start[0] + span / 2, start[1] - 0.075 * span), (np.sign(span), 0), 7, theme.ACCENT
    )


def _colour(block: Block, depth: int) -> Colour:
    """By its depth below the way in its slice: walls and stairs are bright, and floors are dim."""
    if block is Block.AIR:
        return theme.NIGHT
    paint = PAINTS.get(block, BARE)._replace(alpha=1)
    return paint.toward(theme.NIGHT, min(0.35 + 0.04 * depth, 0.7)) if depth > 0 else paint
