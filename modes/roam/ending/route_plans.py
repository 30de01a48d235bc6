"""A way through the world, on plans of the slices of w in which it walked. Kata is on the left."""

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

MOST_PLANS = 6
A_WALK = 1.5  # cells. A slice with less of the way than this was only passed through.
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
        walked = np.unique([w for w, _ in _walks(way, np.floor(way[:, Axis.W]).astype(int).tolist())])
        self._slices = walked[np.unique(np.linspace(0, len(walked) - 1, MOST_PLANS).round().astype(int))]
        self.legs = _walks(way, [self.plan_of(point) for point in way])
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
        legs = [[self._on(sheets[number], point) for point in points] for number, points in self.legs]
        for colour, width in ((theme.NIGHT, 6.5), (theme.ACCENT, 3.5)):  # a dark edge, for pale floors
            for a, b in (stride for leg in legs for stride in pairwise(leg)):
                canvas.line(a, b, colour, width)
        for left, entered in pairwise(legs):
            _hop(ui, left[-1], entered[0])
        canvas.circle(legs[0][0], 4, theme.ACCENT)
        icons.star(canvas, legs[-1][-1], 9, theme.ACCENT)


def _walks(way: Matrix, slices: list[int]) -> list[tuple[int, Matrix]]:
    """The way in legs, given each point's slice. Only the first and last may have no walking in them."""
    starts = [0, *(np.flatnonzero(np.diff(slices)) + 1).tolist()]
    legs: list[tuple[int, Matrix]] = []
    for start, end in pairwise([*starts, len(way)]):
        number, points = slices[start], way[start : end + 1]
        if legs and legs[-1][0] == number:
            legs[-1] = number, np.vstack([legs[-1][1], points])
        elif not legs or end == len(way) or np.hypot(*np.ptp(points, axis=0)[[Axis.X, Axis.Z]]) >= A_WALK:
            legs.append((number, points))
    return legs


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
