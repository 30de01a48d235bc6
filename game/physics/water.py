"""Clear water slows bodies, and holds up those that are lighter than it."""

import numpy as np

from game.jit import Array
from game.space.axes import Axis
from game.world.blocks import SWIMMABLE, lookup
from game.world.grid import BlockGrid

WATER_DENSITY = 1.8  # a body's is 1 unless its mass is given, so most float
MAX_LIFT = 4.0  # times a body's weight, so that a very light one does not leap
DRAG_RATE = 3.5  # a second, by which speed and spin fall under water
SAMPLED_CELLS = np.arange(3)
MAX_HALF_HEIGHT = 1.0  # cells each way from a body's centre, over which its depth is judged


class Water:
    def __init__(self, grid: BlockGrid) -> None:
        self._grid = grid
        self._version = -1
        self._present = False

    def is_present(self) -> bool:
        grid = self._grid
        if self._version != grid.version:
            self._version = grid.version
            self._present = grid.endless or bool(lookup(SWIMMABLE, grid.read(grid.bounds)).any())
        return self._present

    def act(self, bodies: Array, rows: Array, densities: Array, gravity: float, seconds: float) -> None:
        """Change the velocities of these rows, each by the share of its height that is under water."""
        centres = bodies["position"][rows]
        half = np.minimum(0.5 * bodies["radius"][rows], MAX_HALF_HEIGHT)[:, None]
        low, high = centres[:, [Axis.Y]] - half, centres[:, [Axis.Y]] + half
        floors = np.floor(low) + SAMPLED_CELLS
        points = centres[:, None].repeat(len(SAMPLED_CELLS), axis=1)
        points[..., Axis.Y] = floors
        overlaps = (np.minimum(floors + 1, high) - np.maximum(floors, low)).clip(0)
        shares = (overlaps * SWIMMABLE[self._grid.at(points)] / (2 * half)).sum(axis=1)
        if shares.any():
            lift = np.minimum(WATER_DENSITY / densities, MAX_LIFT) * shares
            lift[bodies["touching"][rows] & (lift < 1)] = 0  # or one on the bottom would never come to rest
            bodies["velocity"][rows, Axis.Y] += gravity * lift * seconds
            kept = np.exp(-DRAG_RATE * np.sqrt(shares) * seconds)[:, None]
            bodies["velocity"][rows] *= kept
            bodies["spin"][rows] *= kept
