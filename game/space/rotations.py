"""Rotations of 4D space, by any angle or by exact quarter turns."""

import math

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix, Plane

_IDENTITY = np.eye(4)


def rotation(plane: Plane, angle: float) -> Matrix:
    """Turn `plane` by `angle` radians, carrying its first axis toward its second."""
    a, b = plane.value
    cos, sin = _snapped(math.cos(angle)), _snapped(math.sin(angle))
    matrix = _IDENTITY.copy()
    matrix[a, a] = matrix[b, b] = cos
    matrix[b, a], matrix[a, b] = sin, -sin
    return matrix


def _snapped(value: float) -> float:
    """cos(pi / 2) is 6e-17 in floats, which would tip an aligned section across a cell boundary."""
    return value if abs(value) > 1e-15 else 0.0


def quarter_turn(plane: Plane, sign: int) -> NDArray[np.int64]:
    """The integer matrix of a quarter turn; `sign` is +1 or -1."""
    return rotation(plane, sign * math.pi / 2).astype(np.int64)


def ease(progress: float) -> float:
    """Map 0..1 onto itself, starting and stopping gently."""
    t = min(max(progress, 0.0), 1.0)
    return t * t * (3 - 2 * t)
