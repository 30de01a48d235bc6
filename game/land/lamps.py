"""Lamp light in the land: a flood from every lamp, worked out one chunk at a time."""

import numpy as np

from game.jit import Array, kernel
from game.land.columns import HAS_LAMP, NUMBER_MASK, PAGES, ColumnStore
from game.land.dimensions import HEIGHT, SIDE, ChunkKey
from game.world.blocks import GLOWS, HUES, STOPS_LIGHT, Blocks

LAMP_LEVEL = 13  # in a lamp's own cell; it falls by one with each step
HUE_SHIFT = 4
REACH = LAMP_LEVEL - 1
SPAN = SIDE + 2 * REACH

_SOURCES = (GLOWS * (LAMP_LEVEL | HUES << HUE_SHIFT)).astype(np.uint8)


def lamp_light(store: ColumnStore, key: ChunkKey) -> Blocks:
    """The level and the hue in each cell of a chunk, as [x, z, w, y]. Its neighbours must be loaded."""
    x, z, w = np.ix_(*(SIDE * index - REACH + np.arange(SPAN) for index in key))
    slots = store.pages[0, x // SIDE % PAGES, z // SIDE % PAGES, w // SIDE % PAGES]
    numbers = store.words[slots, (x % SIDE * SIDE + z % SIDE) * SIDE + w % SIDE] & np.uint32(NUMBER_MASK)
    light = np.zeros((SPAN, SPAN, SPAN, HEIGHT), np.uint8)
    lamps = np.flatnonzero(store.traits[numbers] & HAS_LAMP)
    _flood(
        numbers.ravel(),
        lamps,
        store.pool,
        _SOURCES,
        STOPS_LIGHT,
        light.ravel(),
        np.empty(light.size, np.int32),
    )
    return light[REACH:-REACH, REACH:-REACH, REACH:-REACH]


@kernel
def _flood(
    numbers: Array, lamps: Array, pool: Array, sources: Array, opaque: Array, light: Array, queue: Array
) -> None:
    """Breadth first. All lamps are equally bright, so the first light to reach a cell is the brightest."""
    end = 0
    for column in lamps:
        for y in range(HEIGHT):
            source = sources[pool[numbers[column], y]]
            if source:
                light[column * HEIGHT + y], queue[end] = source, column * HEIGHT + y
                end += 1
    start = 0
    while start < end:
        cell = queue[start]
        start += 1
        if light[cell] & (1 << HUE_SHIFT) - 1 == 1:
            break
        for stride, side in (
            (1, HEIGHT),
            (HEIGHT, SPAN),
            (HEIGHT * SPAN, SPAN),
            (HEIGHT * SPAN * SPAN, SPAN),
        ):
            index = cell // stride % side
            for step in (-1, 1):
                beside = cell + step * stride
                if not 0 <= index + step < side or light[beside]:
                    continue
                if not opaque[pool[numbers[beside // HEIGHT], beside % HEIGHT]]:
                    light[beside], queue[end] = light[cell] - 1, beside
                    end += 1
