"""The records that the kernels of the fans share, and the grid on which fans and rows lie.

Fans and rows are spaced as on the sides of a cube round the eye, which for a level view is the picture's own
grid. `azimuth` runs from -4 to 4 round the cube, and `elevation` from -2 straight down to 2 straight up.
"""

import math
from typing import NamedTuple

from game.jit import Array, inlined

OPAQUE, WATER, VEIL, REFLECTED = range(4)  # the layers that a fan fills
MIRRORS, FADED = 3, 4  # with the first three layers, the spans of rows that are noted for each fan
MAX_FACES = 1 << 16  # those of level 0 are numbered up from 1, and the others down from the end
TABLE_SIZE = 1 << 17


class Land(NamedTuple):
    pages: Array
    words: Array
    pool: Array
    traits: Array
    bottoms: Array  # for each layer and each block, the part of the cell that stops a ray
    tops: Array
    veil_kinds: Array
    mirrors: Array


class Camera(NamedTuple):
    eye: Array  # from the home column
    right: Array
    ahead: Array  # level
    home: Array  # x, z and w, modulo 1024
    reach: Array  # of each level, and then where the land begins to fade
    density: float  # fans and rows, for each unit of azimuth and elevation
    first_row: int
    sees_water: bool


class Work(NamedTuple):
    layers: Array  # [layer, fan, row]
    spans: Array  # [fan, kind, low or high]
    ends: Array  # [layer, row]: for a row that is filled, a later one before which all are
    slopes: Array  # [row]
    open_rows: Array  # [layer]: the lowest that may be unfilled
    table: Array  # a hash table of the faces: each entry is a key, and a number in its low 16 bits
    faces: Array  # [number, word]
    counts: Array  # of near faces and of far ones
    water_rows: Array  # how many rows have met water at each height


class Fan(NamedTuple):
    """The rows from `low` up to `high` of one fan. A reflection is cast from below the water, upside down."""

    number: int
    low: int
    high: int
    mirror_height: int  # of that water, or 0
    eye_y: float
    first_row: int


class Crossing(NamedTuple):
    """A fan's way across one column."""

    x: int
    z: int
    w: int
    level: int
    number: int  # of the column, in the pool
    top: int
    side: int  # by which it enters, or -1 in the eye's own
    near: float  # the rays' parameter there, and where they leave
    far: float


@inlined
def azimuth(aside: float, ahead: float) -> float:
    longest = max(abs(aside), abs(ahead), 1e-9)
    if abs(aside) >= abs(ahead):
        return math.copysign(2 - ahead / longest, aside)
    return aside / longest if ahead > 0 else math.copysign(4, aside) - aside / longest


@inlined
def elevation(slope: float) -> float:
    return slope if abs(slope) <= 1 else math.copysign(2, slope) - 1 / slope
