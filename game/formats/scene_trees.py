"""The [[tree]] tables of a scene file: trees of blocks, which are as round in w as they are in x and z."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis
from game.world import scene_keys as keys
from game.world.blocks import Block, Blocks
from game.world.scene_keys import PLACE, SceneKey, Values
from game.world.stamps import CellBox

MAX_TREES = 200
RAGGEDNESS = 0.4  # of a crown's squared radius
PRIMES = (7919, 3571, 6133, 4801)


class Species(NamedTuple):
    wood: Block
    leaves: Block
    width: float  # of the crown's radius, as a share of the height
    bare: float  # the share of the height that is below the crown
    taper: float = 0.0  # the share of its width that the crown loses toward the top


SPECIES = {
    "oak": Species(Block.PINE_WOOD, Block.LEAVES, 0.46, 0.42),
    "cherry": Species(Block.PINE_WOOD, Block.BLOSSOM, 0.5, 0.45),
    "jacaranda": Species(Block.PINE_WOOD, Block.JACARANDA, 0.5, 0.45),
    "birch": Species(Block.BIRCH_WOOD, Block.BIRCH_LEAVES, 0.33, 0.4),
    "aspen": Species(Block.BIRCH_WOOD, Block.AUTUMN_LEAVES, 0.36, 0.4),
    "maple": Species(Block.PINE_WOOD, Block.RED_LEAVES, 0.46, 0.42),
    "pine": Species(Block.PINE_WOOD, Block.PINE_NEEDLES, 0.42, 0.25, taper=0.85),
    "cypress": Species(Block.PINE_WOOD, Block.HEDGE, 0.27, 0.12, taper=0.45),
}
KEYS = {
    "at": SceneKey(PLACE),
    "kind": SceneKey(keys.one_of(SPECIES), SPECIES["oak"]),
    "height": SceneKey(keys.number(3, 16), 7.0),
}


def cell_noise(coordinates: Sequence[NDArray[Any]]) -> NDArray[np.float64]:
    """A fixed number from 0 to 1 for each cell, in whole-number arithmetic so that all machines agree."""
    mixed = sum(np.asarray(part, np.int64) * prime for part, prime in zip(coordinates, PRIMES, strict=False))
    return np.array(mixed * mixed % 1021 / 1021)


def plant(blocks: Blocks, values: Values) -> None:
    """A tree grows only into air, and is cut off at the world's edges."""
    species, height = values["kind"], values["height"]
    foot, radius = np.floor(values["at"]), species.width * height
    reach = np.array([radius, 0, radius, radius])
    wanted = CellBox.covering(foot - reach, foot + reach + (1, height, 1, 1))
    if (box := wanted.within(CellBox((0, 0, 0, 0), blocks.shape))) is None:
        return
    region = blocks[box.window]
    cells = [index + low for index, low in zip(np.indices(box.size, sparse=True), box.low, strict=True)]
    x, y, z, w = (cells[axis] - foot[axis] for axis in Axis)
    rise = ((y + 0.5) / height - species.bare) / (1 - species.bare)  # from 0 to 1 within the crown
    spread = (x * x + z * z + 0.6 * w * w) / (radius * (1 - species.taper * rise.clip(0, 1)) + 0.3) ** 2
    crown = spread + np.abs(2 * rise - 1) ** 3 * (1 - species.taper / 2) + RAGGEDNESS * cell_noise(cells)
    trunk = (x == 0) & (z == 0) & (np.abs(w) <= radius * 0.75) & (rise < 0.4)
    air = region == Block.AIR
    region[air & (crown <= 1) & (rise >= 0)] = species.leaves
    region[air & trunk] = species.wood
