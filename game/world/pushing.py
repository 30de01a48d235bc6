"""Sliding among rigid bodies as well as blocks. Walls always win, so a body never presses anyone into one."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from game.space.axes import Axis, Face, Vector
from game.world.collider import WALKABLE, Collider, Slide, slide
from game.world.entity import Intrusion
from game.world.scene import Scene

Obstacles: TypeAlias = Callable[[list[float], list[float]], Intrusion | None]  # of a box, by its corners

CONTACT_DEPTH = 0.002  # cells: the overlap that counts as meeting a body
MAX_STEP = 0.25  # cells: less than the width of the box, so that nothing is jumped
MAX_DEFLECTIONS = 3


def depenetrate(scene: Scene, obstacles: Obstacles, collider: Collider, eye: Vector) -> Vector:
    """Out of a body that has come too close, as far as the walls allow."""
    found = obstacles(*collider.bounds(eye))
    if found is None or found.depth <= CONTACT_DEPTH:
        return eye
    return slide(scene, collider, eye, found.normal * min(found.depth, MAX_STEP)).eye


def slide_among(scene: Scene, obstacles: Obstacles, collider: Collider, eye: Vector, motion: Vector) -> Slide:
    stopped: frozenset[Face] = frozenset()
    slope, against = None, False
    for _ in range(MAX_DEFLECTIONS):
        moved = slide(scene, collider, eye, motion)
        stopped, slope = stopped | moved.stopped, slope if moved.slope is None else moved.slope
        if (met := _first_touch(obstacles, collider, eye, moved.eye - eye)) is None:
            return Slide(moved.eye, stopped, slope, against)
        share, normal = met
        # The straight line to where the slide ended may cut a corner, so the blocks are asked again.
        eye, motion = (
            slide(scene, collider, eye, share * (moved.eye - eye)).eye,
            (1 - share) * (moved.eye - eye),
        )
        if abs(normal[Axis.Y]) > WALKABLE:
            stopped |= {Face.of(Axis.Y, -normal[Axis.Y])}
            motion[Axis.Y] = 0  # or the feet would slip
        else:
            against = True
        motion = motion - min(0.0, float(motion @ normal)) * normal
        if motion @ motion < 1e-10:
            break
    return Slide(eye, stopped, slope, against)


def _first_touch(
    obstacles: Obstacles, collider: Collider, eye: Vector, motion: Vector
) -> tuple[float, Vector] | None:
    """The share of the motion that is free, and the normal of what ends it."""
    length = math.sqrt(motion @ motion)
    (low, _), (_, high) = (
        collider.bounds(np.minimum(eye, eye + motion)),
        collider.bounds(np.maximum(eye, eye + motion)),
    )
    if length < 1e-9 or obstacles(low, high) is None:
        return None
    already = obstacles(*collider.bounds(eye))
    allowed = max(CONTACT_DEPTH, already.depth + 1e-6) if already else CONTACT_DEPTH

    def blocking(share: float) -> Intrusion | None:
        found = obstacles(*collider.bounds(eye + share * motion))
        return found if found and found.depth > allowed else None

    free, strides = 0.0, math.ceil(length / MAX_STEP)
    for stride in range(1, strides + 1):
        blocked = stride / strides
        if found := blocking(blocked):
            while (blocked - free) * length > CONTACT_DEPTH / 2:
                middle = (free + blocked) / 2
                if nearer := blocking(middle):
                    blocked, found = middle, nearer
                else:
                    free = middle
            return free, found.normal
        free = blocked
    return None
