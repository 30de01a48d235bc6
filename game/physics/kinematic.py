"""Fixed bodies that the game moves, such as doors. Nothing in the solver can slow one down.

So each step is first tried on a copy of the bodies, and is refused if it would crush or fling one of them.
"""

import math
from enum import Enum, auto

import numpy as np

from game.jit import Array
from game.physics.broad_phase import SPECULATIVE_DISTANCE
from game.physics.records import MAX_POINTS
from game.space.axes import Vector

CRUSH_DEPTH = 0.002  # cells of overlap; resting on a body causes far less
CRUSH_SHARE = 0.01  # of the step, by which such an overlap must grow; a chain of bodies shares the step out
SWALLOWED_SHARE = 0.25  # of its thickness: a body that is this deep in another counts as infinitely deep
FLING_RATIO = 1.5  # to the mover's speed; a body that is squeezed out like a pip goes faster
FLING_MARGIN = 0.5  # cells a second, for what gravity adds in a tick
MIN_PUSHING_COSINE = 0.1  # between the motion and a contact's normal; below it, the mover only rubs past


class Harm(Enum):
    """How a step would crush or fling a body."""

    BY_PUSHING = auto()
    BY_FRICTION = auto()  # as when it drags at a body that is wedged beside it. It may slip past instead.


def pushes(contacts: Array, mover: int, motion: Vector) -> bool:
    """Whether the mover touches any body with a side that faces the way it goes."""
    owners, points = _points(contacts, contacts["b"] == mover)
    normals = contacts["normal"][owners[points["normal_impulse"] > 0]]
    return bool((normals @ motion < -MIN_PUSHING_COSINE * math.hypot(*motion)).any())


def brake_with(bodies: Array, contacts: Array, mover: int, velocity: Vector) -> None:
    """As a mover slows to `velocity`, slow what it pushes or carries, so that a lift throws nothing."""
    before = bodies["velocity"][mover]
    speed = math.hypot(*before)
    if speed and (slowing := speed - max(velocity @ before / speed, 0)) > 0:
        direction = before / speed
        touched = _touched_bodies(bodies, contacts, mover)
        lost = (bodies["velocity"][touched] @ direction).clip(0, slowing)
        bodies["velocity"][touched] -= np.outer(lost, direction)


def flings(before: Array, after: Array, contacts: Array, mover: int) -> bool:
    """Whether the mover shot a body away, in a trial tick that turned the rows `before` into `after`."""
    old_speeds = np.linalg.norm(before["velocity"], axis=1)
    speeds = np.linalg.norm(after["velocity"], axis=1)
    flung = speeds > np.maximum(old_speeds, FLING_RATIO * speeds[mover]) + FLING_MARGIN
    return bool((flung & _touched_bodies(after, contacts, mover) & ~after["carried"]).any())


def squeeze_depth(bodies: Array, contacts: Array, mover: int, step: float) -> float:
    """The deepest overlap that grew in a trial tick, among the bodies that the mover pushes."""
    owners, points = _points(contacts, _touched_bodies(bodies, contacts, mover)[contacts["a"]])
    grew = points["separation"] < points["initial_separation"] - CRUSH_SHARE * step
    if (grew & (points["separation"] < -SWALLOWED_SHARE * contacts["thickness"][owners])).any():
        return math.inf
    return float(-points["separation"].min(where=grew, initial=0))


def has_neighbours(bodies: Array, parts: Array, mover: int, step: float, seconds: float) -> bool:
    """Whether a loose body may meet the mover's bounding box, in a tick in which that moves by `step`."""
    own = parts[bodies["first_part"][mover] : bodies["end_part"][mover]]
    low, high = (own["position"] - own["extent"]).min(axis=0), (own["position"] + own["extent"]).max(axis=0)
    distances = np.linalg.norm(bodies["position"] - bodies["position"].clip(low, high), axis=1)
    travel = step + seconds * np.linalg.norm(bodies["velocity"], axis=1)
    near = distances < bodies["radius"] + travel + SPECULATIVE_DISTANCE
    return bool((near & (bodies["inverse_mass"] > 0)).any())


def _touched_bodies(bodies: Array, contacts: Array, mover: int) -> Array:
    """A mask of the loose bodies that touch the mover, and of all in their islands."""
    owners, points = _points(contacts, contacts["b"] == mover)
    rows = contacts["a"][owners]
    islands = bodies["island"][rows[points["separation"] < SPECULATIVE_DISTANCE]]
    return (bodies["inverse_mass"] > 0) & bodies["awake"] & np.isin(bodies["island"], islands)


def _points(contacts: Array, chosen: Array) -> tuple[Array, Array]:
    """For each point of the contacts in a mask: the index of its contact, and the point."""
    owners, slots = np.nonzero(chosen[:, None] & (np.arange(MAX_POINTS) < contacts["count"][:, None]))
    return owners, contacts["points"][owners, slots]
