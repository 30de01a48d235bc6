"""What a world file holds besides blocks and shapes."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.errors import BadInputError
from game.formats.scene_file import parse_scene
from game.formats.world_file import decode_world, encode_world, read_world
from game.storage.scenes import read_scene, toy_box
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.sky import SKIES

ROOT = Path(__file__).parents[2]
SCENES = [*toy_box()[:2], *sorted((ROOT / "assets/levels/chambers").glob("*.toml"))]
PLAIN = Scene(DenseGrid(np.full((2, 2, 2, 2), Block.BLUE_LAMP, np.uint8)), name="Old", walk=True)


def stored(world):
    return np.load(io.BytesIO(encode_world(world)))


def reopened(scene):
    return decode_world(io.BytesIO(encode_world(scene)), "w")


@pytest.mark.parametrize(
    "change", [{"sky": SKIES[1]}, {"hint": 'Say "界" \\ {ANA} [[x]]'}, {"moves": frozenset()}]
)
def test_the_scenes_own_keys_are_kept(change):
    back = reopened(replace(PLAIN, **change))
    assert {key: getattr(back, key) for key in change} == change and back.warnings == ()


def test_the_first_releases_worlds_are_written_back_whole():
    paths = list((ROOT / "tests/released/home").rglob("*.npz"))
    assert paths
    for path in paths:
        with np.load(path) as old:
            new = stored(read_world(path))
            assert new["name"] == old["name"] and new["format"] == 2
            assert all(np.allclose(new[key], old[key]) for key in old.keys() - {"name", "format"})


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_a_scene_saved_as_a_world_keeps_every_key_of_its_signs_and_parts(path):
    scene = read_scene(path)
    saved = reopened(scene)
    for key in ("hint", "sky", "sound", "act", "moves", "walkthrough"):
        assert getattr(saved, key) == getattr(scene, key)
    assert [body.name for body in saved.bodies] == [body.name for body in scene.bodies]
    for one, other in zip(scene.entities, saved.entities, strict=True):
        assert type(one) is type(other)
        for key in one.KEYS:
            value = getattr(one, key)
            assert getattr(other, key) == (
                pytest.approx(value, abs=1e-9) if isinstance(value, np.ndarray) else value
            )


@pytest.mark.parametrize(
    "body",
    [
        'at = [8, -500, 8, 8], fixed = true, part = [{ shape = "box", size = 1000 }, '
        '{ shape = "box", size = 100 }]',
        'at = [-10000, 10000, 8, 8], shape = "5-cell", size = 0.02',
        'at = [8, 8, 8, 8], shape = "box", size = 32, mass = 1e-6, friction = 100, bounce = 1',
        'at = [8, 8, 8, 8], shape = "ball", velocity = [200, 0, 0, 0], spin = "xw=7200"',
        'at = [0, 0, 0, 0], part = [{ shape = "box", at = [10000, 0, 0, 0] }, '
        '{ shape = "ball", size = 0.02, at = [-10000, 0, 0, 0] }]',
    ],
)
def test_any_body_that_a_scene_may_hold_is_saved_and_opened(body):
    scene = parse_scene(f"format = 1\nsize = 4\nbody = [{{ {body} }}]", "s", None)
    assert reopened(scene).bodies[0].mass == pytest.approx(scene.bodies[0].mass)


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
    np.savez(data := io.BytesIO(), format=2, blocks=PLAIN.blocks.array, scene=text)
    with pytest.raises(BadInputError, match=told):
        decode_world(data, "w")
