"""The kinds of baked light: the flood from lamps and sky, lamps' direct light with its shadows, and the sun.

Every array here has a border of one cell, which stands for all that lies outside the world.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Cell, strides
from game.world.blocks import Hue

LAMP_LEVEL = 22
SKY_LEVEL = 12
HUE_BITS = 3  # a light value is its level above its hue, so the larger value is the brighter
LEVEL = 1 << HUE_BITS

DIRECT_RADIUS = 8
DIRECT_STRENGTH = 2.2
DIRECT_LAMPS = 8192  # a world with more lamps than this has only the flood
TO_SUN = np.array([0.5, 1.0, -1 / 3, 0.2])  # for each cell upward
SUN_SLOPE = TO_SUN * [1, 0, 1, 1]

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
Indices = NDArray[np.int64]  # of cells, in the flattened array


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


def update_flood(
    light: Values, sources: Callable[[Indices], Values], clear: Callable[[Indices], Mask], edited: Indices
) -> Indices:
    """Mend a flood after an edit, and return the cells that it touched. The work goes only as far as they do.

    Each cell takes its brightest neighbour's value, less a level. If it changes, its neighbours go next.
    """
    touched, active = [edited[:0]], edited
    while len(active):
        brightest = light.take(neighbours(active, light.shape)).max(axis=0)
        arriving = (brightest - np.uint8(LEVEL)) * ((brightest >= 2 * LEVEL) & clear(active))
        values = np.maximum(arriving, sources(active))
        touched.append(active[values != light.take(active)])
        light.put(active, values)
        active = unique_cells(neighbours(touched[-1], light.shape).ravel())
    return np.concatenate(touched)


def neighbours(cells: Indices, shape: Cell) -> Indices:
    """Eight rows of them. A cell stands in for a neighbour that would lie off the end of the array."""
    beside = cells + np.outer((-1, 1), strides(shape)).reshape(-1, 1)
    np.copyto(beside, cells, where=beside.view(np.uint64) >= math.prod(shape))
    return beside


def unique_cells(cells: Indices) -> Indices:
    """As `np.unique`, several times as fast: 32 bits are enough, and sort best."""
    ordered = np.sort(cells.astype(np.int32))
    return ordered[np.diff(ordered, prepend=np.int32(-1)) != 0].astype(np.int64)


def sunlit(clear: Mask, slope: NDArray[np.float64]) -> Mask:
    """The clear cells from which a line that moves by `slope` for each cell upward leaves the world."""
    lit = clear.copy()
    for y in range(clear.shape[1] - 2, -1, -1):
        above = lit[:, y + 1]
        for axis, drift in enumerate(_layer_offset(slope, y)):
            if drift:  # rolling brings the border round, which is always lit from its own side
                above = np.roll(above, -int(drift), axis - (axis > 1))
                np.moveaxis(above, axis - (axis > 1), 0)[-1 if drift > 0 else 0] = True
        lit[:, y] &= above
    return lit


def update_sunlit(
    lit: Mask, clear: Callable[[Indices], Mask], slope: NDArray[np.float64], edited: Indices
) -> Indices:
    """Mend what `sunlit` gave after an edit, layer by layer from the top. Returns the changed cells."""
    places = np.transpose(np.unravel_index(edited, lit.shape))
    changed, shadow = [edited[:0]], places[:0]
    for y in range(places[:, 1].max(initial=-1), -1, -1):
        toward_sun = _layer_offset(slope, y) + np.array([0, 1, 0, 0])
        here = np.concatenate([places[places[:, 1] == y], shadow - toward_sun])
        here = here[_inside(here, lit.shape)]
        cells, above = here @ strides(lit.shape), here + toward_sun
        open_above = lit.take(above @ strides(lit.shape), mode="clip") | ~_inside(above, lit.shape)
        differs = (clear(cells) & open_above) != lit.take(cells)
        cells, firsts = np.unique(cells[differs], return_index=True)
        lit.put(cells, ~lit.take(cells))
        shadow = here[differs][firsts]
        changed.append(cells)
    return np.concatenate(changed)


def _layer_offset(slope: NDArray[np.float64], y: int) -> NDArray[np.int64]:
    """The whole cells by which a line moves aside between one layer and the next."""
    return np.array(np.round(slope * (y + 1)) - np.round(slope * y), np.int64)


def _inside(places: NDArray[np.int64], shape: Cell) -> Mask:
    return np.array(((places >= 0) & (places < shape)).all(axis=1))


def within_reach(lamps: Indices, places: NDArray[np.int64], shape: Cell) -> Mask:
    """The lamps whose direct light may touch the box round `places`."""
    if not len(places):
        return np.zeros(len(lamps), np.bool_)
    at = np.transpose(np.unravel_index(lamps, shape))
    nearest = at.clip(places.min(axis=0), places.max(axis=0))
    return np.array(((at - nearest) ** 2).sum(axis=1) < DIRECT_RADIUS**2)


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
