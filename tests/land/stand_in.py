"""A cheap land of short reach. It repeats every 64 cells, so it is the same at the origin and far out."""

import threading

import numpy as np

from game.land.grid import LandGrid
from game.land.scene import Land
from game.roam.command import Command
from game.roam.run import Run
from game.world.blocks import Block
from game.world.collider import SKIN, WALKER
from game.world.scene import Scene
from game.world.stamps import CellBox, Stamp, filled

GROUND = 20  # the top face of the plain
REACH = (20.0, 40.0, 80.0)
FAR = 999_999_488  # a multiple of 1024
PLACES = (0, FAR, -FAR)


def heights(x, z, w):
    """A plain, with a step up wherever x is from 24 to 39 of its 64, and pillars where z is 40 or more."""
    return (
        GROUND + (np.abs(x % 64 - 31.5) < 8) + (z % 64 >= 40) * ((x + 3 * z + 5 * w) % 16 == 0) * (1 + w % 8)
    )


def generate(level, key):
    x, z, w = np.ix_(*((16 * index + np.arange(16) << level) + (1 << level) // 2 for index in key))
    return (np.arange(128, dtype=np.int8) < heights(x, z, w).astype(np.int8)[..., None]) * np.uint8(
        Block.STONE
    )


def generated(box):
    x, y, z, w = np.ix_(*map(np.arange, box.low, box.high))
    return ((y >= 0) & (y < heights(x, z, w))) * np.uint8(Block.STONE)


class Starved:
    """A generator whose worker threads can be held up."""

    def __init__(self):
        self.fed = threading.Event()
        self.fed.set()

    def __call__(self, level, key):
        if threading.current_thread() is not threading.main_thread():
            self.fed.wait()
        return generate(level, key)


def eye_at(place):
    return np.array([place + 8.5, GROUND + WALKER.below + SKIN, place + 8.5, place + 8.5])


def make_land(place=0, edits=None, source=generate, reach=REACH):
    grid = LandGrid(source, edits, reach)
    return Land(Scene(grid, eye_at(place), walk=True, name="Land", hour=9.0), grid)


def loaded_run(place=0, **options):
    land = make_land(place, **options)
    land.grid.streamer.load(land.scene.start)
    return Run(land.scene, building=True)


def box_at(place, low, size):
    return CellBox((place + low[0], low[1], place + low[2], place + low[3]), size)


def stamp(place, low, size, block):
    return Stamp(box_at(place, low, size).low, filled(size, block))


def play(run, ticks, **command):
    for _ in range(ticks):
        run.step(Command(**command))


def stored(store, level, key):
    words = store.words_of(level, key)
    return np.zeros((16, 16, 16, 128), np.uint8) if words is None else store.pool[words & (1 << 19) - 1]
