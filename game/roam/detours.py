"""A way without its detours: wherever it comes back to a place, all that lay between is left out."""

from collections.abc import Iterable

import numpy as np

from game.space.axes import Axis, Matrix
from game.world.scene import Scene
from game.world.trace import Mask, is_clear

NEAR = 1.5  # cells: too few for a wall with a player on each side of it
LEVEL_WITH = 0.3  # cells, so that no ledge is climbed by a short cut
SHORTEST = 8  # points in a detour. Fewer are only a corner.


def without_detours(scene: Scene, eyes: Matrix, errands: Iterable[int]) -> list[int]:
    """The rows of `eyes` that are kept. It still visits each row in `errands`."""
    kept = [0]
    for last in sorted({*errands, len(eyes) - 1}):
        while kept[-1] < last:
            kept.append(_next_kept(scene, eyes[: last + 1], kept[-1]))
    return kept


def _next_kept(scene: Scene, eyes: Matrix, here: int) -> int:
    away = eyes[here + SHORTEST :] - eyes[here]
    distances = np.linalg.norm(away, axis=1)
    for row in np.flatnonzero((distances < NEAR) & (np.abs(away[:, Axis.Y]) < LEVEL_WITH))[::-1].tolist():
        if is_clear(scene, eyes[here], eyes[here] + away[row], Mask.SOLID):
            return here + SHORTEST + int(row)
    return here + 1
