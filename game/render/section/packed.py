"""What is derived from a world for drawing it: one word of contents and one of light for each cell.

A cell's contents are either an empty box (see boxes.py) or OCCUPIED, with the block in the low five
bits, its hue in the next three, and above them where its list of shapes begins.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.render.section.bake import INNER, Baker, Lighting
from game.render.section.bins import Bins
from game.render.section.boxes import OCCUPIED, Words, grow_boxes, shrink_boxes
from game.space.axes import Cell, Vector, cell_at, strides
from game.world.blocks import GLOWS, HUES, NATURES, Block, Blocks, Finish, lookup
from game.world.rooms import room_looks
from game.world.shapes import cells_around
from game.world.world import World

OUTSIDE = 31
HUE_SHIFT, LIST_SHIFT = 5, 8
HUGE = 1 << 23  # cells, beyond which what the baker remembers is worth giving back
FEW_SHAPES = 8  # up to this many are not binned: every ray tries them all

Report = Callable[[float], None]


class PackedWorld:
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
        self._baker = Baker(self.origin, self._shaded)
        self.words = self.contents(lambda done: report(0.45 * done))
        self.lighting = self.bake(lambda done: report(0.45 + 0.55 * done))
        if self.blocks.size > HUGE:  # its first edit will bake it all again, but most are never edited
            self._baker = Baker(self.origin, self._shaded)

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
        """Touches nothing on the GPU, so it may run beside the drawing, though only one at a time."""
        blocks = self.blocks.copy()
        lamps, hues = self._lamps(blocks)
        cells, shades = np.reshape(self._glowing, (-1, 2)).astype(np.int64).T
        return self._baker.bake(
            blocks, np.append(lamps, cells), np.append(hues, shades).astype(np.uint8), report
        )

    def in_air(self, point: Vector) -> bool:
        """Whether a point is well inside a cell of air, or outside the world."""
        ends = (cell_at(point - 1e-4), cell_at(point + 1e-4))
        return ends[0] == ends[1] and self.world.block(ends[0]) is Block.AIR

    def _window(self, low: Cell, high: Cell) -> tuple[slice, ...]:
        return tuple(map(slice, (low - self.origin).tolist(), (high - self.origin).tolist()))

    @staticmethod
    def _occupied(blocks: Blocks, lists: Words) -> Words:
        words = lists << np.uint32(LIST_SHIFT)
        words |= blocks
        words |= np.uint32(OCCUPIED)
        return words

    def _lamps(self, blocks: Blocks) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """The flat index and the hue of each glowing block. In a maze a plain lamp takes its room's hue."""
        lamps = np.flatnonzero(lookup(GLOWS, blocks))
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


def _present(blocks: Blocks) -> set[Block]:
    data = blocks.tobytes()
    return {kind for kind in Block if bytes([kind]) in data}
