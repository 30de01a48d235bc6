"""The ground view's camera. It has no perspective, and its vectors are (x, z, w)."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.space.axes import Matrix, Vector


@dataclass(frozen=True, eq=False)
class OrbitCamera:
    base: Matrix  # rows: right, ahead and up before it has orbited. Each lies along an axis.
    yaw: float  # rightward
    pitch: float  # downward

    @property
    def up(self) -> Vector:
        return np.asarray(self.base[2])

    @cached_property
    def ahead(self) -> Vector:
        """Where it looks, but level."""
        return np.array([math.sin(self.yaw), math.cos(self.yaw), 0]) @ self.base

    @cached_property
    def axes(self) -> Matrix:
        """Rows: the screen's right, its up, and the direction into it."""
        right = np.array([math.cos(self.yaw), -math.sin(self.yaw), 0]) @ self.base
        sin, cos = math.sin(self.pitch), math.cos(self.pitch)
        return np.array([right, sin * self.ahead + cos * self.up, cos * self.ahead - sin * self.up])

    def toward_camera(self, normal: Vector) -> Vector:
        """The normal of a plane, on the side from which it is seen."""
        return -normal if normal @ self.axes[2] > 0 else normal

    def brightness(self, normals: Matrix) -> Vector:
        """The light comes from above the left shoulder."""
        light = 0.8 * self.up - 0.45 * self.axes[0] - 0.4 * self.ahead
        return np.asarray(0.66 + 0.44 * normals @ light)
