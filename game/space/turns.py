"""Poses of a shape in three or four dimensions, as turns in named planes. The last axis is the hidden one."""

import math
from collections.abc import Mapping

import numpy as np

from game.space.axes import Matrix, Plane, Vector
from game.space.rotations import rotation

ANGLE_EPSILON = 1e-9


def planes(dimension: int) -> list[Plane]:
    """The planes of rotation, with those that reach into the hidden axis last."""
    return sorted((plane for plane in Plane if plane.value[1] < dimension), key=lambda plane: plane.value[1])


def compose_rotations(angles: Mapping[Plane, float], dimension: int) -> Matrix:
    """The product of these rotations, from left to right."""
    pose = np.eye(4)
    for plane, angle in angles.items():
        pose = pose @ rotation(plane, angle)
    return pose[:dimension, :dimension]


def givens_angles(pose: Matrix) -> dict[Plane, float]:
    """The inverse of `compose_rotations`. Shrinking these angles together leads smoothly back to no turn."""
    angles = {}
    dimension = len(pose)
    for plane in Plane:
        a, b = plane.value
        if b < dimension and (abs(pose[b, a]) > ANGLE_EPSILON or pose[a, a] < -ANGLE_EPSILON):
            angles[plane] = math.atan2(pose[b, a], pose[a, a])  # clears one entry below the diagonal
            pose = compose_rotations({plane: -angles[plane]}, dimension) @ pose
    return angles


def rotation_leading_with(direction: Vector) -> Matrix:
    """A pose in which this direction of the shape is the first to meet a cut that rises through it."""
    hidden = len(direction) - 1
    angles = {}
    rest = -direction[hidden]
    for axis in reversed(range(hidden)):
        angles[Plane((axis, hidden))] = math.atan2(-direction[axis], rest + 0.0)
        rest = math.hypot(rest, direction[axis])
    return compose_rotations(dict(reversed(angles.items())), hidden + 1)


def is_double_rotation(rates: Mapping[Plane, float]) -> bool:
    """Whether turning in these planes at once leaves no plane fixed: the Pfaffian of the rates is not 0."""
    xy, xz, xw, yz, yw, zw = (rates.get(plane, 0.0) for plane in Plane)
    return abs(xy * zw - xz * yw + xw * yz) > ANGLE_EPSILON
