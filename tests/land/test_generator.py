"""The land is one function of a seed and a place, the same along x, z and w, and near or far."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from scipy import ndimage

from game.land.dimensions import EXTENT, SIDE
from game.land.generator import country_at, generate, read_box, sites
from game.land.landmarks.layout import layout
from game.land.terrain import grid
from game.land.terrain.chunks import build_chunk, survey
from game.land.terrain.countries import Country
from game.land.terrain.grid import SEA_LEVEL, Grid
from game.world.blocks import GLOWS, KNOWN, SOLID, Block, lookup
from game.world.stamps import CellBox

WOOD = [Block.WOOD, Block.PINE_WOOD, Block.BIRCH_WOOD]
LEAVES = [
    *(Block.LEAVES, Block.BLOSSOM, Block.JACARANDA, Block.BIRCH_LEAVES),
    *(Block.AUTUMN_LEAVES, Block.RED_LEAVES, Block.PINE_NEEDLES),
]
NOT_GROUND = [Block.AIR, Block.CLEAR_WATER, Block.HEDGE, Block.CACTUS, *WOOD, *LEAVES]
EDGE_KEY = EXTENT // SIDE


def among(blocks, kinds):
    return lookup(np.isin(np.arange(256), kinds), blocks)


def tops(filled):
    """For each column, the y above its highest filled cell, or 0."""
    return np.where(filled.any(axis=-1), 128 - filled[..., ::-1].argmax(axis=-1), 0)


def ground(chunk):
    return tops(~among(chunk, NOT_GROUND))


def wild_keys(count, around=0):
    return [tuple(key) for key in np.random.default_rng(5).integers(-5000, 5000, (count, 3)) + around]


def landmark_keys(seed):
    cells = [cell for site in sites(seed).values() for cell in (site.place, *site.course[::25])]
    return [(x // SIDE, z // SIDE, w // SIDE) for x, _, z, w in cells]


@pytest.fixture(scope="module")
def wild():
    return np.array([generate(1, key, 0) for key in wild_keys(160)])


def test_chunks_are_the_same_in_any_order_and_on_any_thread():
    jobs = list(product((1, 2), landmark_keys(1)[::2], range(3)))
    forward = [generate(*job).tobytes() for job in jobs]
    layout.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        backward = list(pool.map(lambda job: generate(*job).tobytes(), jobs[::-1]))
    assert forward == backward[::-1]


@pytest.mark.parametrize("keys", [wild_keys(25), wild_keys(15, -EDGE_KEY + 5000), None])
def test_nothing_ends_at_a_border_of_chunks(keys):
    """A chunk that is made astride eight others equals their parts."""
    crowns = 0
    for key in keys or landmark_keys(1):
        x, z, w = (int(part) * SIDE - 8 for part in key)
        astride = build_chunk(layout(1).recipe, Grid(x, z, w, 1, SIDE)).transpose(0, 3, 1, 2)
        assert np.array_equal(astride, read_box(1, CellBox((x, 0, z, w), (16, 128, 16, 16))))
        crowns += among(astride[7:9], LEAVES).sum()
    assert crowns > 100


def test_a_box_has_air_above_and_below_the_land():
    blocks = read_box(1, CellBox((-3, -2, -3, -3), (5, 133, 4, 6)))
    assert not blocks[:, :2].any() and not blocks[:, 130:].any() and SOLID[blocks[:, 2]].all()


def test_seeds_of_any_size_give_different_lands():
    seeds = (0, 1, 2**32, 2**64, 2**64 + 1, 10**5000)
    assert len({generate(seed, (40, 0, 0), 0).tobytes() for seed in seeds}) == len(seeds)


def test_the_floor_is_solid_the_sky_is_open_and_lamps_are_few(wild):
    assert lookup(KNOWN, wild).all() and SOLID[wild[..., 0]].all() and not wild[..., 124:].any()
    lamps = lookup(GLOWS, wild).reshape(len(wild), -1).sum(axis=1)
    assert 0 < lamps.max() <= 8


def test_wild_water_lies_level_and_never_against_air(wild):
    water, air = wild == Block.CLEAR_WATER, wild == Block.AIR
    assert water[..., SEA_LEVEL - 1].any() and not water[..., SEA_LEVEL:].any()
    assert not (water[..., 1:] & air[..., :-1]).any()
    for axis in (1, 2, 3):
        wet, dry = np.moveaxis(water, axis, 0), np.moveaxis(air, axis, 0)
        assert not (wet[1:] & dry[:-1]).any() and not (wet[:-1] & dry[1:]).any()


def test_the_land_changes_along_w_as_along_x_and_z_and_is_mostly_walkable(wild):
    steps = [np.abs(np.diff(ground(wild), axis=axis)) for axis in (1, 2, 3)]
    slopes = [np.minimum(step, 2).mean() for step in steps]
    assert min(slopes) > 0.85 * max(slopes) > 0.15
    assert all((step <= 1).mean() > 0.92 for step in steps)
    hollow = (wild == Block.AIR) & (np.arange(128) < ground(wild)[..., None])
    for feature in (
        among(wild, LEAVES).any(axis=-1),
        hollow.any(axis=-1),
        (wild == Block.CLEAR_WATER).any(axis=-1),
    ):
        edges = [np.diff(feature, axis=axis).mean() for axis in (1, 2, 3)]
        assert min(edges) > 0.75 * max(edges) > 0


@pytest.mark.parametrize("around", [0, EDGE_KEY - 5000])
def test_every_kind_of_country_occurs_and_none_prevails(around):
    corners = [[int(part) * SIDE for part in key] for key in wild_keys(300, around)]
    countries = np.array([survey(layout(3).recipe, Grid(*at, 8, 8))[grid.COUNTRY] for at in corners], int)
    shares = np.bincount(countries.ravel(), minlength=len(Country)) / countries.size
    assert shares.min() > 0.004 and shares.max() < 0.25
    assert [country_at(3, *at) for at in corners] == countries[:, 0, 0, 0].tolist()


@pytest.mark.parametrize("hidden", [0, 2, 3])
def test_in_an_aligned_slice_nearly_every_leaf_hangs_from_something(hidden):
    leaves = floating = 0
    for x, z, w in wild_keys(30):
        size = [64, 128, 64, 64]
        size[hidden] = 1
        blocks = read_box(1, CellBox((x * SIDE, 0, z * SIDE, w * SIDE), tuple(size))).squeeze()
        pieces, _ = ndimage.label(blocks)
        held = np.unique(np.concatenate([np.take(pieces, [0, -1], axis).ravel() for axis in range(3)]))
        crowns = pieces[among(blocks, LEAVES)]
        leaves += len(crowns)
        floating += np.isin(crowns, held, invert=True).sum()
    assert leaves > 10_000 and floating < 0.02 * leaves


@pytest.mark.parametrize("level", [1, 2])
def test_far_levels_have_the_ground_water_and_crowns_of_the_true_land(level):
    step = 1 << level
    middles = slice(step // 2, None, step)
    pairs = []
    for key in wild_keys(25) + landmark_keys(1):
        far = generate(1, tuple(part >> level for part in key), level)
        window = tuple(slice(start := part % step * SIDE // step, start + SIDE // step) for part in key)
        pairs.append((generate(1, key, 0)[middles, middles, middles], far[window]))
    near, far = np.moveaxis(np.array(pairs), 1, 0)
    assert (ground(near) == ground(far)).mean() > 0.97  # cave mouths and boulders differ
    surfaces = [np.take_along_axis(blocks, tops(blocks > 0)[..., None] - 1, -1) for blocks in (near, far)]
    assert (surfaces[0] == surfaces[1]).mean() > 0.97
    assert (tops(near == Block.CLEAR_WATER) == tops(far == Block.CLEAR_WATER)).mean() > 0.98
    crowns = [tops(among(blocks, LEAVES)) for blocks in (near, far)]
    assert (abs(crowns[0] - crowns[1])[crowns[0] + crowns[1] > 0] <= 1).mean() > 0.97
    assert level == 2 or among(far, WOOD)[:25].any()
