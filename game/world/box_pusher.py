"""How a sliding box pushes an upright one, as a door pushes the player."""

from itertools import combinations

import numpy as np

from game.space.axes import Matrix, Vector

GRAZE = 0.005  # cells of overlap with which two boxes still slide past each other


class BoxPusher:
    """Finds the push by separating axes.

    In 4D, each is normal to three of the boxes' eight edge directions.
    """

    def __init__(self, frame: Matrix, half: Vector) -> None:
        triples = np.array(list(combinations(np.vstack([np.eye(4), frame.T]), 3)))
        _, spreads, bases = np.linalg.svd(triples)
        normals = bases[spreads[:, 2] > 1e-6, 3]
        self._normals = np.vstack([normals, -normals])
        self._reach = np.abs(self._normals @ frame) @ half

    def push(self, start: Vector, end: Vector, low: list[float], high: list[float]) -> Vector | None:
        """How the upright box must move as the other's centre goes from `start` to `end`, if at all."""
        centre, half = np.add(low, high) / 2, np.subtract(high, low) / 2
        overlaps = self._reach + np.abs(self._normals) @ half - self._normals @ (centre - start)
        closing = self._normals @ (end - start)
        gaps = GRAZE - overlaps
        apart = gaps >= 0
        if not apart.any():
            side = overlaps.argmin()
        elif (closing[apart] <= gaps[apart]).any():
            return None
        else:
            # They meet across the last axis to close, unless another has opened by then.
            side = np.flatnonzero(apart)[(gaps[apart] / closing[apart]).argmax()]
            if (gaps - closing * gaps[side] / closing[side] > 1e-9).any():
                return None
        distance = closing[side] + min(overlaps[side], GRAZE)
        return distance * self._normals[side] if closing[side] > 1e-9 else None
