"""The names of directions: x is right, y up, z forward, and w the fourth.

Ana and kata are the two ways out of a slice. In one that has not been turned, they are +w and -w.
"""

import math
from enum import Enum, IntEnum
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Cell: TypeAlias = tuple[int, ...]


class Axis(IntEnum):
    X = 0
    Y = 1
    Z = 2
    W = 3

    def __str__(self) -> str:
        return self.name.lower()


GROUND_AXES = [Axis.X, Axis.Z, Axis.W]  # the level ones, as a list that can index an array


class Plane(Enum):
    """A plane of rotation, named by the axes that move: `ab` carries +a toward +b."""

    XY = (Axis.X, Axis.Y)
    XZ = (Axis.X, Axis.Z)
    XW = (Axis.X, Axis.W)
    YZ = (Axis.Y, Axis.Z)
    YW = (Axis.Y, Axis.W)
    ZW = (Axis.Z, Axis.W)

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def fixed(self) -> "Plane":
        """The plane that stays still while this one turns."""
        return Plane(tuple(axis for axis in Axis if axis not in self.value))


class Face(IntEnum):
    """One of the eight directions, and the hyperface of a block whose outward normal it is."""

    MINUS_X = 0
    PLUS_X = 1
    MINUS_Y = 2
    PLUS_Y = 3
    MINUS_Z = 4
    PLUS_Z = 5
    KATA = 6
    ANA = 7

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '−'}{self.axis}"

    @classmethod
    def of(cls, axis: int, sign: float) -> "Face":
        return cls(2 * axis + int(sign > 0))

    @cached_property
    def axis(self) -> Axis:
        return Axis(self // 2)

    @cached_property
    def sign(self) -> int:
        return 1 if self % 2 else -1

    @property
    def normal(self) -> Vector:
        normal = np.zeros(4)
        normal[self.axis] = self.sign
        return normal

    def beyond(self, cell: Cell) -> Cell:
        """The neighbour of `cell` in this direction."""
        return tuple(index + self.sign if axis == self.axis else index for axis, index in enumerate(cell))


def cell_at(point: Vector) -> Cell:
    return tuple(np.floor(point).astype(int).tolist())


def strides(shape: Cell) -> list[int]:
    """How far apart neighbours along each axis lie in a flattened array."""
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
