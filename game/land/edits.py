"""What has been built or dug in the land: for each chunk, the cells that differ from the generator's."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.land.dimensions import CHUNK_SHAPE, ChunkKey
from game.world.blocks import Block, Blocks


class ChunkEdits(NamedTuple):
    """A chunk's edits.

    They are immutable, so other threads may read them, and a save can tell what is new by identity.
    """

    cells: NDArray[np.uint32]  # flat indices into CHUNK_SHAPE, rising
    blocks: Blocks

    @classmethod
    def between(cls, generated: Blocks, edited: Blocks) -> "ChunkEdits":
        cells = np.flatnonzero(generated != edited).astype(np.uint32)
        return cls(cells, edited.take(cells))

    def places(self, key: ChunkKey) -> NDArray[np.int64]:
        """The edited cells in the land's coordinates, as rows of x, y, z and w."""
        x, z, w, y = np.unravel_index(self.cells, CHUNK_SHAPE)
        return np.column_stack([x, y, z, w]) + np.insert(np.multiply(key, CHUNK_SHAPE[:3]), 1, 0)


Edits = Mapping[ChunkKey, ChunkEdits]


def apply_edits(blocks: Blocks, edits: Edits, level: int, key: ChunkKey) -> None:
    """Write them into a generated chunk of any level.

    In a far column, a block shows if any of its cells has one, and a hole if its middle cell does.
    """
    scale = 1 << level
    for offset in product(range(scale), repeat=3):
        x, z, w = (index * scale + step for index, step in zip(key, offset, strict=True))
        if (found := edits.get((x, z, w))) is None:
            continue
        places = np.array(np.unravel_index(found.cells, CHUNK_SHAPE))
        holes = found.blocks == Block.AIR
        middle = (places[:3] % scale == scale // 2).all(axis=0)
        places[:3] = (places[:3] + np.multiply(offset, CHUNK_SHAPE[:3])[:, None]) >> level
        blocks[tuple(places[:, holes & middle])] = Block.AIR
        blocks[tuple(places[:, ~holes])] = found.blocks[~holes]
