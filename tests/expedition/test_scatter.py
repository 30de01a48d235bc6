"""Where shrines and finds stand in the land, and what they leave alone."""

import hashlib
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from game.expedition.scatter import Scatter
from game.expedition.structures import OWN_GROUND, find_kinds
from game.land import generator
from game.land.dimensions import EXTENT
from game.land.generator import sites, start_pose
from game.land.grid import LandGrid
from game.land.terrain.chunks import build_chunk
from game.space.axes import GROUND_AXES
from game.space.frames import FORWARD, RIGHT
from game.world.blocks import SOLID, Block, tabulate
from game.world.stamps import CellBox

SEEDS = [0, 1, 10**30]
START = np.zeros(4)
EDGE = np.array([EXTENT - 60.0, 0, 60 - EXTENT, EXTENT - 300])
GROUND = SOLID & ~tabulate(lambda block: block.foliage)

scatter_of = cache(Scatter)


@pytest.fixture(scope="module", autouse=True)
def forget_lands():
    yield
    land_of.cache_clear()
    scatter_of.cache_clear()


@cache
def land_of(seed):
    return LandGrid(scatter_of(seed).generate)


def apart(a, b):
    return np.linalg.norm(np.subtract(a, b)[..., GROUND_AXES], axis=-1)


def key_of(cell, level=0):
    return tuple(cell[axis] >> 4 + level for axis in GROUND_AXES)


def described(finds):
    return [(find.id, find.box, find.entrance) for find in finds]


@pytest.mark.parametrize(("seed", "expected"), [(1, "f8d23d0afbf718a5"), (10**30, "b020551d97f91e4c")])
def test_placements_and_their_blocks_are_pinned(seed, expected):
    scatter = scatter_of(seed)
    finds = {find.structure.key: find for find in scatter.finds_near(START, 200)}
    places = [*scatter.shrines.values(), *scatter.finds_near(START, 200), *scatter.finds_near(EDGE, 100)]
    digest = hashlib.sha256(repr(sorted(described(places))).encode())
    for placement in (*scatter.shrines.values(), *finds.values()):
        digest.update(scatter.generate(0, key_of(placement.middle)).tobytes())
    assert digest.hexdigest()[:16] == expected


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("centre", [START, EDGE])
def test_finds_never_overlap_and_neighbours_differ(seed, centre):
    finds = scatter_of(seed).finds_near(centre, 170)
    assert len(finds) > 20 and len({find.id for find in finds}) == len(finds)
    assert all(find.box.within(LandGrid.bounds) == find.box for find in finds)
    for a, b in combinations([*finds, *scatter_of(seed).shrines.values()], 2):
        assert not a.box.within(b.box)
        assert a.structure is not b.structure or apart(a.middle, b.middle) > 80


def test_there_is_about_one_to_each_56_cells_cubed():
    finds = scatter_of(1).finds_near(np.full(4, 3000.0), 200)
    assert 50 < (4 / 3 * np.pi * 200**3 / len(finds)) ** (1 / 3) < 64


@pytest.mark.parametrize("seed", SEEDS)
def test_trails_courses_and_the_pasture_keep_their_ground(seed):
    scatter = scatter_of(seed)
    for site in sites(seed).values():
        for cell in (*site.trail, *site.course[::3]):
            if apart(cell, site.shrine) > 10:
                column = tuple(cell[axis] % 16 for axis in GROUND_AXES)
                bare, built = generator.generate(seed, key_of(cell), 0), scatter.generate(0, key_of(cell))
                assert (GROUND[bare[column]] == GROUND[built[column]]).all(), (site.name, cell)
    assert not scatter.finds_near(np.array(sites(seed)["pasture"].place), 45 + 13)


@pytest.mark.parametrize("seed", range(6))
def test_finds_stand_in_the_slice_of_the_start_and_of_each_trail(seed):
    scatter, pose = scatter_of(seed), start_pose(seed)
    first = [pose.to_view(find.middle) for find in scatter.finds_near(START, 90) if find.middle[3] == 0]
    assert len(first) >= 3 and sum(abs(at[RIGHT]) < 0.8 * at[FORWARD] for at in first) == 1
    assert not scatter.finds_near(START, 30)
    for site in sites(seed).values():
        beside = [
            any(find.entrance[3] == cell[3] for find in scatter.finds_near(np.array(cell), 30))
            for cell in site.trail
        ]
        assert sum(beside) >= len(site.trail) // 14, site.name


def test_every_kind_stands_whole_across_chunks_on_level_ground_with_no_tree_in_it():
    finds = {find.structure: find for find in scatter_of(1).finds_near(START, 200)}
    assert set(finds) == set(find_kinds())
    for kind, find in finds.items():
        turns = [kind, kind.turned, kind.turned.turned, kind.turned.turned.turned]
        (turned,) = [each for each in turns if tuple(np.add(find.box.low, each.entrance)) == find.entrance]
        assert np.allclose(find.prize, find.box.low + turned.prize)
        cells = np.moveaxis(np.indices(find.box.size), 0, -1)
        inside = apart(cells, turned.middle) <= kind.radius
        land, own = land_of(1).read(find.box), turned.blocks == OWN_GROUND
        assert (land == turned.blocks)[inside & ~own].all(), kind.key
        assert GROUND[land[inside & own]].all(), kind.key


@pytest.mark.parametrize("level", [0, 1])
def test_a_chunk_leaves_out_no_find_that_would_change_it(level):
    """So its ground and its trees agree with its neighbours'."""
    scatter = scatter_of(0)
    finds = tuple(scatter._finds_in([(-130, 130)] * 3))
    for key in product(range(-2, 2), repeat=3):
        blocks = build_chunk(scatter._recipe(finds), generator.chunk_grid(key, level))
        for placement in (*finds, *scatter.shrines.values()):
            placement.paint(tuple(16 * index << level for index in key), 1 << level, blocks)
        assert (blocks == scatter.generate(level, key)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_each_shrine_has_a_level_way_from_its_entrance_to_its_prize(seed):
    for name, shrine in scatter_of(seed).shrines.items():
        assert shrine.middle == sites(seed)[name].shrine
        x, y, z, w = shrine.entrance
        way = SOLID[
            land_of(seed).read(CellBox.between((x, y - 1, z, w), np.add(shrine.middle, (0, 2, 0, 0))))
        ]
        assert way[:, 0].all() and not way[:, 1:].any(), name


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["mesas", "summit"])
def test_the_top_of_a_far_shrine_shows_at_every_level(seed, name):
    shrine = scatter_of(seed).shrines[name]
    for level in range(3):
        column = tuple((shrine.middle[axis] >> level) % 16 for axis in GROUND_AXES)
        blocks = scatter_of(seed).generate(level, key_of(shrine.middle, level))
        assert blocks[column][shrine.box.high[1] - 1] != Block.AIR


def test_an_added_kind_appears_and_moves_no_other():
    hut, shed = (replace(find_kinds()[0], key=key) for key in ("hut", "shed"))
    before = scatter_of(1).finds_near(START, 170)
    for added in ([hut], [hut, shed]):
        after = Scatter(1, added).finds_near(START, 170)
        others = [find for find in after if find.structure is not added[-1]]
        assert described(others) == described(before) and len(after) > len(others)
        assert not any(a.box.within(b.box) for a, b in combinations(after, 2))
        before = after
