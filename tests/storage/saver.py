"""Saves every kind of file but a land over and over in child processes, each of which is killed."""

import itertools
import os
import random
import signal
import sys
import time
from dataclasses import replace

import numpy as np
from PIL import Image

from game.formats.world_file import read_world
from game.roam.entities.sign import Sign
from game.space.surfaces import Surface
from game.storage.files import home, remove_drafts
from game.storage.films import write_film
from game.storage.hand_ins import read_hand_in, seal, write_hand_in
from game.storage.level_documents import LevelDocument
from game.storage.models import write_model
from game.storage.packs import Kind
from game.storage.pictures import write_picture
from game.storage.progress import Progress
from game.storage.puzzles import read_level
from game.storage.replays import PuzzleReplay, read_replay, write_replay
from game.storage.results import Result
from game.storage.runs import BestTime
from game.storage.settings import SettingsFile
from game.storage.sheets import write_sheet
from game.storage.worlds import WorldDocument, path_for, rename_world, saved_worlds
from game.world.grid import DenseGrid
from game.world.scene import Scene


def fail(message):
    raise AssertionError(message)


def save_level(path, number):
    document = LevelDocument.of_file(path)
    document.saved(replace(document.level, name=str(number)))


def save_model(path, number):
    write_model(path, Surface(number + np.eye(3), np.array([[0, 1, 2]]), np.zeros(1, int)))


def shade(number):
    return Image.new("RGB", (64, 64), (number % 2 * 255,) * 3)


def is_one_shade(path):
    with Image.open(path) as picture:
        return len(picture.convert("RGB").getcolors()) == 1


# For each file, how it is saved, and whether it is whole.
FILES = {
    "levels/mine.toml": (save_level, lambda path: read_level(path).name.isdigit()),
    "replays/run.json": (
        lambda path, number: write_replay(path, PuzzleReplay("level " * 999, "x+", hints=number)),
        lambda path: read_replay(path).moves == "x+",
    ),
    "exports/model.stl": (save_model, lambda path: path.stat().st_size == 80 + 4 + 50),
    "exports/picture.png": (lambda path, number: write_picture(path, shade(number)), is_one_shade),
    "exports/film.gif": (lambda path, number: write_film(path, [shade(number)]), is_one_shade),
    "frames/shot.png": (
        lambda path, number: write_film(path, [shade(number)] * 3),
        lambda path: all(map(is_one_shade, path.parent.glob("shot-*.png"))),
    ),
    "hand-ins/ada.json": (
        lambda path, number: write_hand_in(path, "Ada", [Result("Pack", str(number), Kind.MAZE, "")] * 9),
        lambda path: all(row.seal == seal("Ada", row) for row in read_hand_in(path).results),
    ),
    "exports/sheet.csv": (
        lambda path, number: write_sheet(path, ["n"], [[number]] * 999),
        lambda path: len(path.read_text().split()) == 1000,
    ),
}


def save(number):
    name = list(FILES)[number % len(FILES)]
    FILES[name][0](home() / name, number)
    SettingsFile(home() / "settings.toml", fail).change("fov", 60 + number % 60)
    Progress(home() / "progress.sqlite", fail).put("best", BestTime(number, number))
    signs = (Sign(at=np.ones(4), text=str(number % 20)),)
    WorldDocument().save(
        Scene(DenseGrid(np.full((9, 9, 9, 9), number % 20, np.uint8)), entities=signs), "mine"
    )
    if not (renamed := [saved for saved in saved_worlds() if saved.name != "mine"]):
        WorldDocument().save(Scene(DenseGrid(np.ones((3, 3, 3, 3), np.uint8)), hint="Kept"), "renamed")
    for saved in renamed:
        rename_world(saved, f"renamed {number}")


def check():
    """Returns what was last saved whole."""
    for name, (_, is_whole) in FILES.items():
        assert is_whole(home() / name), name
    drafts = [path.parent for path in home().rglob(".*.draft")]
    assert len(drafts) == len(set(drafts)), "half-written files are piling up"
    settings = SettingsFile(home() / "settings.toml", fail)
    assert "key_hints" in settings.path.read_text()
    best = Progress(home() / "progress.sqlite", fail).get("best", BestTime)
    world = read_world(path_for("mine"))
    assert best.seconds == best.rooms and len(np.unique(world.blocks.array)) == 1
    assert world.entities[0].text == str(world.blocks.array.item(0))
    (renamed,) = [saved for saved in saved_worlds() if saved.name != "mine"]
    assert read_world(renamed.path).hint == "Kept"
    # The three are saved in turn, so each is at the same number as the next, or one ahead.
    assert (settings.values.fov - best.rooms) % 60 in (0, 1) and (
        best.rooms - world.blocks.array.item(0)
    ) % 20 in (
        0,
        1,
    )
    return best.rooms


if __name__ == "__main__":
    rng, last = random.Random(0), 0
    for name, (write, _) in FILES.items():
        write(home() / name, 0)
    for _ in range(int(sys.argv[1])):
        started = time.perf_counter()
        save(last)
        round_seconds = time.perf_counter() - started
        if not (child := os.fork()):
            remove_drafts.cache_clear()  # as in a game that has just started
            for number in itertools.count(last + 1):
                save(number)
        time.sleep(rng.uniform(0, 3 * round_seconds))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        last = check()
    print(last)
