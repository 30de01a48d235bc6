"""Every seed has its first view, its six regions and its summit, and they can be walked to."""

from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import ndimage

from game.land import generator
from game.land.generator import country_at, read_box, sites, start_pose
from game.land.terrain.countries import Country
from game.land.terrain.grid import SEA_LEVEL
from game.space.frames import FORWARD, RIGHT, tilt
from game.world.blocks import GLOWS, SOLID, Block
from game.world.collider import WALKER
from game.world.stamps import CellBox

SEEDS = [0, 1, 10**30]
GROUND_AXES = [0, 2, 3]
LEAVES = [Block.LEAVES, Block.BLOSSOM, Block.BIRCH_LEAVES, Block.AUTUMN_LEAVES, Block.RED_LEAVES]

STRIDES = np.zeros((3, 3, 3, 3), bool)  # one cell along an axis of the ground, and at most one up or down
STRIDES[::2, :, 1, 1] = STRIDES[1, :, ::2, 1] = STRIDES[1, :, 1, ::2] = True


@pytest.fixture(autouse=True)
def keep_chunks(monkeypatch):
    monkeypatch.setattr(generator, "generate", lru_cache(64)(generator.generate))


def box_round(cells, margin):
    return CellBox.covering(np.min(cells, axis=0) - margin, np.max(cells, axis=0) + margin + 1)


def footholds(seed, box):
    """The cells with ground under them, and dry air enough to jump in."""
    blocks = read_box(seed, box)
    clear = blocks == Block.AIR
    found = np.zeros(box.size, bool)
    found[:, 1:-2] = SOLID[blocks[:, :-3]] & clear[:, 1:-2] & clear[:, 2:-1] & clear[:, 3:]
    return found


def first_break(seed, way):
    """The first cell of a way from which no walk in steps of one comes within two cells of the next."""
    box = box_round(way[:1], 4)
    reached = {
        tuple(cell) for cell in np.argwhere(footholds(seed, box)) + box.low if abs(cell - way[0]).max() < 2
    }
    for here, there in pairwise(way):
        box = box_round([here, there], np.array([5, 8, 5, 5]))
        patches, _ = ndimage.label(footholds(seed, box), STRIDES)
        entered = [patches[tuple(np.subtract(cell, box.low))] for cell in reached]
        cells = np.argwhere(np.isin(patches, entered) & (patches > 0)) + box.low
        reached = set(map(tuple, cells[abs(cells - there).max(axis=1) <= 2]))
        if not reached:
            return here
    return None


def column(seed, cell):
    x, _, z, w = map(int, np.floor(cell))
    return read_box(seed, CellBox((x, 0, z, w), (1, 128, 1, 1))).ravel()


def top(seed, cell):
    """The y of the top face of whatever is highest there, and its block."""
    blocks = column(seed, cell)
    y = np.flatnonzero(blocks)[-1]
    return y + 1, blocks[y]


@pytest.mark.parametrize("seed", range(12))
def test_the_regions_lie_round_the_meadow_in_their_own_countries(seed):
    found = sites(seed)
    countries = {name: country_at(seed, *np.take(site.place, GROUND_AXES)) for name, site in found.items()}
    assert countries["meadow"] is countries["pasture"] is Country.MEADOW
    assert countries["old_forest"] is Country.PINE_FOREST
    assert countries["mesas"] is Country.MESAS
    assert countries["summit"] is Country.MOUNTAINS
    assert country_at(seed, *np.take(found["river"].course[-1], GROUND_AXES)) is Country.RIVER
    start = found.pop("meadow").place
    offsets = [np.subtract(site.place, start)[GROUND_AXES] for site in found.values()]
    assert len(offsets) == 6 and all(150 <= np.linalg.norm(offset) <= 400 for offset in offsets)
    for a, b in combinations(offsets, 2):
        assert a @ b / np.linalg.norm(a) / np.linalg.norm(b) < np.cos(np.radians(40))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_site_can_be_walked_to_and_its_course_followed(seed):
    found = sites(seed)
    start = found["meadow"].place
    for name, site in found.items():
        course = () if name == "river" else (*site.course[:: 1 if name == "meadow" else 3], site.shrine)
        assert first_break(seed, (start, *site.trail, site.place, *course)) is None, name


