"""Poses of a shape in three or four dimensions, as turns in named planes. The last axis is the hidden one."""

import math
from collections.abc import Mapping

import numpy as np

from game.space.axes import Matrix, Plane, Vector
from game.space.rotations import rotation

NO_TURN = 1e-9


def planes(dimension: int) -> list[Plane]:
    """The planes of rotation, with those that reach into the hidden axis last."""
    return sorted((plane for plane in Plane if plane.value[1] < dimension), key=lambda plane: plane.value[1])


def turned(angles: Mapping[Plane, float], dimension: int) -> Matrix:
    """The product of these rotations, from left to right."""
    pose = np.eye(4)
    for plane, angle in angles.items():
        pose = pose @ rotation(plane, angle)
    return pose[:dimension, :dimension]


def angles_of(pose: Matrix) -> dict[Plane, float]:
    """The inverse of `turned`. Shrinking all these angles together is a smooth way back to no turn at all."""
    angles, dimension = {}, len(pose)
    for plane in Plane:
        a, b = plane.value
        if b < dimension and (abs(pose[b, a]) > NO_TURN or pose[a, a] < -NO_TURN):
            angles[plane] = math.atan2(pose[b, a], pose[a, a])  # clears one entry below the diagonal
            pose = turned({plane: -angles[plane]}, dimension) @ pose
    return angles


def leading_with(direction: Vector) -> Matrix:
    """A pose in which this direction of the shape is the first to meet a cut that rises through it."""
    hidden = len(direction) - 1
    angles, rest = {}, -direction[hidden]
    for axis in reversed(range(hidden)):
        angles[Plane((axis, hidden))] = math.atan2(-direction[axis], rest + 0.0)
        rest = math.hypot(rest, direction[axis])
    return turned(dict(reversed(angles.items())), hidden + 1)


def is_double(rates: Mapping[Plane, float]) -> bool:
    """Whether turning in these planes at once leaves no plane fixed: the Pfaffian of the rates is not 0."""
    xy, xz, xw, yz, yw, zw = (rates.get(plane, 0.0) for plane in Plane)
    return abs(xy * zw - xz * yw + xw * yz) > NO_TURN
