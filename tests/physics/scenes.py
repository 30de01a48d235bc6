"""Small worlds and bodies for the physics tests and its benchmark."""

from dataclasses import replace

import numpy as np

from game.physics.simulation import Simulation
from game.space.frames import parse_turns
from game.space.regular import REGULAR
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.rigid import GRAVITY, RigidBody, balanced, part_of
from game.world.scene import Scene

PLANES = np.triu_indices(4, 1)


def v(*numbers):
    return np.array(numbers, float)


def empty(side=16):
    return Scene(DenseGrid(np.zeros((side,) * 4, np.uint8)))


def floored(side=16):
    """Its floor's top is at y = 1."""
    world = empty(side)
    world.blocks.array[:, 0] = Block.STONE
    return world


def pit(side):
    world = Scene(DenseGrid(np.full((side + 2, 40, side + 2, side + 2), Block.STONE, np.uint8)))
    world.blocks.array[1:-1, 1:, 1:-1, 1:-1] = Block.AIR
    return world


def toy(shape, at, size=1.0, turn="", **more):
    frame = parse_turns(turn) if isinstance(turn, str) else turn
    return RigidBody((part_of(shape, np.array(size, float)),), v(*at), frame, **more)


def dumbbell(at, **more):
    ends = [replace(part_of("ball", 0.6), at=v(x, 0, 0, 0)) for x in (-0.6, 0.6)]
    return RigidBody(balanced((*ends, part_of("box", v(1, 0.15, 0.15, 0.15)))), v(*at), **more)


def any_frame(rng):
    frame = np.linalg.qr(rng.normal(size=(4, 4))).Q
    return frame * [np.linalg.det(frame), 1, 1, 1]


def pile(count, seed, shapes=("ball", "box", *REGULAR), **more):
    """A pit, and random bodies above its floor in layers of eight."""
    rng, bodies = np.random.default_rng(seed), []
    for index in range(count):
        x, z, w = (1.8 + 1.4 * (index >> bit & 1) for bit in range(3))
        shape = shapes[index % len(shapes)]
        size = rng.uniform(0.6, 0.9, 4) if shape == "box" else rng.uniform(1.0, 1.35)
        at = v(x, 2 + 1.9 * (index // 8) + 0.9 * (index.bit_count() % 2), z, w)
        bodies.append(toy(shape, at, size, any_frame(rng), spin=rng.normal(size=6), **more))
    return pit(3), bodies


def run(simulation, duration, **how):
    for _ in range(round(60 * duration)):
        simulation.tick(**how)
    return simulation.poses()


def after(seconds, world, *bodies, **how):
    return run(Simulation(world, bodies, **how), seconds)


def spin_matrix(spin):
    matrix = np.zeros((4, 4))
    matrix[PLANES] = -spin
    return matrix - matrix.T


def totals(poses, gravity=GRAVITY):
    """Energy, momentum, and angular momentum about the origin, from the poses alone."""
    energy, momentum, angular = 0, np.zeros(4), np.zeros((4, 4))
    for body, at, frame, velocity, spin in zip(*poses[1:6], strict=True):
        moments, turning = frame @ body.moments @ frame.T, spin_matrix(spin)
        motion = velocity @ velocity + np.trace(turning @ moments @ turning.T)
        energy += body.mass * (motion / 2 + gravity * at[1])
        momentum += body.mass * velocity
        angular += body.mass * (np.outer(velocity, at) + turning @ moments)
    return energy, momentum, (angular.T - angular)[PLANES]
