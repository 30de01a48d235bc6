"""What is derived from a world for drawing it: one word of contents and one of light for each cell.

A cell's contents are either an empty box (see boxes.py) or OCCUPIED, with the block in the low five
bits, its hue in the next three, and above them where its list of shapes begins.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Cell
from game.world import light
from game.world.bins import Bins
from game.world.blocks import GLOWS, HALF, HUES, NATURES, STOPS_LIGHT, Block, Blocks, Finish
from game.world.boxes import OCCUPIED, Words, grow_boxes, shrink_boxes, strides
from game.world.rooms import room_looks
from game.world.shapes import cells_around
from game.world.world import World

OUTSIDE = 31
HUE_SHIFT, LIST_SHIFT = 5, 8
FEW_SHAPES = 8  # up to this many are not binned: every ray tries them all
INNER = (slice(1, -1),) * 4

Report = Callable[[float], None]


@dataclass(frozen=True)
class Lighting:
    words: Words
    sunny: bool  # whether the sky shines on anything inside the world
    lamps: NDArray[np.float64]  # the centre of each thing that glows, in the world
    hues: NDArray[np.uint8]


class Grid:
    """Covers the blocks, the shapes, and a border of one cell. `origin` is the world's cell at index 0."""

    def __init__(self, world: World, report: Report = lambda _: None) -> None:
        self.world = world
        low, high = world.extent()
        self.origin = low - 1
        self.blocks: Blocks = np.zeros(high - low + 2, np.uint8)
        self.blocks[self._window((0,) * 4, world.blocks.shape)] = world.blocks
        self.kinds = _present(world.blocks)
        self.binned = len(world.shapes) > FEW_SHAPES
        self._lists, self.shape_lists = np.zeros(self.blocks.shape, np.uint32), np.zeros(1, np.uint32)
        self._shaded = np.zeros(self.blocks.shape, np.bool_)
        self._glowing: list[tuple[int, int]] = []
        self._place_shapes()
        self.words = self.contents(lambda done: report(0.45 * done))
        self.lighting = self.bake(lambda done: report(0.45 + 0.55 * done))

    def contents(self, report: Report = lambda _: None) -> Words:
        occupied = np.pad(self.blocks[INNER], 1, constant_values=OUTSIDE)
        air = (occupied == 0) & (self._lists == 0)
        words = grow_boxes(air, report)
        np.copyto(words, self._occupied(occupied, self._lists), where=~air)
        lamps, hues = self._lamps(occupied)
        words.ravel()[lamps] |= hues.astype(np.uint32) << HUE_SHIFT
        return words

    def update(self, low: Cell, high: Cell) -> None:
        """Follow an edit of the world's blocks from `low` up to `high`. The light needs a new `bake`."""
        window = self._window(low, high)
        self.blocks[window] = blocks = self.world.blocks[tuple(map(slice, low, high))]
        self.kinds |= _present(blocks)
        if blocks.any():
            shrink_boxes(self.words, *zip(*((side.start, side.stop) for side in window), strict=True))
        lists = self._lists[window]
        hues = HUES[blocks].astype(np.uint32) << HUE_SHIFT
        self.words[window] = np.where((blocks == 0) & (lists == 0), 0, self._occupied(blocks, lists) | hues)

    def bake(self, report: Report = lambda _: None) -> Lighting:
        """Touches nothing that drawing uses, so it may run beside it."""
        blocks = self.blocks.copy()
        clear = ~_lookup(STOPS_LIGHT, blocks)
        unshaded = clear & ~self._shaded
        lamps, hues = self._lamps(blocks)
        if self._glowing:
            lamps = np.append(lamps, [cell for cell, _ in self._glowing])
            hues = np.append(hues, [hue for _, hue in self._glowing]).astype(np.uint8)
        sources = np.zeros(blocks.shape, np.uint8)
        sources.ravel()[lamps] = light.LAMP_LEVEL * light.LEVEL + hues
        lamplight = light.flood(sources, clear)
        report(0.3)

        skylight = light.sunlit(clear, np.zeros(4)).view(np.uint8) * np.uint8(light.SKY_LEVEL * light.LEVEL)
        sunny = any(clear[INNER].take([0, -1], axis).any() for axis in range(4))
        if sunny:
            skylight = light.flood(skylight, clear)
        sun = light.sunlit(unshaded, light.TO_SUN * [1, 0, 1, 1]) if sunny else skylight > 0
        report(0.45)

        passable = np.pad(unshaded[INNER], 1)
        beams = light.direct(lamps, hues, passable, lambda done: report(0.45 + 0.4 * done))
        words = light.pack(lamplight, skylight, beams, sun)
        if any(HALF[kind] for kind in self.kinds.copy()):
            _light_halves(words, np.flatnonzero(_lookup(HALF, blocks)))
        centres = np.transpose(np.unravel_index(lamps, blocks.shape)) + self.origin + 0.5
        return Lighting(words, sunny, centres, hues)

    def _window(self, low: Cell, high: Cell) -> tuple[slice, ...]:
        return tuple(map(slice, (low - self.origin).tolist(), (high - self.origin).tolist()))

    @staticmethod
    def _occupied(blocks: Blocks, lists: Words) -> Words:
        return np.uint32(OCCUPIED) | lists << np.uint32(LIST_SHIFT) | blocks

    def _lamps(self, blocks: Blocks) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """The flat index and the hue of each glowing block. In a maze a plain lamp takes its room's hue."""
        lamps = np.flatnonzero(_lookup(GLOWS, blocks))
        kinds = blocks.ravel()[lamps]
        hues = HUES[kinds]
        if self.world.room:
            looks = room_looks(self.world)
            cells = np.transpose(np.unravel_index(lamps, blocks.shape)) + self.origin
            rooms = np.minimum(cells // (self.world.room + 1), np.array(looks.hues.shape) - 1)
            hues = np.where(kinds == Block.LAMP, looks.hues[tuple(rooms.T)], hues)
        return lamps, hues

    def _place_shapes(self) -> None:
        bins = Bins(self._lists)
        for index, shape in enumerate(self.world.shapes):
            window, distance = cells_around(replace(shape, centre=shape.centre - self.origin))
            if self.binned:
                bins.add(index, window, distance <= 1.001)  # no point of a cell is over 1 from its centre
            nature = NATURES[shape.material]
            if nature.finish is Finish.GLOW:
                cell = np.floor(shape.centre).astype(int) - self.origin
                self._glowing.append((int(cell @ strides(self.blocks.shape)), nature.hue))
            elif nature.stops_light:
                self._shaded[window] |= distance < 0
        if self.binned:
            self._lists, self.shape_lists = bins.packed()


def _lookup(table: NDArray[np.bool_], blocks: Blocks) -> NDArray[np.bool_]:
    """`table[blocks]`, several times as fast and without an index array eight times the size."""
    return np.frombuffer(blocks.tobytes().translate(table.tobytes()), np.bool_).reshape(blocks.shape)


def _present(blocks: Blocks) -> set[Block]:
    data = blocks.tobytes()
    return {kind for kind in Block if bytes([kind]) in data}


def _light_halves(words: Words, halves: NDArray[np.int64]) -> None:
    """A half block stops light, yet its open half is lit: by its brightest neighbours."""
    channels = words.reshape(-1, 1).view(np.uint8)
    beside = [channels[halves + sign * stride] for stride in strides(words.shape) for sign in (-1, 1)]
    channels[halves] = np.max(beside, axis=0)
