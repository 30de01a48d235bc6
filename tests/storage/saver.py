"""Saves settings, progress and a world over and over in child processes, each of which is killed."""

import itertools
import os
import random
import signal
import sys
import time

import numpy as np

from game.formats.world_file import read_world
from game.roam.entities.sign import Sign
from game.storage.files import home
from game.storage.progress import Progress
from game.storage.runs import BestTime
from game.storage.settings import SettingsFile
from game.storage.worlds import WorldDocument, path_for, rename_world, saved_worlds
from game.world.grid import DenseGrid
from game.world.scene import Scene


def fail(message):
    raise AssertionError(message)


def save(number):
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
