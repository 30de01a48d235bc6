"""Damage to what format 2 adds gives a world that plays, or an error that names the key."""

import io
import re
import tomllib
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest
import tomlkit

from game.errors import BadInputError
from game.formats.world_file import decode_world, encode_world
from game.roam.command import Command, OneShot
from game.roam.context import placed_entities
from game.roam.mazes.ladder import LADDER
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.storage.scenes import read_any_scene, toy_box
from game.world.maze import make_maze
from game.world.references import check_references
from modes.roam.looks.table import drawables_of

CHAMBERS = sorted((Path(__file__).parents[2] / "assets/levels/chambers").glob("*.toml"))
NUMBERS = [-1, 0, 0.5, 3, 7, 99, 1e-300, 1e6, -1e6, np.nan, np.inf]
VALUES = ["", "x", -1, 0, 1e300, np.nan, True, [], [[]], ["x"], [0, 0, 0, 0], [{}], {}, {"at": 1}]
ROUNDS = 60


@contextmanager
def clear_errors():
    try:
        yield
    except BadInputError as error:
        assert re.search(
            r"'\w+'|bodies|^\[\[\w+]]|^(needs|until|idea):|^'.*': no", str(error)
        ) and "not a whole world" not in str(error)


def arrays_of(world):
    return dict(np.load(io.BytesIO(encode_world(world))))


def opened(arrays):
    np.savez(data := io.BytesIO(), **arrays)
    return decode_world(data, "w")


def damaged(arrays, keys, rng):
    key = rng.choice(keys)
    array = arrays[key].astype(float)
    if rng.random() < 0.15 and array.ndim:
        return arrays | {key: (array[1:], array[:0], array.T, array.repeat(2, 0))[rng.integers(4)]}
    array.flat[rng.integers(array.size)] = rng.choice(NUMBERS)
    return arrays | {key: array}


def test_damaged_halls():
    arrays, rng = arrays_of(make_maze(LADDER[2])), np.random.default_rng(0)
    for _ in range(ROUNDS):
        with clear_errors():
            run = Run(opened(damaged(arrays, ["halls", "locks", "keys", "gems"], rng)))
            run.step(Command(one_shots=(OneShot.HINT, OneShot.AUTOPILOT)))
            drawables_of(Observer(run).snapshot().entities)


def test_damaged_bodies():
    arrays, rng = arrays_of(read_any_scene(toy_box()[0])), np.random.default_rng(0)
    for _ in range(ROUNDS):
        with clear_errors():
            world = opened(damaged(arrays, ["bodies", "parts", "gravity", "drag"], rng))
            assert all(0 < body.mass < np.inf for body in world.bodies)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.mark.parametrize("path", CHAMBERS[::4], ids=lambda path: path.stem)
def test_damaged_scene_text(path):
    arrays, rng = arrays_of(read_any_scene(path)), np.random.default_rng(0)
    whole = tomllib.loads(str(arrays["scene"]))
    arrays = {key: arrays[key] for key in arrays.keys() - {"spheres", "boxes"}}  # slow to read
    for _ in range(ROUNDS):
        found = list(places(table := deepcopy(whole)))
        holder, key = found[rng.integers(len(found))]
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = VALUES[rng.integers(len(VALUES))]
        for use in (check_references, placed_entities):
            with clear_errors():
                use(opened(arrays | {"scene": tomlkit.dumps(table)}))
