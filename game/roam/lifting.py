"""Where a carried body rides, so that it neither drags on the ground nor knocks a stack over."""

import math
from collections.abc import Iterable

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.movement import LEVEL, UPWARD, Mover
from game.space.axes import Axis, Matrix, Vector, cell_at
from game.space.regular import UNIT_BOX
from game.world.blocks import SOLID
from game.world.rigid import RigidBody
from game.world.scene import Scene

CLEARANCE = 0.08  # cells between a carried body and what is under it
LOOK_AHEAD_SECONDS = 0.3  # before it would meet a crate, at which it begins to rise
AROUND = np.array([(1, 0, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (0, 0, -1, 0)])
SQUARE_COSINE = math.cos(math.radians(8))


def stands_square(frame: Matrix) -> bool:
    return bool(np.abs(frame).max(axis=0).min() > SQUARE_COSINE)


def stands_level(frame: Matrix) -> bool:
    """Whether one of a frame's axes is upright, however the others are turned."""
    return bool(np.abs(frame[Axis.Y]).max() > SQUARE_COSINE)


def off_the_ground(scene: Scene, player: Mover, body: RigidBody, at: Vector, frame: Matrix) -> Vector:
    """`at`, raised above the player's feet if it is over ground at that level, or near the lip of it."""
    feet = player.eye[Axis.Y] - player.collider.below
    under = _at_height(at, feet - CLEARANCE)
    lips = (point for point in under + body.radius * AROUND if not _solid(scene, point + UPWARD))
    if not player.walking or not any(_solid(scene, point) for point in (under, *lips)):
        return at
    return _at_height(at, max(at[Axis.Y], feet + CLEARANCE + underside(body, frame)))


def over_crates(
    bodies: Iterable[LiveBody], player: Mover, held: LiveBody, at: Vector, frame: Matrix
) -> Vector:
    """A box rises onto the boxes in its way, if they stand level and are no lighter than it."""
    if not is_box(held.body):
        return at
    half, lead = half_sides(held.body, frame), LOOK_AHEAD_SECONDS * np.abs(player.velocity) * LEVEL
    crates = [
        live
        for live in bodies
        if live is not held
        and math.dist(live.at[::2], at[::2]) < live.body.radius + held.body.radius + lead.max()
        and not live.body.fixed
        and live.body.mass >= held.body.mass
        and is_box(live.body)
        and stands_level(live.frame)
    ]
    for crate in sorted(crates, key=lambda live: live.at[Axis.Y]):
        apart = half + half_sides(crate.body, crate.frame) + CLEARANCE * UPWARD
        if (np.abs(at - crate.at) < apart + lead).all():
            at = _at_height(at, crate.at[Axis.Y] + apart[Axis.Y])
    return at


def _solid(scene: Scene, point: Vector) -> bool:
    return bool(SOLID[scene.blocks.get(cell_at(point))])


def _at_height(at: Vector, y: float) -> Vector:
    return np.where(UPWARD, y, at)


def is_box(body: RigidBody) -> bool:
    return len(body.parts) == 1 and body.parts[0].polytope is UNIT_BOX


def half_sides(box: RigidBody, frame: Matrix) -> Vector:
    """Half the sides of the smallest upright box round a box that is turned to `frame`."""
    return np.array(np.abs(frame @ box.parts[0].matrix).sum(axis=1) / 2)


def underside(body: RigidBody, frame: Matrix) -> float:
    """How far it reaches below its centre."""
    return reach_along(body, frame, -UPWARD)


def reach_along(body: RigidBody, frame: Matrix, direction: Vector) -> float:
    """How far it reaches from its centre along a unit vector."""
    own = direction @ frame
    return max(
        float(part.at @ own)
        + (float((part.polytope.vertices @ (own @ part.matrix)).max()) if part.polytope else part.radius)
        for part in body.parts
    )
