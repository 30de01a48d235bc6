"""The shrines and finds themselves: each can be won on foot, and a bad file is named."""

import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.errors import BadInputError
from game.expedition.structures import Habitat, find_kinds, parse_structure, shrine_kinds
from game.roam.movement import LEVEL, Mover
from game.roam.routes.nav_grid import SUPPORTED, TARGET, NavGrid
from game.roam.routes.pilot import steered
from game.roam.routes.search import RouteSearch, search_route
from game.space.axes import Plane
from game.storage.finds import MAX_ADDED_FINDS, added_finds, finds_folder
from game.world.blocks import SOLID, Block
from game.world.collider import WALKER
from game.world.grid import DenseGrid
from game.world.scene import Scene

TAKING_DISTANCE = 1.3
SWUM_TO = {"bubble", "waterfall"}
FINDS = {kind.key: kind for kind in find_kinds()}
ALL = FINDS | shrine_kinds()
HUT = """format = 1
name = "Hut"
size = [9, 5, 7, 7]
start = [4.5, 2.56, 0.5, 3.5]
prize = [{ at = [2.5, 2.2, 3.5, 3.5] }]
fill = [
    { from = [0, 0, 0, 0], to = [8, 0, 6, 6], block = "grass" },
    { from = [6, 1, 2, 2], to = [6, 3, 4, 4], block = "brick" },
]
"""
MARGIN = np.array([1, 0, 1, 1])


def standing(structure):
    """Its blocks with a strip of ground round them, the eye at its entrance, and its prize."""
    blocks = np.pad(structure.blocks, [(1, 1), (0, 3), (1, 1), (1, 1)])
    ground = blocks[:, : structure.entrance[1]]
    ground[[0, -1]] = ground[:, :, [0, -1]] = ground[..., [0, -1]] = Block.GRASS
    eye = structure.entrance + MARGIN + (0.5, WALKER.below + 0.01, 0.5, 0.5)
    return blocks, eye, structure.prize + MARGIN


def route(blocks, eye, prize):
    """The search knows nothing of swimming, but water allows the moves that a ladder does."""
    scene = Scene(DenseGrid(np.where(blocks == Block.CLEAR_WATER, np.uint8(Block.LADDER), blocks)))
    grid = NavGrid(np.zeros(4, int), np.array(blocks.shape), walking=True)
    list(grid.survey(scene, goals=False))
    places = np.argwhere(grid.places & SUPPORTED)
    grid.places[tuple(places[np.linalg.norm(grid.eyes(places) - prize, axis=1) < 1.1].T)] |= TARGET
    search = RouteSearch(search_route(grid, eye))
    while search.route is None:
        search.work()
    return search.route


@pytest.mark.parametrize("key", ALL)
def test_a_walker_gets_from_the_entrance_to_the_prize(key):
    blocks, eye, prize = standing(ALL[key])
    waypoints = route(blocks, eye, prize)
    assert waypoints
    scene, mover = Scene(DenseGrid(blocks)), Mover(eye, walking=True)
    for _ in range(60 * 30):
        offset = waypoints[0] - mover.eye
        wish = steered(mover, offset)
        if mover.swimming:
            wish[1] = np.clip(4 * offset[1], -1, 1)
        mover.step(scene, wish)
        if math.dist(mover.eye, prize) < TAKING_DISTANCE:
            return
        afloat = mover.swimming and not blocks[tuple(mover.eye.astype(int))] and offset[1] > 0
        if len(waypoints) > 1 and np.linalg.norm(offset * LEVEL if afloat else offset) < 0.3:
            waypoints.pop(0)
    pytest.fail(f"stuck at {mover.eye}, short of {waypoints[0]}")


@pytest.mark.parametrize("key", sorted(FINDS.keys() - SWUM_TO))
def test_a_find_cannot_be_won_in_the_slice_of_its_entrance(key):
    blocks, eye, prize = standing(FINDS[key])
    w = int(eye[3])
    assert w - 1 == FINDS[key].middle[3]
    assert not route(blocks[..., w : w + 1], eye - (0, 0, 0, w), prize - (0, 0, 0, w))


def test_every_find_has_its_words_and_every_country_has_many():
    for words in ("name", "hint", "clue", "moral"):
        assert len({getattr(kind, words) for kind in FINDS.values()} - {""}) == len(FINDS) >= 14
    assert all(sum(habitat in kind.habitats for kind in FINDS.values()) >= 8 for habitat in Habitat)


@pytest.mark.parametrize("key", shrine_kinds())
def test_a_shrine_is_open_on_all_six_sides_with_room_for_its_polytope(key):
    shrine = ALL[key]
    x, y, z, w = shrine.middle
    solid = SOLID[shrine.blocks]
    assert np.take(solid.shape, [0, 2, 3]).max() <= 11
    assert np.linalg.norm(np.argwhere(solid[:, y]) - (x, z, w), axis=1).max(initial=0) <= 7
    for way in (solid[:, :, z, w].T, solid[x, :, :, w], solid[x, :, z]):
        assert way[y - 1].all() and not way[y : y + 3].any()
    gaps = np.maximum(abs(np.argwhere(solid) + 0.5 - shrine.prize) - 0.5, 0)
    assert np.linalg.norm(gaps, axis=1).min() > 1


