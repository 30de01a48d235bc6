"""A box of the endless land, as a world of its own."""

import numpy as np

from game.errors import BadInputError
from game.land.dimensions import EXTENT, HEIGHT
from game.land.generator import read_box
from game.space.axes import Vector
from game.world.blocks import SOLID, Block, Blocks, lookup
from game.world.collider import SKIN, WALKER
from game.world.grid import DenseGrid
from game.world.scene import Scene, check_size
from game.world.stamps import CellBox


def land_excerpt(seed: int, box: CellBox) -> Scene:
    for name, first, beyond in zip("xyzw", box.low, box.high, strict=True):
        least, most = (0, HEIGHT - 1) if name == "y" else (-EXTENT, EXTENT)
        if first < least or beyond - 1 > most:
            raise BadInputError(
                f"the box has {name} from {first:,} to {beyond - 1:,}, "
                f"but the land's {name} runs from {least:,} to {most:,}. Move it or make it smaller."
            )
    check_size(box.size)
    blocks = read_box(seed, box)
    start = _middle_foothold(blocks)
    return Scene(DenseGrid(blocks), start, name=f"Land {seed}", walk=start is not None)


def _middle_foothold(blocks: Blocks) -> Vector | None:
    """The eye of a walker on the dry ground that is nearest the middle and under the open sky."""
    filled = blocks != Block.AIR
    tops = blocks.shape[1] - 1 - filled[:, ::-1].argmax(axis=1)
    solid = lookup(SOLID, np.take_along_axis(blocks, tops[:, None], axis=1)[:, 0])
    places = np.argwhere(solid & (tops < blocks.shape[1] - 2))
    if not len(places):
        return None
    off_middle = np.abs(places - np.array(tops.shape) // 2).sum(axis=1)
    x, z, w = places[(off_middle + tops[tuple(places.T)]).argmin()]  # low ground, and so not a treetop
    return np.array([x + 0.5, tops[x, z, w] + 1 + WALKER.below + SKIN, z + 0.5, w + 0.5])
