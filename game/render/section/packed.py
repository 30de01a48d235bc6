"""What is derived from a world for drawing it: one word of contents and one of light for each cell.

A cell's contents are either an empty box (see boxes.py) or OCCUPIED, with the material in the low bits
(see materials.py), then three bits of a lamp's hue, and then a bit that is set if shapes are listed there.
"""

from collections.abc import Callable, Container
from dataclasses import replace

import numpy as np

from game.render.section.bake import INNER, Baker, Edit
from game.render.section.bins import Bins
from game.render.section.boxes import OCCUPIED, Runs, Words, grow_boxes, shrink_boxes
from game.render.section.materials import MATERIAL_BITS, MATERIAL_WORDS, Flag
from game.render.section.slabs import choose_slabs
from game.render.section.state import ViewState
from game.space.axes import Cell, cell_at, strides
from game.world.blocks import GLOWS, HUES, Block, Blocks, lookup
from game.world.light import HUE_BITS, LEVEL, Indices
from game.world.rooms import room_looks
from game.world.scene import Scene
from game.world.shapes import cells_around
from game.world.stamps import CellBox

HUE_SHIFT = MATERIAL_BITS
HAS_SHAPES = 1 << (HUE_SHIFT + HUE_BITS)
FEW_SHAPES = 40  # up to this many are not binned: every ray tries them all
Report = Callable[[float], None]


class PackedWorld:
    """Covers the blocks, the shapes, and a border of one cell. `origin` is the world's cell at index 0."""

    def __init__(self, scene: Scene, report: Report = lambda _: None) -> None:
        self.scene = scene
        low, high = scene.extent()
        self.origin = low - 1
        self.blocks: Blocks = np.zeros(high - low + 2, np.uint8)
        bounds = scene.blocks.bounds
        self.blocks[self._window(bounds.low, bounds.high)] = blocks = scene.blocks.read(bounds)
        self.kinds = _kinds_in(blocks)
        self.binned = len(scene.shapes) > (0 if scene.turns else FEW_SHAPES)  # a turn must not compile anew
        self.list_starts = np.zeros(self.blocks.shape, np.uint32)  # where in `shape_lists`, or 0 for none
        self.shape_lists = np.zeros(1, np.uint32)
        self._shaded = np.zeros(self.blocks.shape, np.bool_)
        self._glowing: list[int] = []  # shapes, as lamps
        slabs = choose_slabs(scene.shapes)
        self._place_shapes(slabs)
        self._lamps = self._lamps_among(np.flatnonzero(lookup(GLOWS, self.blocks)))
        self._edited: list[Indices] = []
        self.words = self._contents(lambda done: report(0.45 * done))
        in_grid = [replace(slab, centre=slab.centre - self.origin) for slab in slabs.values()]
        self.baker = Baker(self.blocks, self._all_lamps(), self._shaded, in_grid, self.origin, scene.sky)
        self.lighting = self.baker.bake(lambda done: report(0.45 + 0.55 * done))

    @property
    def unlit(self) -> bool:
        """Whether there are edits that `take_edit` has yet to hand to the baker."""
        return bool(self._edited)

    def update(self, low: Cell, high: Cell) -> Runs:
        """Follow an edit of the world's blocks from `low` up to `high`. Returns the words that changed."""
        window = self._window(low, high)
        self.blocks[window] = blocks = self.scene.blocks.read(CellBox.from_corners(low, high))
        self.kinds |= _kinds_in(blocks)
        changed = shrink_boxes(self.words, window)
        lists = self.list_starts[window]
        self.words[window] = np.where((blocks == 0) & (lists == 0), 0, self._occupied(blocks, lists))

        cells = np.ravel_multi_index(np.ogrid[window], self.blocks.shape).ravel()
        new_lamps = self._lamps_among(cells)
        self._set_hues(self.words, new_lamps)
        self._lamps = np.append(self._lamps[~np.isin(self._lamps // LEVEL, cells)], new_lamps)
        self._edited.append(cells)
        return changed

    def take_edit(self) -> Edit:
        """All that has changed since the last call, for `baker.rebake`."""
        cells, self._edited = np.unique(np.concatenate(self._edited)), []
        return Edit(cells, self.blocks.take(cells), self._all_lamps())

    def buries(self, state: ViewState) -> bool:
        """Whether the eye may be inside a block, and is neither well inside air nor outside the world."""
        if not state.buried:
            return False
        low, high = cell_at(state.pose.eye - 1e-4), cell_at(state.pose.eye + 1e-4)
        return low != high or self.scene.blocks.get(low) != Block.AIR

    def _window(self, low: Cell, high: Cell) -> tuple[slice, ...]:
        return tuple(map(slice, (low - self.origin).tolist(), (high - self.origin).tolist()))

    @staticmethod
    def _occupied(blocks: Blocks, lists: Words) -> Words:
        words: Words = (MATERIAL_WORDS | np.uint32(OCCUPIED))[blocks]
        words[lists != 0] |= np.uint32(HAS_SHAPES)
        return words

    def _contents(self, report: Report) -> Words:
        blocks, lists = self.blocks[INNER], self.list_starts[INNER]
        air = (blocks == 0) & (lists == 0)
        words = grow_boxes(np.pad(air, 1), report)
        np.copyto(words[INNER], self._occupied(blocks, lists), where=~air)
        for axis in range(4):
            np.moveaxis(words, axis, 0)[[0, -1]] = OCCUPIED | Flag.OUTSIDE.value
        self._set_hues(words, self._lamps)
        return words

    @staticmethod
    def _set_hues(words: Words, lamps: Indices) -> None:
        cells, hues = np.divmod(lamps, LEVEL)
        words.ravel()[cells] |= hues.astype(np.uint32) << HUE_SHIFT

    def _lamps_among(self, cells: Indices) -> Indices:
        """Each glowing block's flat index times LEVEL, plus its hue. A maze's lamps take their room's."""
        lamps = cells[GLOWS[self.blocks.take(cells)]]
        kinds = self.blocks.take(lamps)
        hues = HUES[kinds]
        if self.scene.room and len(lamps):
            looks = room_looks(self.scene)
            places = np.transpose(np.unravel_index(lamps, self.blocks.shape)) + self.origin
            rooms = np.minimum(places // (self.scene.room + 1), np.array(looks.hues.shape) - 1)
            hues = np.where(kinds == Block.LAMP, looks.hues[tuple(rooms.T)], hues)
        return np.array(lamps * LEVEL + hues)

    def _all_lamps(self) -> Indices:
        return np.union1d(self._lamps, np.array(self._glowing, np.int64))

    def _place_shapes(self, slabs: Container[int]) -> None:
        bins = Bins(self.list_starts)
        for index, shape in enumerate(self.scene.shapes):
            window, distance = cells_around(replace(shape, centre=shape.centre - self.origin))
            if self.binned:
                bins.add(index, window, distance <= 1.001)  # no point of a cell is over 1 from its centre
            properties = shape.material.properties
            if properties.lamp:
                cell = np.floor(shape.centre).astype(int) - self.origin
                self._glowing.append(int(cell @ strides(self.blocks.shape)) * LEVEL + properties.hue)
            elif properties.stops_light and index not in slabs:
                self._shaded[window] |= distance < 0
        if self.binned:
            self.list_starts, self.shape_lists = bins.packed()


def _kinds_in(blocks: Blocks) -> set[Block]:
    data = blocks.tobytes()
    return {kind for kind in Block if bytes([kind]) in data}
