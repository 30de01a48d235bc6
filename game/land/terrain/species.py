"""The kinds of tree, bush and boulder, and how many of each a country has."""

from typing import NamedTuple

import numpy as np

from game.land.terrain.countries import Country
from game.world.blocks import Block

ROUND, CONE, WEEPING, CACTUS = range(4)


class Species(NamedTuple):
    """Sizes are in cells, for the largest of its kind."""

    form: int
    wood: int
    leaves: int
    length: int  # how far it runs each way along its diagonal: at most 8
    radius: float
    stem: float  # from the ground to the crown's widest part
    below: float  # the crown's depth under that
    above: float
    stout: bool = False  # whether the trunk is more than a cell thick


OAK = Species(ROUND, Block.WOOD, Block.LEAVES, 6, 3.7, 7.4, 2.2, 4.0)
GREAT_OAK = Species(ROUND, Block.WOOD, Block.LEAVES, 8, 5.6, 9.5, 3.0, 6.0, stout=True)
CHERRY = Species(ROUND, Block.PINE_WOOD, Block.BLOSSOM, 7, 4.2, 6.8, 1.7, 3.8)
JACARANDA = CHERRY._replace(leaves=Block.JACARANDA, stem=8.2)
MAPLE = OAK._replace(leaves=Block.RED_LEAVES)
BEECH = OAK._replace(leaves=Block.AUTUMN_LEAVES, radius=3.9, stem=8.2, above=4.8)
BIRCH = Species(ROUND, Block.BIRCH_WOOD, Block.BIRCH_LEAVES, 5, 2.5, 8.5, 3.2, 5.0)
GOLDEN_BIRCH = BIRCH._replace(leaves=Block.AUTUMN_LEAVES)
PINE = Species(CONE, Block.PINE_WOOD, Block.PINE_NEEDLES, 6, 3.6, 4.0, 0.0, 13.0)
OLD_PINE = Species(CONE, Block.PINE_WOOD, Block.PINE_NEEDLES, 8, 5.2, 8.0, 0.0, 20.0, stout=True)
WILLOW = Species(WEEPING, Block.WOOD, Block.BIRCH_LEAVES, 7, 4.2, 6.5, 4.5, 3.0)
ACACIA = Species(ROUND, Block.WOOD, Block.HEDGE, 6, 3.8, 5.5, 0.4, 1.9)
SAGUARO = Species(CACTUS, Block.CACTUS, Block.CACTUS, 3, 0.0, 7.5, 0.0, 0.0)
BUSH = Species(ROUND, Block.AIR, Block.HEDGE, 3, 2.0, 0.2, 3.0, 2.4)
GORSE = BUSH._replace(leaves=Block.BIRCH_LEAVES)
BOULDER = Species(ROUND, Block.AIR, Block.GRANITE, 3, 2.4, 0.0, 4.0, 3.4)

# The share of plots that hold something, in the open and in a grove; and eight equally likely things.
_FLORA = {
    Country.MEADOW: (0.02, 0.26, [OAK, OAK, OAK, GREAT_OAK, BIRCH, CHERRY, BUSH, BUSH]),
    Country.BLOSSOM_GROVE: (0.14, 0.38, [CHERRY, CHERRY, CHERRY, CHERRY, CHERRY, JACARANDA, OAK, BUSH]),
    Country.AUTUMN_WOOD: (0.24, 0.5, [BEECH, BEECH, BEECH, MAPLE, MAPLE, MAPLE, GOLDEN_BIRCH, BIRCH]),
    Country.BIRCH_WOOD: (0.24, 0.6, [BIRCH, BIRCH, BIRCH, BIRCH, BIRCH, BIRCH, OAK, BUSH]),
    Country.PINE_FOREST: (0.18, 0.48, [PINE, PINE, PINE, PINE, PINE, OLD_PINE, OLD_PINE, BOULDER]),
    Country.HEATH: (0.09, 0.24, [BOULDER, BOULDER, BOULDER, GORSE, GORSE, BUSH, BIRCH, PINE]),
    Country.DESERT: (0.08, 0.26, [SAGUARO] * 8),
    Country.MESAS: (0.03, 0.14, [SAGUARO] * 5 + [ACACIA] * 3),
    Country.MOUNTAINS: (0.0, 0.16, [PINE] * 8),
    Country.MARSH: (0.07, 0.3, [WILLOW] * 6 + [BUSH] * 2),
}
_BARE = (0.0, 0.0, [BUSH] * 8)
DENSITIES = np.array([_FLORA.get(country, _BARE)[:2] for country in Country])
SPECIES = np.array(
    [_FLORA.get(country, _BARE)[2] for country in Country],
    [
        (name, np.uint8 if name in ("wood", "leaves") else kind)
        for name, kind in Species.__annotations__.items()
    ],
)
