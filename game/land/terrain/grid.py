"""A cubic grid of places on the ground, and the fields that are worked out at each."""

import math
from typing import NamedTuple

from game.jit import inner

SEA_LEVEL = 32  # the y of the top face of lakes

# The rows of the array of fields. These are noises, with a mean of 0 and a spread of about 1:
BASIN = 0  # lakes lie where it is low
HILLS = 1
RANGE = 2  # mountains stand where it is high, or mesas in dry country
RIDGE = 3  # crests run where it is 0
CRAG = 4  # lesser crests
DETAIL = 5
DRYNESS = 6
WARMTH = 7
WOODS = 8
GROVE = 9  # trees crowd where it is high
BUTTE = 10  # a mesa's top lies where it is high
RIVER_A, RIVER_B = 11, 12  # a river runs where both are 0
CAVE_A, CAVE_B, CAVE_C = 13, 14, 15  # a tunnel runs where any two are 0
CAVE_FLOOR = 16
# These follow from the noises:
GROUND = 17  # the y of the ground's top face, before rounding down
WATER = 18  # the same for water, which shows where it is above the ground
RISE = 19  # how many cells of the ground's height are mountain
CHANNEL = 20  # 1 in a river, and 0 far from any
COUNTRY = 21
# These are 0 but where a landmark raises them toward 1:
TRAIL = 22
CLEARING = 23  # no trees
SEALED = 24  # no wild caves
FIELD_COUNT = 25


class Grid(NamedTuple):
    """`side` places along each axis, `step` cells apart. A field lists them with w changing fastest."""

    x: int
    z: int
    w: int
    step: int
    side: int


@inner
def indices_within(first: int, grid: Grid, centre: float, reach: float) -> tuple[int, int]:
    """The range of a grid's indices along one axis that lie within reach of a coordinate."""
    start = math.ceil((centre - reach - first) / grid.step)
    stop = math.floor((centre + reach - first) / grid.step) + 1
    return max(start, 0), min(stop, grid.side)


@inner
def ramp(value: float, low: float, high: float) -> float:
    """Smoothstep: 0 up to `low`, 1 from `high`, and an S-curve between them."""
    t = min(max((value - low) * (1.0 / (high - low)), 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)


@inner
def lerp(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount
