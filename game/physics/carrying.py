"""The velocity and the turn with which a carried body should make for the pose where it is wanted."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix, Vector
from game.space.frames import slerp

if TYPE_CHECKING:  # the rules import this module, and must not load numba
    from game.jit import Array, Record
    from game.physics.store import BodyStore

FOLLOW_RATE = 15.0  # of what is left to go, each second
MAX_SPEED = 25.0  # cells a second
MAX_ACCELERATION = 150.0  # cells a second squared
MAX_FORCE = 400.0  # so that a heavy body lags, and cannot bulldoze
MAX_TURN_RATE = 12.0  # radians a second
SQUARE_ANGLE = 1e-6  # radians: this near its target, a body has arrived, and nothing can turn it
MAX_SIDESTEP = 0.2  # cells by which a body may catch on an edge and still be eased round it
SIDESTEP_CLEARANCE = 0.03  # cells
BLOCKING_DISTANCE = 0.01  # cells from an obstacle
SNAG_DISTANCE = 0.3  # cells by which the target lies beyond that obstacle
PLANE_INDICES = np.triu_indices(4, 1)  # where a bivector's six numbers lie in a skew matrix


def steer(
    settings: "Record",
    store: "BodyStore",
    row: int,
    mass: float,
    target: tuple[Vector, Matrix],
    contacts: "Array",
) -> None:
    """Set how the body in `row` is to move and turn in this tick. `contacts` are those of the last tick."""
    at, frame = target
    offset = at - store.bodies["position"][row]
    if len(contacts) and not settings["carry_steady"]:
        with_scenery = (contacts["a"] == row) & (store.bodies["inverse_mass"][contacts["b"]] == 0)
        offset = sidestep_edges(offset, contacts[with_scenery])
    settings["carry_velocity"] = velocity_toward(offset, mass)
    settings["carry_acceleration"] = acceleration(mass)
    settings["carry_turn"], settings["carry_turn_rate"] = turn_toward(store.frames(row), frame)


def acceleration(mass: float) -> float:
    return min(MAX_ACCELERATION, MAX_FORCE / mass)


def sidestep_edges(offset: Vector, contacts: NDArray[np.void]) -> Vector:
    """Where to go instead of `offset`, if the body has only just caught on an edge: it cannot twist free.

    `contacts` are the body's own, with what does not move.
    """
    touching = contacts["points"]["separation"][:, 0] < BLOCKING_DISTANCE
    blocking = contacts[touching & (contacts["normal"] @ offset > SNAG_DISTANCE)]
    if not len(blocking):
        return offset
    steps = blocking["sidestep"]
    one_way = (np.sign(steps) == np.sign(steps[0])).all(axis=0)
    sideways = (np.abs(blocking["normal"]) < 0.5).all(axis=0)
    lengths = np.where(one_way & sideways, np.abs(steps).max(axis=0), math.inf)
    axis = lengths.argmin()
    if lengths[axis] > MAX_SIDESTEP:
        return offset
    return np.eye(4)[axis] * math.copysign(lengths[axis] + SIDESTEP_CLEARANCE, steps[0, axis])


def velocity_toward(offset: Vector, mass: float) -> Vector:
    distance = math.sqrt(offset @ offset)
    can_stop_from = math.sqrt(acceleration(mass) * distance)
    return offset * min(FOLLOW_RATE, min(MAX_SPEED, can_stop_from) / max(distance, 1e-9))


def turn_toward(frame: Matrix, target: Matrix) -> tuple[Vector, float]:
    """A bivector of length 1, and radians a second."""
    if np.vdot(frame, target) < 2:  # past a quarter turn the sine shrinks, and at a half turn it is 0
        target = slerp(frame, target)[0](0.5)
    turn = target @ frame.T
    sines = (turn.T - turn)[PLANE_INDICES] / 2
    angle = math.sqrt(sines @ sines)
    if angle < SQUARE_ANGLE:
        return np.zeros(6), 0.0
    return sines / angle, min(FOLLOW_RATE * angle, MAX_TURN_RATE)
