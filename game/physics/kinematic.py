"""Fixed bodies that the game moves, such as doors. Nothing in the solver can slow one down.

So each step is first tried on a copy of the bodies, and is refused if it would crush or fling one of them.
"""

import math

import numpy as np

from game.jit import Array
from game.physics.collision import NEAR
from game.physics.records import FIRST_BODY, MAX_POINTS
from game.space.axes import Vector

CRUSH_DEPTH = 0.002  # cells of overlap; resting on a body causes far less
CRUSH_SHARE = 0.01  # of the step, by which such an overlap must grow; a chain of bodies shares the step out
FLING_RATIO = 1.5  # to the mover's speed; a body that is squeezed out like a pip goes faster
FLING_MARGIN = 0.5  # cells a second, for what gravity adds in a tick


def touched_bodies(bodies: Array, contacts: Array, mover: int) -> Array:
    """A mask of the loose bodies that touch the mover, and of all in their islands."""
    pressing = ((contacts["gap"] < NEAR) & _in_use(contacts)).any(axis=1)
    a, b = contacts["a"][pressing], contacts["b"][pressing]
    rows = np.concatenate([a[b == mover], b[a == mover]])
    loose = (bodies["inverse_mass"] > 0) & bodies["awake"]
    return loose & np.isin(bodies["island"], bodies["island"][rows[loose[rows]]])


def brake_with(bodies: Array, contacts: Array, mover: int, velocity: Vector) -> None:
    """As a mover slows to `velocity`, slow what it pushes or carries, so that a lift throws nothing."""
    before = bodies["velocity"][mover]
    speed = math.hypot(*before)
    if speed and (slowing := speed - max(velocity @ before / speed, 0)) > 0:
        direction, touched = before / speed, touched_bodies(bodies, contacts, mover)
        lost = (bodies["velocity"][touched] @ direction).clip(0, slowing)
        bodies["velocity"][touched] -= np.outer(lost, direction)


def does_harm(before: Array, after: Array, contacts: Array, mover: int) -> bool:
    """Whether a trial tick, which turned the bodies `before` into those `after`, crushed or flung one."""
    step = math.dist(before["at"][mover], after["at"][mover])
    own = contacts[(contacts["a"] == mover) | (contacts["b"] == mover)]
    deeper = own["gap"] < np.minimum(-CRUSH_DEPTH, own["first_gap"] - CRUSH_SHARE * step)
    old, new = (np.linalg.norm(bodies["velocity"], axis=1) for bodies in (before, after))
    flung = new > np.maximum(old, FLING_RATIO * new[mover]) + FLING_MARGIN
    flung &= touched_bodies(after, contacts, mover) & ~after["carried"]
    return bool((deeper & _in_use(own)).any() or flung.any())


def has_neighbours(bodies: Array, parts: Array, mover: int, margin: float, seconds: float) -> bool:
    """Whether a loose body may come within `margin` of the box round the mover in this tick."""
    own = parts[bodies["first_part"][mover] : bodies["end_part"][mover]]
    low, high = (own["at"] - own["reach"]).min(axis=0), (own["at"] + own["reach"]).max(axis=0)
    loose = bodies[FIRST_BODY:][bodies["inverse_mass"][FIRST_BODY:] > 0]
    away = np.linalg.norm(loose["at"] - loose["at"].clip(low, high), axis=1)
    travel = seconds * np.linalg.norm(loose["velocity"], axis=1)
    return bool((away < loose["radius"] + travel + margin).any())


def _in_use(contacts: Array) -> Array:
    return np.arange(MAX_POINTS) < contacts["count"][:, None]
