"""A way without its detours: wherever it comes back to a place, all that lay between is left out."""

from collections.abc import Iterable

import numpy as np

from game.space.axes import Axis, Matrix
from game.world.picking import in_sight
from game.world.world import World

NEAR = 1.5  # cells: too few for a wall with a player on each side of it
LEVEL_WITH = 0.3  # cells, so that no ledge is climbed by a short cut
SHORTEST = 8  # points in a detour. Fewer are only a corner.


def without_detours(world: World, eyes: Matrix, errands: Iterable[int]) -> list[int]:
    """The rows of `eyes` that are kept. It still visits each row in `errands`."""
    kept = [0]
    for last in sorted({*errands, len(eyes) - 1}):
        while kept[-1] < last:
            kept.append(_onward(world, eyes[: last + 1], kept[-1]))
    return kept


def _onward(world: World, eyes: Matrix, here: int) -> int:
    away = eyes[here + SHORTEST :] - eyes[here]
    distances = np.linalg.norm(away, axis=1)
    for row in np.flatnonzero((distances < NEAR) & (np.abs(away[:, Axis.Y]) < LEVEL_WITH))[::-1].tolist():
        if (far := distances[row]) < 0.1 or in_sight(world, eyes[here], away[row] / far, far):
            return here + SHORTEST + int(row)
    return here + 1
