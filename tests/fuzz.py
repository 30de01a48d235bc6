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
import zipfile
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
from game.formats.scene_camera import read_camera
from game.formats.world_file import decode_world, encode_world
from game.land.generator import VERSION
from game.puzzle import codes
from game.puzzle.level import parse_level, write_level
from game.roam.checking import check_moves
from game.roam.command import Command, OneShot
from game.roam.log import pose_along
from game.roam.mazes.race import COUNTDOWN_SECONDS, Race
from game.roam.routes.guide import Guide
from game.roam.run import Run
from game.roam.timeline_player import TimelinePlayer
from game.space.frames import Pose
from game.storage.collecting import collect, write_class_sheet
from game.storage.creatures import read_species
from game.storage.finds import read_find
from game.storage.hand_ins import read_hand_in, write_hand_in
from game.storage.maze_files import read_maze_heading
from game.storage.packs import campaign
from game.storage.puzzles import read_level
from game.storage.replay_mazes import recipe_of
from game.storage.replays import ChamberReplay, PuzzleReplay, read_replay, replay_scene
from game.storage.scenes import read_any_scene, read_scene
from game.ui.replay_captions import caption_of
from game.world.film_camera import Shot
from game.world.maze import make_maze
from game.world.references import check_references
from modes.camera_path import CameraPath
from modes.roam.looks.table import drawables_of
from tests import winning
from tests.creatures.field import MIDDLE, Field, lawn
from tests.modes.roaming import SMALL
from tests.mutation import damaged_bytes, damaged_value

ASSETS = Path(__file__).parents[1] / "assets"
SAMPLES = Path(__file__).parent / "storage" / "formats"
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
        packed = zlib.compress(_damaged_msgpack(codes._unpacked(letters)[0], rng), 1, codes.RAW_DEFLATE)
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


def hand_in(rng, folder):
    """Sealed again, so that its moves are played."""
    path = folder / "ada.json"
    path.write_bytes(_damaged_json((SAMPLES / "hand-in-1.json").read_bytes(), rng))
    read = read_hand_in(path)
    write_hand_in(path, read.player, read.results)
    rows = collect(folder, None).rows
    write_class_sheet(folder / "class.csv", rows)
    unexplained = [row.note for row in rows if row.note.startswith("It cannot be played")]
    assert not unexplained, unexplained


def replay(rng, folder):
    path = folder / "run.json"
    path.write_bytes(_damaged_json(rng.choice(sorted(SAMPLES.glob("*replay*.json"))).read_bytes(), rng))
    read = read_replay(path)
    caption_of(read, path)
    if isinstance(read, PuzzleReplay):
        return
    world = replay_scene(read, "replay")
    positions = np.linspace(0, len(read.path), 30).tolist()
    if isinstance(read, ChamberReplay):
        player = TimelinePlayer(world, read.path, read.timeline)
        for position in positions:
            drawables_of(player.moment(position).entities)
        return
    recipe_of(read, path, world)
    guide = Guide(world, read.finds)
    race = Race(run := Run(world), "Ada", read.path, read.rate, read.length)
    race.advance(COUNTDOWN_SECONDS)
    _play(run)
    for position in positions:
        eye, frame = pose_along(read.path, position)
        assert np.allclose(frame.T @ frame, np.eye(4), atol=0.1)
        drawables_of(guide.hall_entities(eye, position))


def maze_file(rng, folder):
    """Damaged as a download may be, or in one array."""
    path = folder / "maze.npz"
    data = min(ASSETS.glob("levels/lesson/*.npz")).read_bytes()
    if rng.random() < 0.3:
        path.write_bytes(damaged_bytes(data, rng))
    else:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(path, "w") as new:
            victim = rng.choice(old.namelist())
            for name in old.namelist():
                member = old.read(name)
                if name == victim:
                    member = damaged_bytes(member, rng).ljust(len(member), b"\0")
                new.writestr(name, member)
    read_maze_heading(path)
    _play(Run(read_any_scene(path)))


def camera(rng, folder):
    table = tomllib.loads((ASSETS / "films" / "tumbling-tesseract.toml").read_text("utf-8"))["camera"]
    if fixed := rng.random() < 0.5:
        keys = [{"seconds": 1, "at": [1, 2, 3, 4], "hour": 20}, {"seconds": 3, "at": [4, 3, 2, 1], "fov": 50}]
        table = {"ease": False, "facing": "zw=10,xz=5", "key": keys}
    path = CameraPath(read_camera(damaged_value(table, rng)))
    times = np.linspace(0, 9, 40)
    default = Shot(Pose(np.zeros(4), np.eye(4)), 90, 10)
    falling = np.outer(times**2, (0, -1, 0, 1))
    for shot in path.shots(times, default) if fixed else path.shots_following(times, default, falling, 1):
        assert np.isfinite(np.vstack(shot.pose)).all() and 0 < shot.fov < 180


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


TARGETS = [creature, find, scene, level, code, moves, land, hand_in, replay, maze_file, camera]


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
