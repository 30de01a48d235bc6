"""Feeds damaged files to the game's readers. Each must give a clear error, or something that can be played.

For a long run: python -m tests.fuzz 2000. Names from `TARGETS` after the number keep it to those.
"""

import io
import json
import random
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
import zlib
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
import tomlkit

from game.creatures.herd import new_flock, step_flock
from game.creatures.posing import pose
from game.engine import synth
from game.errors import BadInputError
from game.expedition.autoplay import REACH
from game.expedition.journey import Journey
from game.expedition.land import expedition_land
from game.expedition.placement import place_find
from game.expedition.run import ExpeditionRun
from game.formats import land_file
from game.formats.world_file import decode_world, encode_world
from game.land.generator import VERSION
from game.puzzle import codes
from game.puzzle.level import parse_level, write_level
from game.roam.checking import check_moves
from game.roam.command import Command, OneShot
from game.roam.run import Run
from game.storage.creatures import read_species
from game.storage.finds import read_find
from game.storage.packs import campaign
from game.storage.puzzles import read_level
from game.storage.scenes import read_scene
from game.world.maze import make_maze
from game.world.references import check_references
from modes.roam.looks.table import drawables_of
from tests import winning
from tests.creatures.field import MIDDLE, Field, lawn
from tests.modes.roaming import SMALL
from tests.mutation import damaged_bytes, damaged_value

ASSETS = Path(__file__).parents[1] / "assets"
SLOW_SECONDS = 5


def creature(rng, folder):
    species = read_species(_damaged_toml("land/creatures/*.toml", rng, folder))
    field = Field(lawn())
    if species.call:
        synth.call(species.call)
    if flock := new_flock(species, field.ground, MIDDLE, 1, 0, species.flock):
        for field.tick in range(120):
            step_flock(flock, species, field.senses(MIDDLE))
        assert np.isfinite(pose(species, flock.members, field.tick, np.ones(len(flock.members))).ends).all()


def find(rng, folder):
    place_find(read_find(_damaged_toml("land/finds/*.toml", rng, folder)), (0, 40, 0, 0), rng.randrange(4))


def scene(rng, folder):
    kind = rng.choice(["scenes/*.toml", "levels/chambers/*.toml"])
    read = read_scene(_damaged_toml(kind, rng, folder))
    check_references(read)
    decode_world(io.BytesIO(encode_world(read)), "saved")
    _play(Run(read))


def level(rng, folder):
    _write_and_share(read_level(_damaged_toml("levels/[0-9]*/*.toml", rng, folder)))


def code(rng, folder):
    """Half are damaged under their checksum, as another program might write them."""
    text = codes.write_code(rng.choice(rng.choice(campaign()).levels))
    if rng.random() < 0.5:
        text = damaged_bytes(text.encode(), rng).decode(errors="replace")
    else:
        prefix, _, letters = text.partition("-")
        packed = zlib.compress(_damaged_msgpack(codes._unpacked(letters), rng), 1, codes.RAW_DEFLATE)
        text = f"{prefix}-{codes._base32(codes._crc(packed) + packed)}"
    _write_and_share(codes.parse_code(text))


def moves(rng, folder):
    format, ticks, segments = msgspec.msgpack.decode(_maze_win().moves)
    if rng.random() < 0.8:
        segments[0] = zlib.compress(_damaged_msgpack(zlib.decompress(segments[0]), rng))
        data = msgspec.msgpack.encode([format, ticks, segments])
    else:
        data = _damaged_msgpack(_maze_win().moves, rng)
    if reason := check_moves(make_maze(SMALL), data).reason:
        raise BadInputError(reason)


def land(rng, folder):
    """An expedition's save: damaged as a disk would, or in one fact under its checksum."""
    world, data = _expedition()
    path = folder / "mine.land"
    path.write_bytes(data)
    if rng.random() < 0.3:
        path.write_bytes(damaged_bytes(data, rng).ljust(rng.choice([0, len(data)]), b"\0"))
    else:
        with land_file.connect(path) as database:
            name = rng.choice(["heading", "visit", "tiles", *["journey"] * 6])
            land_file._put(database, name, _damaged_json(land_file._get(database, name), rng))
    save = land_file.read_land(path)
    _play(ExpeditionRun(world, land_file.read_journey(path, Journey), save.visit.player))


def _damaged_toml(pattern, rng, folder):
    text = rng.choice(sorted(ASSETS.glob(pattern))).read_text("utf-8")
    path = folder / "mine.toml"
    if rng.random() < 0.15:
        path.write_bytes(damaged_bytes(text.encode(), rng))
    else:
        table = damaged_value(tomllib.loads(text), rng)
        path.write_text("".join(f"{json.dumps(key)} = {_inline(table[key])}\n" for key in table), "utf-8")
    return path


def _inline(value):
    match value:
        case dict():
            return "{" + ", ".join(f"{json.dumps(key)} = {_inline(value[key])}" for key in value) + "}"
        case list():
            return "[" + ", ".join(map(_inline, value)) + "]"
    return tomlkit.item(value).as_string()


def _damaged_json(data, rng):
    if rng.random() < 0.1:
        return damaged_bytes(data, rng)
    return json.dumps(damaged_value(json.loads(data), rng)).encode()


def _damaged_msgpack(data, rng):
    try:
        return msgspec.msgpack.encode(damaged_value(msgspec.msgpack.decode(data), rng))
    except OverflowError:
        return damaged_bytes(data, rng)


def _write_and_share(level):
    assert codes.parse_code(codes.write_code(level)).stage == level.stage
    assert parse_level(write_level(level), "written", finished=False).stage == level.stage


def _play(run, ticks=35):
    run.do(OneShot.HINT)
    for _ in range(ticks):
        run.step(Command((0, 0, 1, 0.3)))
    drawables_of(run.entities)
    assert np.isfinite(run.pose.eye).all()


@cache
def _maze_win():
    return winning.maze_win(SMALL)


@cache
def _expedition():
    """A land that is loaded round its start, and a save from a few seconds' play in it."""
    world = expedition_land(1, reach=REACH)
    with closing(world.land.grid.streamer) as streamer:
        streamer.load(world.land.scene.start)
    run = ExpeditionRun(world, Journey())
    run.do(OneShot.MARKER)
    _play(run, 90)
    stance = land_file.Stance.of(run.player.body_pose, walking=True)
    save = land_file.LandSave(land_file.Heading("Mine", 1, VERSION, True), land_file.Visit(stance, stance, 9))
    return world, land_file.encode_land(replace(save, journey=msgspec.json.encode(run.remembered())))


TARGETS = [creature, find, scene, level, code, moves, land]


def try_case(target, seed, folder):
    """Whether the damaged file was accepted. Any error but a clear one is raised."""
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            target(random.Random(seed), folder)
    except BadInputError:
        return False
    return True


def main(cases, names):
    for target in (each for each in TARGETS if each.__name__ in names or not names):
        outcomes = Counter()
        for seed in range(cases):
            began = time.process_time()
            with tempfile.TemporaryDirectory() as folder:
                try:
                    outcome = "accepted" if try_case(target, seed, Path(folder)) else "refused"
                except Exception as error:
                    frame = traceback.extract_tb(error.__traceback__)[-1]
                    outcome = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
                    if outcome not in outcomes:
                        print(f"{target.__name__}, seed {seed}: {outcome}: {error!s:.200}", flush=True)
            outcomes[outcome] += 1
            if (seconds := time.process_time() - began) > SLOW_SECONDS:
                print(f"{target.__name__}, seed {seed}: {seconds:.0f} s", flush=True)
        print(f"{target.__name__}: {dict(outcomes)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