def test_no_tree_stands_on_a_trail():
    for cell in sites(5521)["river"].trail:
        wood = np.isin(read_box(5521, box_round([cell], 1)), [Block.WOOD, Block.PINE_WOOD, Block.BIRCH_WOOD])
        assert not wood[:, 1:].all(axis=1).any(), cell


@pytest.mark.parametrize("seed", [*SEEDS, *range(2, 30)])
def test_the_start_is_dry_with_an_open_slide_along_w(seed):
    eye, frame = start_pose(seed)
    assert tilt(frame) == 0 and np.allclose(frame.T @ frame, np.eye(4)) and np.linalg.det(frame) > 0
    for w in range(-8, 9):
        height, block = top(seed, np.add(eye, (0, 0, 0, w)))
        assert SOLID[block] and eye[1] - WALKER.below - height == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_first_view_has_water_trees_and_the_summit(seed):
    eye, frame = pose = start_pose(seed)
    seen = {
        top(seed, eye + ahead * (frame[:, FORWARD] + side * frame[:, RIGHT]))[1]
        for ahead in range(10, 120, 4)
        for side in np.linspace(-0.9, 0.9, 13)
    }
    assert Block.CLEAR_WATER in seen and seen & set(LEAVES)
    peak = np.add(sites(seed)["summit"].shrine, (0.5, 4.5, 0.5, 0.5))
    right, up, forward, ana = pose.to_view(peak)
    assert ana == 0 and abs(right) < 0.2 * forward and 0.3 < up / forward < 9 / 16
    for share in np.linspace(0, 0.95, 100):
        point = eye + (peak - eye) * share
        assert column(seed, point)[int(point[1])] == Block.AIR


@pytest.mark.parametrize("seed", SEEDS)
def test_the_river_is_a_line_of_water_that_climbs_through_the_slices(seed):
    course = np.array(sites(seed)["river"].course)
    assert course[0, 1] == SEA_LEVEL and course[-1, 1] >= SEA_LEVEL + 10 and np.ptp(course[:, 3]) > 60
    assert set(np.diff(course[:, 1])) == {0, 1}
    for here, there in pairwise(course):
        box = box_round([here, there], 3)
        waters, _ = ndimage.label(read_box(seed, box) == Block.CLEAR_WATER)
        a, b = (waters[tuple(cell - box.low - (0, 1, 0, 0))] for cell in (here, there))
        assert a == b != 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_pasture_is_flat_open_grass(seed):
    blocks = read_box(seed, box_round(sites(seed)["pasture"].course, np.array([15, 12, 15, 15])))
    assert not blocks[:, 12:].any()
    assert np.isin(blocks[:, 11], [Block.GRASS, Block.MEADOW_GRASS, Block.CLAY]).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_giant_tree_is_climbed_through_w(seed):
    course = np.array(sites(seed)["old_forest"].course)
    assert np.ptp(course[:, 1]) > 50 and np.ptp(course[:, 3]) >= 20
    assert column(seed, course[-1])[course[-1, 1] - 1] == Block.WOOD


@pytest.mark.parametrize("seed", SEEDS)
def test_mesas_that_are_joined_stand_apart_in_the_slice_of_the_start(seed):
    course = sites(seed)["mesas"].course
    box = box_round([course[0], course[-1]], np.array([60, 0, 60, 0]))
    tops, _ = ndimage.label(SOLID[read_box(seed, box._replace(low=np.subtract(box.low, (0, 1, 0, 0))))])
    first, last = (tops[tuple(np.subtract(cell, box.low))] for cell in (course[0], course[-1]))
    assert first and last and first != last
    assert len({cell[1] for cell in course}) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_caves_lead_from_an_open_mouth_to_a_lit_chamber_deep_down(seed):
    course = sites(seed)["caves"].course
    assert top(seed, course[0])[0] == course[0][1]
    assert all(top(seed, cell)[0] > cell[1] + 8 for cell in course[20:])
    assert course[-1][1] < SEA_LEVEL - 10
    assert GLOWS[read_box(seed, box_round(course[-1:], 14))].sum() >= 6
