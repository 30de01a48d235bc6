"""A copy of a box of the world as blocks alone, for whatever wants no shapes."""

import numpy as np
from numpy.typing import NDArray

from game.world.blocks import Blocks
from game.world.scene import Scene
from game.world.shapes import Shape
from game.world.stamps import CellBox, cell_of


def blocks_in(scene: Scene, low: NDArray[np.int64], high: NDArray[np.int64]) -> Blocks:
    """Air, where the box reaches outside the world."""
    return scene.blocks.read(CellBox(cell_of(low), cell_of(high - low))).copy()


def fill_shape(blocks: Blocks, low: NDArray[np.int64], shape: Shape, within: float) -> int:
    """Give its material to the cells whose centres are this near to it. Says how many were tried."""
    first = np.floor(shape.centre - shape.reach - low).astype(int).clip(0, blocks.shape)
    last = np.floor(shape.centre + shape.reach - low + 1).astype(int).clip(first, blocks.shape)
    centres = np.moveaxis(np.indices(last - first), 0, -1) + first + low + 0.5
    blocks[tuple(map(slice, first, last))][shape.distance(centres) <= within] = shape.material
    return int(np.prod(last - first))
