"""Small worlds for tests."""

import numpy as np
from scipy.stats import special_ortho_group

from game.roam.building.toolkit import Toolkit
from game.roam.command import TICK, Command, OneShot
from game.roam.entities.hinted_route import HintedRoute
from game.roam.entities.prize import Prize
from game.roam.events import EventKind
from game.storage.scenes import read_scene, toy_box
from game.world.blocks import Block
from game.world.entity import Part, of_type
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.shapes import Box, Sphere
from game.world.stamps import CellBox

SIGHTS = ("hyperspheres", "sealed-room", "turned-mirror", "shadows", "slanted-tesseract")


def toy_path(name):
    (path,) = (path for path in toy_box() if path.stem.partition("-")[2] == name)
    return path


def sight(name):
    """One of the toy box's rooms without bodies."""
    return read_scene(toy_path(name))


def hall(*sides):
    """An empty room of this size, with walls all round it."""
    return np.pad(np.zeros(sides, np.uint8), 1, constant_values=Block.WALL)


def any_frame(rng):
    return special_ortho_group.rvs(4, random_state=rng)


def scattered(rng, shape, fill, kinds=(1, 2, 3)):
    return Scene(DenseGrid((rng.choice(kinds, shape) * (rng.random(shape) < fill)).astype(np.uint8)))


def some_shapes(rng, count, low, high, materials):
    def one(number):
        centre, material = rng.uniform(low, high, 4), materials[number % len(materials)]
        if number % 2:
            return Box(centre, rng.uniform(0.1, 1.1, 4), material, any_frame(rng))
        return Sphere(centre, rng.uniform(0.5, 1.4), material)

    return tuple(map(one, range(count)))


def room(side=9, **more):
    return Scene(DenseGrid(hall(side, side, side, side)), np.full(4, side / 2 + 1), **more)


def yard(**more):
    """A walker on a floor whose top is at y = 1."""
    blocks = np.zeros((12, 12, 12, 12), np.uint8)
    blocks[:, 0] = 1
    return Scene(DenseGrid(blocks), np.array([5.5, 2.56, 2.5, 5.5]), walk=True, **more)


def keep(run, seconds, *move, **command):
    for _ in range(round(seconds / TICK)):
        run.step(Command(move or (0, 0, 0, 0), **command))


def do(run, *one_shots):
    run.step(Command(one_shots=one_shots))
    keep(run, 1.2)


def follow_a_hint(run, seconds=12):
    """Ask, and make for the point that it shows, with the keys for moving alone. A gate is turned to."""
    do(run, OneShot.HINT)
    for _ in range(round(seconds / TICK)):
        routes = of_type(HintedRoute, run.entities)
        if run.at_goal or not routes:
            return
        offset = (routes[0].target - run.pose.eye) @ run.player.rig.level_view
        if run.player.mover.walking and np.abs(offset[[0, 2, 3]]).max() > 0.5:
            offset[1] = 0
        run.step(Command(tuple(offset / max(np.abs(offset).max(), 1e-6))))
        if EventKind.BARRED in heard(run):
            do(run, OneShot.FACE_ANA)


def heard(run):
    """The kinds of a run's events since the last call."""
    return [event.kind for event in run.take_events()]


def fill(run, first, last, block):
    Toolkit(run).fill(CellBox.between(first, last), block)


def parts(run):
    return of_type(Part, run.entities)


def prizes(run):
    return of_type(Prize, run.entities)
