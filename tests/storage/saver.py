"""Saves settings, progress and a world over and over in child processes, each of which is killed."""

import itertools
import os
import random
import signal
import sys
import time

import numpy as np

from game.storage.files import home
from game.storage.progress import Progress
from game.storage.runs import Best
from game.storage.settings import SettingsFile
from game.storage.worlds import Document, path_for, rename_world, saved_worlds
from game.world.world import World
from game.world.world_file import read_world


def fail(message):
    raise AssertionError(message)


def save(number):
    SettingsFile(home() / "settings.toml", fail).change("fov", 60 + number % 60)
    Progress(home() / "progress.sqlite", fail).put("best", Best(number, number))
    fittings = {"sign": [{"at": [1, 1, 1, 1], "text": str(number % 20)}]}
    Document().save(World(np.full((9, 9, 9, 9), number % 20, np.uint8), fittings=fittings), "mine")
    if not (renamed := [saved for saved in saved_worlds() if saved.name != "mine"]):
        Document().save(World(np.ones((3, 3, 3, 3), np.uint8), fittings={"hint": "Kept"}), "renamed")
    for saved in renamed:
        rename_world(saved, f"renamed {number}")


def check():
    """Returns what was last saved whole."""
    settings = SettingsFile(home() / "settings.toml", fail)
    assert "key_hints" in settings.path.read_text()
    best = Progress(home() / "progress.sqlite", fail).get("best", Best)
    world = read_world(path_for("mine"))
    assert best.seconds == best.rooms and len(np.unique(world.blocks)) == 1
    assert world.fittings["sign"][0]["text"] == str(world.blocks.item(0))
    (renamed,) = [saved for saved in saved_worlds() if saved.name != "mine"]
    assert read_world(renamed.path).fittings == {"hint": "Kept"}
    # The three are saved in turn, so each is at the same number as the next, or one ahead.
    assert (settings.values.fov - best.rooms) % 60 in (0, 1) and (best.rooms - world.blocks.item(0)) % 20 in (
        0,
        1,
    )
    return best.rooms


if __name__ == "__main__":
    rng, last = random.Random(0), 0
    for _ in range(int(sys.argv[1])):
        started = time.perf_counter()
        save(last)
        round_seconds = time.perf_counter() - started
        if not (child := os.fork()):
            for number in itertools.count(last + 1):
                save(number)
        time.sleep(rng.uniform(0, 3 * round_seconds))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        last = check()
    print(last)
