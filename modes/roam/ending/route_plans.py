"""A route through the world, on plans of the slices of w in which it was walked."""

import math
from itertools import pairwise

import numpy as np

from game.space.axes import Axis, Matrix, Vector
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point
from game.world.scene import Scene
from modes.roam.hud import layout
from modes.roam.hud.plans import Plan, PlanRow, shaded_plan, top_blocks

MAX_PLANS = 6
MIN_WALK_CELLS = 1.5  # a slice with less of the route than this was only passed through
MARGIN_CELLS = 3
MIN_CELLS_ACROSS = 13
MAX_CELLS_DRAWN = 32  # across a plan; a larger one skips some
DEPTH_CELLS = 16  # below the route's top
TITLE = "Your way from above, slice by slice"


class RoutePlans:
    def __init__(self, world: Scene, route: Matrix) -> None:
        self._route = route
        cells = np.floor(route).astype(int)
        first, last = cells.min(axis=0), cells.max(axis=0) + 1
        self._across = max(MIN_CELLS_ACROSS, int((last - first)[[Axis.X, Axis.Z]].max()) + 2 * MARGIN_CELLS)
        self._low = (first + last - self._across) // 2
        self._low[Axis.Y] = last[Axis.Y] - DEPTH_CELLS
        walked = np.unique([w for w, _ in _legs(route, cells[:, Axis.W].tolist())])
        self._slices = walked[np.unique(np.linspace(0, len(walked) - 1, MAX_PLANS).round().astype(int))]
        self.legs = _legs(route, [self._plan_index(point) for point in route])
        self._plans = [self._plan(world, w) for w in self._slices.tolist()]

    def draw(self, ui: Ui, bead: Vector) -> None:
        room = ui.area.inset(layout.EDGE)
        row = PlanRow.within(room, len(self._plans), 0.22 * room.height, TITLE, gap=12)
        ui.canvas.draw_cached((self, row, ui.palette), lambda: self._draw_route(ui, row))
        row.highlight(ui, index := self._plan_index(bead))
        ui.canvas.circle(self._point(row, index, bead), 7, theme.NIGHT)
        ui.canvas.circle(self._point(row, index, bead), 5, theme.TEXT)

    def _plan_index(self, point: Vector) -> int:
        return int(np.abs(self._slices - np.floor(point[Axis.W])).argmin())

    def _plan(self, world: Scene, w: int) -> Plan:
        """It is cut at the route's top, so that a roof hides nothing, and shaded from its lowest point."""
        low = np.append(self._low[: Axis.W], w)
        tops, depths = top_blocks(world, low, np.add(low, (self._across, DEPTH_CELLS, self._across, 1)))
        heights = self._route[np.abs(self._route[:, Axis.W] - w - 0.5) <= 1, Axis.Y]
        if len(heights):
            depths -= low[Axis.Y] + DEPTH_CELLS - 1 - math.floor(heights.min())
        skip = math.ceil(self._across / MAX_CELLS_DRAWN)
        return shaded_plan(tops[::skip, ::skip, 0], depths[::skip, ::skip, 0])

    def _point(self, row: PlanRow, index: int, point: Vector) -> Point:
        x, _, z, _ = ((point - self._low) / self._across).tolist()
        return row.point(index, x, z)

    def _draw_route(self, ui: Ui, row: PlanRow) -> None:
        row.draw(ui, self._plans, [f"w {w}" for w in self._slices])
        legs = [[self._point(row, index, point) for point in points] for index, points in self.legs]
        for colour, width in ((theme.NIGHT, 6.5), (theme.ACCENT, 3.5)):  # a dark edge, for pale floors
            for leg in legs:
                ui.canvas.path(leg, colour, width)
        for left, entered in pairwise(legs):
            _draw_hop(ui, left[-1], entered[0])
        ui.canvas.circle(legs[0][0], 4, theme.ACCENT)
        icons.star(ui.canvas, legs[-1][-1], 9, theme.ACCENT)


def _legs(route: Matrix, slices: list[int]) -> list[tuple[int, Matrix]]:
    """The route in legs, given each point's slice. Only the first and last may have no walking in them."""
    starts = [0, *(np.flatnonzero(np.diff(slices)) + 1).tolist()]
    legs: list[tuple[int, Matrix]] = []
    for start, end in pairwise([*starts, len(route)]):
        number = slices[start]
        points = route[start : end + 1]
        if legs and legs[-1][0] == number:
            legs[-1] = number, np.vstack([legs[-1][1], points])
        elif (
            not legs
            or end == len(route)
            or np.hypot(*np.ptp(points, axis=0)[[Axis.X, Axis.Z]]) >= MIN_WALK_CELLS
        ):
            legs.append((number, points))
    return legs


def _draw_hop(ui: Ui, start: Point, end: Point) -> None:
    """Dotted. It bows up toward ana and down toward kata, so that a way back does not hide the way out."""
    span = end[0] - start[0]
    for share in np.linspace(0, 1, 2 + int(abs(span) / 8)).tolist():
        at = (start[0] + share * span, start[1] - 0.3 * span * share * (1 - share))
        ui.canvas.circle(at, 2.6, theme.NIGHT)
        ui.canvas.circle(at, 1.5, theme.ACCENT)
    icons.arrow(
        ui.canvas, (start[0] + span / 2, start[1] - 0.075 * span), (np.sign(span), 0), 7, theme.ACCENT
    )
