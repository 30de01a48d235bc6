"""The speed and spin with which a carried body should make for the place where it is wanted."""

import math

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.frames import slerp

FOLLOWING = 15.0  # of what is left to go, each second
FASTEST = 25.0  # cells a second
MAX_ACCELERATION = 150.0  # cells a second squared
MAX_FORCE = 400.0  # so that a heavy body lags, and cannot bulldoze
FASTEST_TURN = 12.0  # radians a second; the hand can stop this within half a radian
PLANES = np.triu_indices(4, 1)


def acceleration(mass: float) -> float:
    return min(MAX_ACCELERATION, MAX_FORCE / mass)


def velocity_toward(offset: Vector, mass: float) -> Vector:
    distance = math.sqrt(offset @ offset)
    can_stop_from = math.sqrt(acceleration(mass) * distance)
    return offset * min(FOLLOWING, min(FASTEST, can_stop_from) / max(distance, 1e-9))


def spin_toward(frame: Matrix, target: Matrix) -> Vector:
    if np.vdot(frame, target) < 2:  # past a quarter turn the sine shrinks, and at a half turn it is 0
        target = slerp(frame, target)[0](0.5)
    turn = target @ frame.T
    sines = (turn.T - turn)[PLANES] / 2
    return sines * min(FOLLOWING, FASTEST_TURN / max(math.sqrt(sines @ sines), 1e-9))
