"""Getting past what the slice does not show.

The player is as thick along the hidden direction as they are wide, so the edge of a door that lies just
beside the slice can stop them. A slide of no more than half that thickness clears any such thing, and
clears nothing that the slice cuts.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.roam.movement import LEVEL, UPWARD, Mover
from game.space.axes import Axis, Face, Matrix, Vector
from game.world.blocks import SOLID
from game.world.scene import Scene
from game.world.stamps import CellBox

EASE_SPEED = 6.0  # cells a second
PROBE_CELLS = 0.6  # that must be clear ahead, so that a wall which only slants away does not count
PROBE_STRIDES = 6
MARGIN_CELLS = 1e-3
MIN_BLOCKED_SHARE = 0.01  # of the square of a motion; less is only brushing past
MAX_GLANCING_PROGRESS = 0.6  # of a probe, past a shape or a body
TOUCH_CELLS = 0.05


class WayPast(NamedTuple):
    offset: float  # cells toward ana
    direction: Vector  # in which the way is then clear


def pushed_faces(mover: Mover, wish: Vector) -> list[Face]:
    """The directions in which the player is pressing on something, other than by their weight."""
    return [
        face
        for face in mover.stopped
        if face.sign * wish[face.axis] > 0 and not (mover.walking and face.axis == Axis.Y)
    ]


def blocked_share(mover: Mover, direction: Vector) -> float:
    return sum(direction[face.axis] ** 2 for face in pushed_faces(mover, direction))


def way_past(scene: Scene, mover: Mover, direction: Vector, ana: Vector) -> WayPast | None:
    """The slide that clears the way along a unit vector in the slice, if only something unseen blocks it."""
    if not mover.against_body and blocked_share(mover, direction) < MIN_BLOCKED_SHARE:
        return None
    thickness = mover.collider.radius * np.abs(ana).sum() + MARGIN_CELLS
    for onward in _directions(mover, direction, ana):
        if _is_clear(scene, mover, mover.eye, onward):
            continue
        here = mover.slide(scene, mover.eye, PROBE_CELLS * onward)
        progress = (here.eye - mover.eye) @ onward / PROBE_CELLS
        if (here.slope is not None or here.against_body) and progress > MAX_GLANCING_PROGRESS:
            continue
        for offset in thickness * np.array([0.5, -0.5, 1, -1]):
            eye = mover.slide(scene, mover.eye, offset * ana).eye
            clear = _is_clear(scene, mover, eye, onward)
            if clear and (not mover.grounded or mover.has_ground(scene, eye)):
                return WayPast(float(offset), onward)
    return None


def obstacle_cells(scene: Scene, mover: Mover, way: WayPast, ana: Vector) -> Matrix:
    """The centres of the blocks in the way. For a shape or a body, the place where the player meets it."""
    box = CellBox.covering(*mover.collider.bounds(mover.eye + TOUCH_CELLS * way.direction))
    centres = np.argwhere(SOLID[scene.blocks.read(box)]) + box.low + 0.5
    if len(centres):
        return np.array(centres)
    return np.array([mover.eye + 0.8 * way.direction - math.copysign(0.6, way.offset) * ana - 0.3 * UPWARD])


def _is_clear(scene: Scene, mover: Mover, eye: Vector, direction: Vector) -> bool:
    """Whether the way ahead is clear.

    It tries short strides, since a long slide goes along one axis after another, and so round corners.
    """
    stride = PROBE_CELLS / PROBE_STRIDES * direction
    for _ in range(PROBE_STRIDES):
        wanted = eye + stride
        eye = mover.slide(scene, eye, stride).eye
        rise = UPWARD * (eye - wanted) if mover.walking else 0  # a slope that lifts the feet is no obstacle
        if math.dist(eye - rise, wanted) > MARGIN_CELLS:
            return False
    return True


def _directions(mover: Mover, direction: Vector, ana: Vector) -> Iterator[Vector]:
    """The directions to try: straight on, and then along each wall that the player is brushing as well."""
    yield direction
    faces = pushed_faces(mover, direction)
    for face in faces if len(faces) > 1 else ():
        normal = face.normal - (face.normal @ ana) * ana
        along = direction - (direction @ normal) / (normal @ normal) * normal
        if along @ along > MIN_BLOCKED_SHARE:
            yield along * (LEVEL if mover.walking else 1) / math.sqrt(along @ along)
