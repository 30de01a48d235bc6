"""Where the map's dioramas stand: one for each w slice, in a row from kata on the left to ana."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from game.puzzle.stage import Stage
from game.render.stage.draw_options import cached_per_stage
from game.render.stage.framing import Bounds, Framing
from game.space.axes import Axis, Matrix, Vector

GAP = 0.4  # cells between dioramas
MIN_CELL_SIZE, LARGEST_CELL = 14, 110  # layout units
MIN_STAGGER_GAIN = 1.1  # times as large


@dataclass(frozen=True)
class MapSpace:
    """What the map is given to stand in."""

    yaw: float
    pitch: float
    room: Bounds
    all_slices_shown: bool = False  # in a zigzag if that is larger; otherwise only those near the player
    whole: bool = False  # whether to show the whole array, and not only the part with something in it
    top: int = 0  # the highest layer that a whole map leaves room for


@dataclass(frozen=True)
class DioramaRow:
    low: Vector  # the least and the greatest cell that the dioramas hold
    high: Vector
    slices: range  # those that are shown
    spacing: float
    stagger: float  # how much higher every second diorama stands
    framing: Framing

    @property
    def all_slices(self) -> range:
        return range(int(self.low[Axis.W]), int(self.high[Axis.W]) + 1)

    @property
    def cells(self) -> Vector:
        return self.high - self.low + 1

    def place(self, cells: ArrayLike) -> Matrix:
        """Where cells, or points between them, lie in the scene."""
        points = np.subtract(cells, self._middle)
        spots = points[..., :3] + points[..., 3:] * self.spacing * self.framing.axes[0]
        if self.stagger:
            odd = np.abs((np.asarray(cells)[..., 3:] - self.slices.start) % 2 - 1)
            spots += odd * self.stagger * self.framing.axes[1]
        return spots

    def shows(self, cells: Matrix) -> Vector:
        w = np.rint(cells[..., Axis.W])
        return ((w >= self.slices.start) & (w < self.slices.stop)).astype(float)

    def floor(self, w: ArrayLike) -> Matrix:
        """The middle of the floor of these slices, as points of the stage."""
        return (self._middle - (0, 0.5, 0, 0)) * (1, 1, 1, 0) + np.multiply.outer(w, (0, 0, 0, 1))

    def corners(self, w: ArrayLike) -> Matrix:
        """The four corner cells of the lowest layer of these slices."""
        (left, y, near, _), (right, _, far, _) = self.low, self.high
        return np.array([(x, y, z, one) for one in np.ravel(w) for x in (left, right) for z in (near, far)])

    @cached_property
    def _middle(self) -> Vector:
        middle = (self.low + self.high) / 2
        middle[Axis.Y] = self.low[Axis.Y]
        middle[Axis.W] = (self.slices.start + self.slices.stop - 1) / 2
        return middle


@cached_per_stage
def fit_row(stage: Stage, space: MapSpace) -> DioramaRow:
    # Loose blocks and the player come and go, and the map must not shift as they do.
    fixed = stage.fixed_cells
    things = np.concatenate([fixed, [stage.goal, *stage.gems]])
    low, high = things.min(axis=0), things.max(axis=0)
    if space.whole:
        low, high = np.zeros(4, int), np.full(4, stage.size - 1) * (1, 1, not stage.flat, 1)
    w = stage.player[Axis.W]
    low[Axis.W], high[Axis.W] = min(low[Axis.W], w), max(high[Axis.W], w)
    framing = Framing(space.yaw, space.pitch)
    width = np.abs(framing.axes[0]) @ (high - low + 1)[:3]
    plain = DioramaRow(low, high, range(low[Axis.W], high[Axis.W] + 1), width + GAP, 0, framing)
    loose = np.reshape(stage.loose, (-1, 4))
    held = np.concatenate([things, fixed + (0, 0.8, 0, 0), loose + (0, 0.3, 0, 0)])  # noqa: RUF005
    if space.whole:  # whatever it holds, so that it does not shift under a brush
        held = plain.corners(plain.slices) + space.top * np.eye(4)[Axis.Y]

    def fitted(row: DioramaRow) -> DioramaRow:
        cells = np.concatenate([held[row.shows(held) > 0], row.corners(row.slices)])
        return replace(row, framing=framing.fitting(row.place(cells), space.room, LARGEST_CELL))

    row = fitted(plain)
    if space.all_slices_shown:
        height = np.ptp(plain.place(np.concatenate([held, plain.corners(w)])) @ framing.axes[1]) + 1.6
        zigzag = fitted(replace(plain, spacing=(width + 1) / 2, stagger=float(height)))
        return zigzag if zigzag.framing.scale > MIN_STAGGER_GAIN * row.framing.scale else row
    count = max(3, int(space.room[2] / MIN_CELL_SIZE / plain.spacing))
    if count >= len(plain.slices):
        return row
    first = min(max(w - count // 2, plain.slices.start), plain.slices.stop - count)
    return fitted(replace(plain, slices=range(first, first + count)))
