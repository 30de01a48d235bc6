"""The toys that can be taken from the shelf."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from game.errors import BadInputError
from game.roam.bodies import Bodies
from game.space.axes import Plane, Vector
from game.space.rotations import rotation
from game.world.rigid import MAX_ALL_PARTS, MAX_BODIES, BodyPart, RigidBody, balanced, part_of

LINKS = 10  # of the ring


def _toy(*parts: BodyPart, bounce: float = RigidBody.bounce) -> RigidBody:
    return RigidBody(balanced(parts), np.zeros(4), bounce=bounce)


def _single(shape: str, size: float | Vector, bounce: float = RigidBody.bounce) -> RigidBody:
    return _toy(part_of(shape, size), bounce=bounce)


def _dumbbell() -> RigidBody:
    ends = (replace(part_of("ball", 0.6), at=np.array([x, 0, 0, 0])) for x in (-0.55, 0.55))
    return _toy(part_of("box", np.array([0.9, 0.16, 0.16, 0.16])), *ends)


def _ring() -> RigidBody:
    link = part_of("box", np.array([0.2, 0.46, 0.2, 0.2]))
    frames = (rotation(Plane.XY, 2 * np.pi * n / LINKS) for n in range(LINKS))
    return _toy(*(replace(link, at=0.6 * frame[:, 0], frame=frame) for frame in frames))


SHELF: dict[str, Callable[[], RigidBody]] = {
    "Ball": partial(_single, "ball", 0.8),
    "Bouncy ball": partial(_single, "ball", 0.55, 0.9),
    "Tesseract": partial(_single, "box", 0.8),
    "5-cell": partial(_single, "5-cell", 1.6),
    "16-cell": partial(_single, "16-cell", 1.4),
    "24-cell": partial(_single, "24-cell", 1.2),
    "120-cell": partial(_single, "120-cell", 1.1),
    "600-cell": partial(_single, "600-cell", 1.1),
    "Domino": partial(_single, "box", np.array([0.7, 1.4, 0.7, 0.2])),
    "Plank": partial(_single, "box", np.array([2.4, 0.2, 0.7, 0.7])),
    "Dumbbell": _dumbbell,
    "Ring": _ring,
}


def check_room(bodies: Bodies, body: RigidBody) -> None:
    parts = len(body.parts) + sum(len(live.body.parts) for live in bodies.live.values())
    if len(bodies.live) >= MAX_BODIES or parts > MAX_ALL_PARTS:
        raise BadInputError(
            f"A world holds at most {MAX_BODIES:,} bodies, of {MAX_ALL_PARTS:,} parts. Put one away first."
        )
