"""What a column of ground is made of: rock in strata, soil, a surface, and any water over it."""

import numpy as np

from game.jit import Array, inner
from game.land.dimensions import HEIGHT
from game.land.terrain import grid as g
from game.land.terrain.countries import Country
from game.land.terrain.grid import SEA_LEVEL
from game.land.terrain.relief import MESA_TOP
from game.world.blocks import Block, Blocks

SNOW_LINE = 80.0
STEEP_RISE = 5.0  # on foothills above this, bare banks of soil would show
TRODDEN = 0.88  # the value of the trail's field at the edge of its bare earth
MAX_FOLD = 8  # cells by which a mountain's strata are lifted
GREY, STRIPED, SANDY = range(3)


def _strata(*beds: tuple[Block, int]) -> Blocks:
    """Beds and their thicknesses, repeated upward from a base of basalt."""
    blocks, thicknesses = zip(*beds, strict=True)
    column = np.resize(np.repeat(blocks, thicknesses), HEIGHT + MAX_FOLD).astype(np.uint8)
    column[:5] = Block.BASALT
    return column


STRATA = np.array(
    [
        _strata((Block.STONE, 9), (Block.GRANITE, 4), (Block.STONE, 5), (Block.GRANITE, 2)),
        _strata(
            *((Block.RED_ROCK, 4), (Block.OCHRE_ROCK, 2), (Block.PALE_ROCK, 1), (Block.OCHRE_ROCK, 2)),
            *((Block.RED_ROCK, 3), (Block.PALE_ROCK, 2), (Block.OCHRE_ROCK, 3), (Block.RED_ROCK, 2)),
            (Block.SANDSTONE, 2),
        ),
        _strata((Block.SANDSTONE, 6), (Block.LIMESTONE, 2)),
    ]
)

_COVERS = {  # the surface; patches of another, and the noise above which they lie; the soil; the strata
    Country.MEADOW: (Block.GRASS, Block.MEADOW_GRASS, 0.1, Block.DIRT, GREY),
    Country.BLOSSOM_GROVE: (Block.MEADOW_GRASS, Block.GRASS, 0.8, Block.DIRT, GREY),
    Country.AUTUMN_WOOD: (Block.DRY_GRASS, Block.GRASS, 0.6, Block.DIRT, GREY),
    Country.BIRCH_WOOD: (Block.GRASS, Block.MEADOW_GRASS, 0.7, Block.DIRT, GREY),
    Country.PINE_FOREST: (Block.FOREST_FLOOR, Block.MOSS, 0.5, Block.DIRT, GREY),
    Country.HEATH: (Block.HEATHER, Block.MOSS, 0.55, Block.DIRT, GREY),
    Country.DESERT: (Block.SAND, Block.SAND, 0.0, Block.SAND, SANDY),
    Country.MESAS: (Block.RED_SAND, Block.DRY_GRASS, 1.3, Block.RED_SAND, STRIPED),
    Country.MOUNTAINS: (Block.STONE, Block.GRAVEL, 1.0, Block.STONE, GREY),
    Country.MARSH: (Block.MOSS, Block.MUD, 0.9, Block.MUD, GREY),
    Country.SHORE: (Block.SAND, Block.GRAVEL, 1.9, Block.SAND, GREY),
    Country.LAKE: (Block.SAND, Block.GRAVEL, 1.5, Block.SAND, GREY),
    Country.RIVER: (Block.SAND, Block.GRAVEL, 0.3, Block.GRAVEL, GREY),
}
COVERS = np.array(
    [_COVERS[country] for country in Country],
    [
        ("top", np.uint8),
        ("patch", np.uint8),
        ("rarity", np.float64),
        ("soil", np.uint8),
        ("strata", np.int64),
    ],
)


@inner
def fill(column: Array, bottom: int, top: int, block: int) -> None:
    """Set the cells from `bottom` up to, but without, `top`. The lowest cell of the land never changes."""
    for y in range(max(bottom, 1), min(top, HEIGHT)):
        column[np.uint64(y)] = block


@inner
def lay_ground(step: int, fields: Array, columns: Array) -> None:
    """Write every cell of a chunk's columns, which are `step` cells apart."""
    for n in range(len(columns)):
        ground, water = int(fields[g.GROUND, n]), int(fields[g.WATER, n])
        country, detail, crag = int(fields[g.COUNTRY, n]), fields[g.DETAIL, n], fields[g.CRAG, n]
        cover = COVERS[country]
        top = cover.patch if 0.6 * detail + 0.8 * min(fields[g.GROVE, n], 1.3) > cover.rarity else cover.top
        # A far level's steps are taller, so its turf is thicker, or gentle slopes would show bare soil.
        soil, turf, depth, fold = cover.soil, step + step // 2, 2, 0
        if country == Country.MOUNTAINS.value:
            fold = min(max(int(4.0 + 2.0 * fields[g.HILLS, n]), 0), MAX_FOLD)
            snow = ground - (SNOW_LINE + 5.0 * crag + 3.0 * detail)
            turf, depth = 1, 0
            if snow > 0.0 and detail < 0.7 + 0.03 * snow:
                top = np.uint8(Block.SNOW.value)
                turf = min(1 + int(0.25 * snow), 4) + step
        elif country == Country.MESAS.value:
            turf, depth = 1, 0
            if SEA_LEVEL + 10 < ground != MESA_TOP:  # nothing grows on the ledges of a cliff
                top = cover.top
        elif country == Country.MARSH.value and ground < water:
            top = soil
        elif soil == Block.DIRT.value and (step > 1 or fields[g.RISE, n] > STEEP_RISE):
            soil = top if step > 1 else np.uint8(Block.MOSS.value)
        if fields[g.TRAIL, n] > TRODDEN and ground > water and top != Block.SNOW.value:
            top = np.uint8(Block.CLAY.value)
        column, rock = columns[n], STRATA[cover.strata, fold:]
        height = np.uint8(ground)
        for y in range(HEIGHT):  # of a fixed length and without branches, so that it is a few vector steps
            column[y] = rock[y] * np.uint8(np.uint8(y) < height)
        fill(column, ground - turf - depth, ground - turf, soil)
        fill(column, ground - turf, ground, top)
        fill(column, ground, water, np.uint8(Block.CLEAR_WATER.value))  # type: ignore[arg-type]