def test_a_quarter_turn_takes_everything_with_it():
    hut = parse_structure(
        HUT + 'body = [{ shape = "box", at = [2.5, 3, 1.5, 3], spin = "xw=90" }]', "hut", ""
    )
    turned = hut.turned
    assert turned.blocks.shape == (7, 5, 9, 7) and turned.blocks[3, 1, 6, 3] == Block.BRICK
    assert turned.entrance == (6, 1, 4, 3) and turned.prize.tolist() == [3.5, 2.2, 2.5, 3.5]
    (body,) = turned.ornaments
    assert body.at.tolist() == [5.5, 3, 2.5, 3]
    assert body.spin.tolist() == [math.pi / 2 * (plane is Plane.ZW) for plane in Plane]


def test_a_find_of_even_size_turns_round_the_same_cell():
    hut = parse_structure(HUT.replace("[9, 5, 7, 7]", "[10, 5, 8, 8]"), "hut", "")
    assert hut.radius == hut.turned.radius == hut.turned.turned.radius


def test_a_solid_becomes_the_cells_whose_centres_it_holds():
    ball = 'solid = [{ shape = "ball", size = 2, at = [4.5, 3.5, 4.5, 3.5], block = "gold" }]'
    assert (parse_structure(HUT + ball, "hut", "").blocks == Block.GOLD).sum() == 9


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[9, 5, 7, 7]", "[4000, 5, 7, 7]", r"size: the limit for a find is \[25, 32, 25, 25\]"),
        ('name = "Hut"', "", "'name' is missing"),
        ("start =", "# start =", "'start' is missing"),
        ("[4.5, 2.56, 0.5,", "[4.5, 2.56, -3,", "start: it is outside"),
        ("[4.5, 2.56, 0.5,", "[6.5, 2.56, 3.5,", "start: the walker is inside a block"),
        ('"grass"', '"air"', "start: there is no ground"),
        ("prize =", "# prize =", "exactly one, and this has 0"),
        ("[2.5, 2.2,", "[6.5, 2.2,", "prize: at: it is inside a block"),
        ("[2.5, 2.2,", "[-2.5, 2.2,", "prize: at: it is outside"),
        ("fill =", 'found_in = "wodes"\nfill =', "found_in: .*Did you mean 'woods'"),
        ("fill =", 'sign = [{ at = [1, 1, 1, 1], text = "a" }]\nfill =', "sign: a find holds only"),
        ("fill =", 'body = [{ shape = "a.off", at = [1, 3, 1, 1] }]\nfill =', "cannot use a.off"),
        ("fill =", 'solid = [{ shape = "ball", size = 50, at = [1, 1, 1, 1] }]\nfill =', "solid: in a find"),
    ],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(BadInputError, match=f"^hut.toml: .*{message}"):
        parse_structure(HUT.replace(old, new), "hut", "hut.toml")


def add(name, text, seconds):
    finds_folder().mkdir(parents=True, exist_ok=True)
    path = finds_folder() / name
    path.write_bytes(text.encode())
    os.utime(path, (seconds, seconds))


def test_the_folder_gives_the_oldest_first_and_names_each_bad_file(home):
    assert added_finds() == ([], [])
    add("shed.toml", 'found_in = ["Woods", "water"]\n' + HUT, 1)
    add("broken.toml", "name = ", 2)
    add("balloon.toml", HUT, 3)
    add("Hut.TOML", "\ufeff" + HUT.replace("\n", "\r\n"), 4)
    add("notes.txt", "", 5)
    kinds, (broken, taken) = added_finds()
    assert [kind.key for kind in kinds] == ["shed", "Hut"]
    assert [kind.habitats for kind in kinds] == [{Habitat.WOODS, Habitat.WATER}, set(Habitat)]
    assert "broken.toml" in broken and "balloon.toml" in taken and "Rename" in taken


def test_files_past_the_limit_are_named(home):
    for n in range(MAX_ADDED_FINDS + 1):
        add(f"{n}.toml", HUT, n)
    kinds, (error,) = added_finds()
    assert len(kinds) == MAX_ADDED_FINDS and f"{MAX_ADDED_FINDS}.toml: left out" in error


def test_the_menu_can_list_finds_without_numba():
    code = "import sys, game.storage.finds as f; f.find_kinds(); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_example_in_the_manual_can_be_won():
    manual = (Path(__file__).parents[2] / "docs" / "finds.md").read_text("utf-8")
    example = manual.partition("```toml")[2].partition("```")[0]
    assert route(*standing(parse_structure(example, "example", "the manual")))
    assert all(f"| {kind.name} |" in manual for kind in FINDS.values())
