"""The kinds of baked light: the flood from lamps and sky, lamps' direct light with its shadows, and the sun.

Every array here has a border of one cell, which stands for all that lies outside the world.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.space.axes import strides
from game.world.blocks import Hue

LAMP_LEVEL = 22
SKY_LEVEL = 12
HUE_BITS = 3  # a light value is its level above its hue, so the larger value is the brighter
LEVEL = 1 << HUE_BITS

DIRECT_RADIUS = 8
DIRECT_STRENGTH = 2.2
DIRECT_LAMPS = 8192  # a world with more lamps than this has only the flood
TO_SUN = np.array([0.5, 1.0, -1 / 3, 0.2])  # for each cell upward

# Red, green and blue of each hue, in linear light.
SPECTRA = np.array(
    [
        {
            Hue.WHITE: (1.0, 0.9, 0.74),
            Hue.AMBER: (1.0, 0.62, 0.16),
            Hue.CORAL: (1.0, 0.26, 0.16),
            Hue.ROSE: (1.0, 0.32, 0.62),
            Hue.VIOLET: (0.58, 0.36, 1.0),
            Hue.AZURE: (0.2, 0.52, 1.0),
            Hue.TEAL: (0.14, 0.95, 0.8),
            Hue.LIME: (0.52, 1.0, 0.2),
        }[hue]
        for hue in Hue
    ],
    np.float32,
)
SUNLIGHT = (0.8, 0.64, 0.42)
SKYLIGHT = np.array([0.36, 0.43, 0.56], np.float32)

Mask = NDArray[np.bool_]
Values = NDArray[np.uint8]


def flood(sources: Values, clear: Mask) -> Values:
    """Spread light values to all eight neighbours, a level lower each cell, through `clear` cells."""
    light = sources.ravel().copy()
    open_cells = clear.ravel().view(np.uint8) * np.uint8(255)
    one_level = np.full_like(light, LEVEL)
    dimmed, arriving = np.empty_like(light), np.zeros_like(light)
    for _ in range(int(light.max()) // LEVEL - 1):
        np.maximum(light, one_level, out=dimmed)
        dimmed -= one_level
        # Flat neighbours wrap from one side of the border to the other, which is just as far outside.
        for stride in strides(clear.shape):
            np.maximum(arriving[stride:], dimmed[:-stride], out=arriving[stride:])
            np.maximum(arriving[:-stride], dimmed[stride:], out=arriving[:-stride])
        arriving &= open_cells
        np.maximum(light, arriving, out=light)
    return light.reshape(clear.shape)


def sunlit(clear: Mask, slope: NDArray[np.float64]) -> Mask:
    """The clear cells from which a line that moves by `slope` for each cell upward leaves the world."""
    lit = clear.copy()
    for y in range(clear.shape[1] - 2, -1, -1):
        above = lit[:, y + 1]
        for axis, drift in enumerate(np.round(slope * (y + 1)) - np.round(slope * y)):
            if drift:  # rolling brings the border round, which is always lit from its own side
                above = np.roll(above, -int(drift), axis - (axis > 1))
                np.moveaxis(above, axis - (axis > 1), 0)[-1 if drift > 0 else 0] = True
        lit[:, y] &= above
    return lit


@cache
def _sight_lines() -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float32]]:
    """The offsets within a lamp's reach, the cells on the line to each, and the light that gets there."""
    side = 2 * DIRECT_RADIUS - 1
    cube = np.indices((side,) * 4).reshape(4, -1).T - (DIRECT_RADIUS - 1)
    squared = np.einsum("ij,ij->i", cube, cube)
    inside = squared < DIRECT_RADIUS**2
    offsets, squared = cube[inside], squared[inside]
    number, weights = np.cumsum(inside) - 1, np.array(strides((side,) * 4))
    samples = 2 * DIRECT_RADIUS + 1  # odd, so that none falls on the boundary between two cells
    steps = (np.rint(offsets * (n / samples)).astype(int) for n in range(1, samples + 1))
    lines = np.array([number[(step + DIRECT_RADIUS - 1) @ weights] for step in steps])
    falloff = (1 - squared / DIRECT_RADIUS**2) ** 2 / (1 + squared / 5)
    return offsets, lines, falloff.astype(np.float32)


def direct(lamps: NDArray[np.int64], clear: Mask) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float32]]]:
    """For each lamp, the cells whose centres see its centre, and the light on each. Cells are flat indices.

    `clear` must be false on the border, so that no line wraps round.
    """
    if not len(lamps):  # the sight lines take a while to make
        return
    offsets, lines, falloff = _sight_lines()
    around, flat = offsets @ strides(clear.shape), clear.ravel().view(np.uint8)
    # Each bit of a byte follows one lamp, so eight of them share each pass along the lines.
    for first in range(0, len(lamps), 8):
        batch = lamps[first : first + 8]
        passable = np.zeros(len(around), np.uint8)
        for bit, lamp in enumerate(batch):
            passable |= flat.take(lamp + around, mode="clip") * np.uint8(1 << bit)
        passable[len(around) // 2] = 255  # the lamp's own cell
        seen = np.bitwise_and.reduce(passable.take(lines))
        for bit, lamp in enumerate(batch):
            reached = np.flatnonzero(seen & np.uint8(1 << bit) != 0)
            yield lamp + around[reached], falloff[reached]
