"""The kinds of baked light: the flood from lamps and sky, and lamps' direct light with its shadows.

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
SUNLIGHT = (1.05, 0.87, 0.6)
SKYLIGHT = np.array([0.24, 0.31, 0.44], np.float32)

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


def under_sky(clear: Mask) -> Mask:
    """The clear cells that have only clear ones above them."""
    lit = clear.copy()
    for y in reversed(range(clear.shape[1] - 1)):
        lit[:, y] &= lit[:, y + 1]
    return lit


def update_under_sky(lit: Mask, clear: Callable[[Indices], Mask], edited: Indices) -> Indices:
    """Mend what `under_sky` gave after an edit, and return the cells that changed."""
    step = strides(lit.shape)[1]
    heights = edited // step % lit.shape[1]
    columns = np.unique(edited - heights * step)[:, None] + step * np.arange(lit.shape[1])[::-1]
    now = np.logical_and.accumulate(clear(columns), axis=1)
    changed = columns[now != lit.take(columns)]
    lit.put(columns, now)
    return changed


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
