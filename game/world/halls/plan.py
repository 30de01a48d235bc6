"""All that a maze of halls has besides its blocks."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Cell, Face, Matrix
from game.world.blocks import Hue

SIDE = 7  # cells along a room
ORIENTATIONS = 16  # ways to stand a room's furniture: four turns in xz, and mirrored or not in x and in w
KEY_NAMES = ("red", "blue", "green")
TURN = -1  # in place of a key: the door opens for whoever faces it


class Theme(IntEnum):
    """The numbers are those in world files."""

    SANCTUM = 0
    POOL = 1
    GROVE = 2
    COLONNADE = 3
    GLOBE = 4
    STAIR = 5
    LIBRARY = 6
    FORGE = 7
    ORRERY = 8
    GROTTO = 9
    DUNES = 10
    ARBOUR = 11
    ORGAN = 12


LIGHTS = dict.fromkeys(Theme, Hue.WHITE) | {
    Theme.SANCTUM: Hue.AMBER,
    Theme.FORGE: Hue.AMBER,
    Theme.ORRERY: Hue.VIOLET,
    Theme.GROTTO: Hue.TEAL,
}
ADJECTIVES = ("Old", "Quiet", "Royal", "Hidden", "Bright", "Little", "Lost")


class DoorLock(NamedTuple):
    room: Cell
    face: Face  # always toward plus, so that a door has one name
    key: int  # an index into the keys, or TURN

    @classmethod
    def between(cls, one: Cell, other: Cell, key: int) -> "DoorLock":
        axis = next(axis for axis in range(4) if one[axis] != other[axis])
        return cls(min(one, other), Face.of(axis, 1), key)

    @property
    def rooms(self) -> tuple[Cell, Cell]:
        return self.room, self.face.beyond(self.room)


@dataclass(frozen=True, eq=False)
class HallPlan:
    themes: NDArray[np.uint8]  # of each room
    orientations: NDArray[np.uint8]
    locks: tuple[DoorLock, ...]
    keys: Matrix  # where each lies, in the order of KEY_NAMES
    gems: Matrix


@cache
def orientation_matrix(orientation: int) -> NDArray[np.int64]:
    """Carries a point of a theme's own room, measured from the centre, to where it stands."""
    quarter = np.array([[0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]])
    mirror = np.diag([-1 if orientation & 4 else 1, 1, 1, -1 if orientation & 8 else 1])
    matrix: NDArray[np.int64] = np.linalg.matrix_power(quarter, orientation % 4) @ mirror
    return matrix
