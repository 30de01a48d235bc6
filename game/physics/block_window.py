"""The blocks that the kernels are given: all of a finite world, or a moving part of an endless one."""

import numpy as np
from numpy.typing import NDArray

from game.jit import Array
from game.physics.records import PLAYER
from game.space.axes import Vector
from game.world.entity import TICKS_PER_SECOND
from game.world.grid import BlockGrid
from game.world.rigid import MAX_SPEED
from game.world.stamps import CellBox

ACTIVE_DISTANCE = 48.0  # cells from the centre, beyond which bodies in an endless world wait
TICK_MARGIN = 1 + MAX_SPEED / TICKS_PER_SECOND  # cells beyond a body that it may touch in a tick
SLACK = 4  # cells more that are read, so that the window need not move in every tick


class BlockWindow:
    def __init__(self, grid: BlockGrid) -> None:
        self.centre: Vector | None = None  # where the player is
        self._grid = grid
        self._box = CellBox((0, 0, 0, 0), (1, 1, 1, 1))
        self._blocks = np.zeros(self._box.size, np.uint8)
        self._version = -1

    def waiting(self, bodies: Array) -> NDArray[np.intp]:
        """The rows of the loose bodies that are awake where the land is not loaded, or is far away."""
        if not self._grid.endless:
            return np.zeros(0, np.intp)
        rows = np.flatnonzero(bodies["awake"] & (bodies["inverse_mass"] > 0))
        loaded = np.array([self._grid.is_loaded(position) for position in bodies["position"][rows]], np.bool_)
        return rows[~(loaded & self._near(bodies, rows))]

    def around(self, bodies: Array) -> tuple[Array, Array]:
        """Blocks that take in all that a body may touch in a tick, and the cell at which they begin."""
        grid = self._grid
        if not grid.endless:
            return grid.read(grid.bounds), np.array(grid.bounds.low, np.int64)
        rows = _may_move(bodies)
        rows = rows[self._near(bodies, rows)]
        if len(rows):
            positions, reaches = bodies["position"][rows], bodies["radius"][rows, None] + TICK_MARGIN
            low, high = (positions - reaches).min(axis=0), (positions + reaches).max(axis=0)
            needed = CellBox.covering(low, high).within(grid.bounds)
            if needed and (self._version != grid.version or needed.within(self._box) != needed):
                self._box = CellBox.covering(low - SLACK, high + SLACK).within(grid.bounds) or needed
                self._blocks = grid.read(self._box)
                self._version = grid.version
        return self._blocks, np.array(self._box.low, np.int64)

    def _near(self, bodies: Array, rows: NDArray[np.intp]) -> NDArray[np.bool_]:
        positions = bodies["position"][rows]
        offsets = positions - (positions if self.centre is None else self.centre)
        return np.array(np.linalg.norm(offsets[:, [0, 2, 3]], axis=1) < ACTIVE_DISTANCE)


def _may_move(bodies: Array) -> NDArray[np.intp]:
    """The rows of the loose bodies that are awake, and of the islands that anything awake could wake."""
    rest = bodies[PLAYER:]
    awake = rest["awake"] & ~rest["lost"]
    loose = (rest["inverse_mass"] > 0) & ~rest["lost"]
    positions, radii, islands = rest["position"], rest["radius"], rest["island"]
    asleep = np.flatnonzero(loose & ~awake)
    apart = np.abs(positions[asleep, None] - positions[awake]).max(axis=2, initial=0)
    near = (apart < radii[asleep, None] + radii[awake] + 2 * TICK_MARGIN).any(axis=1)
    moving = loose & awake
    moving[asleep[np.isin(islands[asleep], islands[asleep[near]])]] = True
    return PLAYER + np.flatnonzero(moving)
