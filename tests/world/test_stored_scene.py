"""What a world file holds beyond the first release's, and when it is format 2."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.errors import BadInputError
from game.roam.building.fittings import chamber_of
from game.storage.scenes import read_as_world, read_chamber, toy_box
from game.world.blocks import Block
from game.world.shapes import Sphere
from game.world.sky import SKIES
from game.world.world import World
from game.world.world_file import decode_world, encode_world, read_world

ROOT = Path(__file__).parents[2]
SCENES = [*toy_box()[:2], *sorted((ROOT / "assets/levels/chambers").glob("*.toml"))]
PLAIN = World(np.full((2, 2, 2, 2), Block.BLUE_LAMP, np.uint8), name="Old", walk=True)


def stored(world):
    return np.load(io.BytesIO(encode_world(world)))


@pytest.mark.parametrize(
    "change",
    [
        {"blocks": PLAIN.blocks + 1},
        {"shapes": (Sphere(np.ones(4), 1, Block.BRICK),)},
        {"sky": SKIES[1]},
        {"fittings": {"hint": 'Say "界" \\ {ANA}\n[[x]]'}},
    ],
)
def test_only_what_the_first_release_cannot_hold_makes_format_2(change):
    world = replace(PLAIN, **change)
    assert (stored(PLAIN)["format"], stored(world)["format"]) == (1, 2)
    back = decode_world(io.BytesIO(encode_world(world)), "w")
    assert (back.sky, back.fittings, back.warnings) == (world.sky, world.fittings, ())


def test_the_first_releases_worlds_are_written_back_as_they_were():
    paths = list((ROOT / "tests/released/home").rglob("*.npz"))
    assert paths
    for path in paths:
        with np.load(path) as old:
            new = stored(read_world(path))
            assert set(new) == set(old) and all(np.allclose(new[k], old[k]) for k in old if k != "name")


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_a_scene_saved_as_a_world_keeps_its_signs_hint_parts_and_names(path):
    def summary(chamber):
        scene = chamber.scene
        signs = [(sign.text, *sign.at) for sign in scene.signs]
        parts = [(type(part), part.name, *part.at) for part in chamber.parts]
        names, steps = [body.name for body in scene.bodies], [step.text for step in chamber.solution]
        return scene.hint, scene.world.sky, signs, parts, names, chamber.moves, steps

    saved = decode_world(io.BytesIO(encode_world(read_as_world(path))), "w")
    assert summary(chamber_of(saved)) == summary(read_chamber(path))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("hint = ", "not valid TOML"),
        ("hint = “Go”", "quotation mark"),
        ('sky = "nite"', "night"),
        ('body_names = ["a"]', "each of the 0 bodies"),
        ('hnit = "x"', "Did you mean 'hint'"),
        ("[[sign]]\nat = [1, 1, 1, 1]", "'text' is missing"),
        (7, "one string"),
    ],
)
def test_a_mistake_in_the_scene_is_named(text, told):
    np.savez(data := io.BytesIO(), format=2, blocks=PLAIN.blocks, scene=text)
    with pytest.raises(BadInputError, match=told):
        chamber_of(decode_world(data, "w"))
