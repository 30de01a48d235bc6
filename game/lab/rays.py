"""How the picture is made, two dimensions down: a fan of rays on a flat plan. Points are (x, z)."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Face, Matrix, Vector

PLAN = """
###########
#.....#...#
#.#.......#
#.......#.#
#...#...#.#
##........#
#......#..#
#.#.......#
#.........#
###########
"""
WALLS = np.array([[mark == "#" for mark in row] for row in reversed(PLAN.split())]).T
AXES = (Axis.X, Axis.Z)
HALF_WIDTH = math.tan(math.radians(70) / 2)  # of the picture, held one cell in front of the eye
CLEARANCE = 0.3


@dataclass(frozen=True)
class Eye:
    x: float = 4.6
    z: float = 1.6
    heading: float = -0.33  # in xz, so that a positive turn is to the left

    @property
    def position(self) -> Vector:
        return np.array([self.x, self.z])

    @property
    def right(self) -> Vector:
        return np.array([math.cos(self.heading), math.sin(self.heading)])

    @property
    def forward(self) -> Vector:
        return np.array([-math.sin(self.heading), math.cos(self.heading)])

    def turned(self, angle: float) -> "Eye":
        return replace(self, heading=self.heading + angle)

    def moved(self, step: Vector) -> "Eye":
        """The eye after a step. Each axis is tried alone, so that it slides along a wall."""
        eye = self.placed(self.x + step[0], self.z)
        return eye.placed(eye.x, eye.z + step[1])

    def placed(self, x: float, z: float) -> "Eye":
        """The eye at this point if there is room for it, or else where it was."""
        inside = 0 < x < WALLS.shape[0] and 0 < z < WALLS.shape[1]
        nearest = np.abs(np.argwhere(WALLS) + 0.5 - (x, z)).max(axis=1).min()
        return replace(self, x=x, z=z) if inside and nearest >= 0.5 + CLEARANCE else self


@dataclass(frozen=True)
class Fan:
    """What a fan of rays hit: one entry for each ray, from left to right."""

    ends: Matrix
    depths: Vector  # along the eye's forward, not along the ray: that keeps straight walls straight
    cells: NDArray[np.intp]
    faces: tuple[Face, ...]


def cast(eye: Eye, count: int) -> Fan:
    """One ray through the middle of each of `count` columns, as far as the first wall."""
    across = (2 * (np.arange(count) + 0.5) / count - 1) * HALF_WIDTH
    rays = eye.forward + across[:, None] * eye.right
    rays[rays == 0] = 1e-12
    cells = np.argwhere(WALLS)
    # A ray is inside a cell once it has passed the near side on both axes, until it passes a far side.
    low, high = ((cells + side - eye.position) / rays[:, None] for side in (0, 1))
    near, leaves = np.minimum(low, high), np.maximum(low, high).min(axis=2)
    enters = near.max(axis=2)
    first = np.where((enters > 0) & (enters <= leaves), enters, np.inf).argmin(axis=1)
    entry = near[np.arange(count), first]
    depths = entry.max(axis=1)
    faces = (Face.of(AXES[axis], -ray[axis]) for axis, ray in zip(entry.argmax(axis=1), rays, strict=True))
    return Fan(eye.position + depths[:, None] * rays, depths, cells[first], tuple(faces))
