"""The land as a `BlockGrid`: what the generator makes, with the edits over it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.land.columns import NUMBER_MASK, pack
from game.land.dimensions import EXTENT, HEIGHT, SIDE, ChunkKey
from game.land.edits import ChunkEdits, Edits, apply_edits
from game.land.streaming import REACH, Source, Streamer
from game.space.axes import GROUND_AXES, Cell, Vector
from game.world.blocks import Block, Blocks
from game.world.grid import BlockGrid
from game.world.scene import check_size
from game.world.stamps import KEEP, CellBox, Stamp

MAX_BOX_SIDE = 128  # cells, of a box that is read or built at once
LOADED_MARGIN = 3  # cells round a point: more than a collider and a tick's travel
SPARE_CHUNKS = 128  # that are kept after being made for a read outside the loaded land
GENERATED_CHUNKS = 8  # that are kept unedited, to compare edits with

Columns = tuple[NDArray[np.uint32], Blocks]  # a word for each [x, z, w], and the columns that they name


class LandGrid(BlockGrid):
    """Every read is true. One outside the loaded land has to make its chunk, which takes milliseconds, so
    whatever moves asks `is_loaded` first, and waits. Only one thread at a time may use it.
    """

    endless = True
    bounds = CellBox((-EXTENT, 0, -EXTENT, -EXTENT), (2 * EXTENT + 1, HEIGHT, 2 * EXTENT + 1, 2 * EXTENT + 1))

    def __init__(
        self, generate: Source, edits: Edits | None = None, reach: tuple[float, ...] = REACH
    ) -> None:
        self.edits: dict[ChunkKey, ChunkEdits] = dict(edits or {})
        self.built_kinds: set[int] = set()  # every kind of block that an edit has held
        for each in self.edits.values():
            self._note_kinds(each)
        self._generate = generate
        self._generated = lru_cache(GENERATED_CHUNKS)(generate)
        self._spare = lru_cache(SPARE_CHUNKS)(self._make_spare)
        self.streamer = Streamer(self._make, reach)
        self._store = self.streamer.store

    def get(self, cell: Cell) -> int:
        if not self.bounds.holds(cell):
            return 0
        x, y, z, w = cell
        words, columns = self._columns((x // SIDE, z // SIDE, w // SIDE))
        return columns.item(words.item(x % SIDE, z % SIDE, w % SIDE) & NUMBER_MASK, y)

    def take(self, cells: NDArray[np.int64]) -> Blocks:
        rows = cells.reshape(-1, 4)
        blocks = np.zeros(len(rows), np.uint8)
        keys, places = np.divmod(rows[:, GROUND_AXES], SIDE)
        left = np.flatnonzero(((rows >= self.bounds.low) & (rows < self.bounds.high)).all(axis=1))
        while len(left):
            same = (keys[left] == keys[left[0]]).all(axis=1)
            words, columns = self._columns(tuple(keys[left[0]].tolist()))
            here = left[same]
            blocks[here] = columns[words[tuple(places[here].T)] & NUMBER_MASK, rows[here, 1]]
            left = left[~same]
        return blocks.reshape(cells.shape[:-1])

    def read(self, box: CellBox) -> Blocks:
        if max(box.size) > 4 * MAX_BOX_SIDE:
            self.check_box(box)
        blocks = np.zeros(box.size, np.uint8)
        for key, in_box, (x, y, z, w) in self._parts(box):
            words, columns = self._columns(key)
            blocks[in_box] = columns[words[x, z, w] & NUMBER_MASK, y].transpose(0, 3, 1, 2)
        return blocks

    def write(self, stamp: Stamp) -> None:
        for key, in_box, in_chunk in self._parts(stamp.box):
            words, columns = self._columns(key)
            blocks, written = columns[words & NUMBER_MASK], stamp.blocks[in_box]
            np.copyto(blocks.transpose(0, 3, 1, 2)[in_chunk], written, where=written != KEEP)
            edits = ChunkEdits.between(self._generated(0, key), blocks)
            if len(edits.cells):
                self.edits[key] = edits
                self._note_kinds(edits)
            else:
                self.edits.pop(key, None)
            self.streamer.replace(key, blocks)
        self._spare.cache_clear()
        self.version += 1

    def find(self, block: Block) -> NDArray[np.int64]:
        """The cells in which this block was placed. The generator's own blocks are not searched."""
        edits = sorted(self.edits.items()) if block in self.built_kinds else []
        found = [
            each.places(key)[each.blocks == block] for key, each in edits if (each.blocks == int(block)).any()
        ]
        return np.concatenate([np.zeros((0, 4), np.int64), *found])

    def is_edited(self, box: CellBox) -> NDArray[np.bool_]:
        """For each cell of a box, whether it differs from the generator's."""
        edited = np.zeros(box.size, np.bool_)
        for key, in_box, in_chunk in self._parts(box):
            if edits := self.edits.get(key):
                chunk = np.zeros((SIDE, SIDE, SIDE, HEIGHT), np.bool_)
                chunk.put(edits.cells, True)
                edited[in_box] = chunk.transpose(0, 3, 1, 2)[in_chunk]
        return edited

    def is_loaded(self, point: Vector) -> bool:
        x, _, z, w = map(math.floor, point.tolist())
        spans = ({(at - LOADED_MARGIN) // SIDE, (at + LOADED_MARGIN) // SIDE} for at in (x, z, w))
        return all((0, (i, j, k)) in self._store for i, j, k in product(*spans))

    def bounds_near(self, point: Vector, reach: float) -> CellBox:
        middle = point.clip(self.bounds.low, self.bounds.high)
        return CellBox.covering(middle - reach, middle + reach).within(self.bounds) or self.bounds

    def check_box(self, box: CellBox) -> None:
        if max(box.size) > MAX_BOX_SIDE:
            raise BadInputError(
                f"That box is too large. In the land the limit is {MAX_BOX_SIDE} cells a side."
            )
        try:
            check_size(box.size)
        except BadInputError as error:
            raise BadInputError(f"That box is too large: {error}") from error

    def _note_kinds(self, edits: ChunkEdits) -> None:
        self.built_kinds.update(np.flatnonzero(np.bincount(edits.blocks)).tolist())

    def _make(self, level: int, key: ChunkKey) -> Blocks:
        blocks = self._generate(level, key)
        apply_edits(blocks, self.edits, level, key)
        return blocks

    def _make_spare(self, key: ChunkKey) -> Columns:
        chunk = pack(self._make(0, key))
        return chunk.choices.astype(np.uint32).reshape(SIDE, SIDE, SIDE), chunk.columns

    def _columns(self, key: ChunkKey) -> Columns:
        words = self._store.words_of(0, key)
        return self._spare(key) if words is None else (words, self._store.pool)

    def _parts(self, box: CellBox) -> Iterator[tuple[ChunkKey, tuple[slice, ...], tuple[slice, ...]]]:
        """Each chunk that a box reaches into, and where they overlap: in the box, and in the chunk."""
        if (inside := box.within(self.bounds)) is None:
            return
        low, high = inside.low, inside.high
        y_in_box, y = slice(low[1] - box.low[1], high[1] - box.low[1]), slice(low[1], high[1])
        spans = (_spans(low[axis], high[axis], box.low[axis]) for axis in (0, 2, 3))
        for (i, x_in_box, x), (j, z_in_box, z), (k, w_in_box, w) in product(*spans):
            yield (i, j, k), (x_in_box, y_in_box, z_in_box, w_in_box), (x, y, z, w)


def _spans(low: int, high: int, origin: int) -> list[tuple[int, slice, slice]]:
    """A run of cells cut at chunks: each one's number, and its cells from `origin` and within itself."""
    spans = []
    for index in range(low // SIDE, (high - 1) // SIDE + 1):
        start = index * SIDE
        first, end = max(low, start), min(high, start + SIDE)
        spans.append((index, slice(first - origin, end - origin), slice(first - start, end - start)))
    return spans
