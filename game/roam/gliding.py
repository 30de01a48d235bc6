"""Which ghost the player means, and the glide along the hidden direction that brings it into the slice."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.command import TICK
from game.roam.entities.lock import Lock
from game.roam.entities.outline import Outline
from game.roam.entities.plate import Plate
from game.roam.entities.prize import Prize
from game.roam.entities.target import Target
from game.roam.ghosts import in_slice, leaves_a_ghost
from game.space.axes import Vector
from game.space.frames import ANA, Pose
from game.world.entity import Entity, of_type
from game.world.scene import Scene
from game.world.trace import Mask, is_clear

CLOSING_SHARE = 0.15  # of what is left to go, in each tick
FASTEST, SLOWEST = 9.0 * TICK, 0.6 * TICK  # cells in a tick
MAX_SECONDS = 4.0  # for a body that keeps running away
GEM_RADIUS = 0.4
VIEW_WIDTH, VIEW_HEIGHT = 1.0, 0.6  # from the crosshair to the edges of a usual view, one cell ahead


@dataclass
class Glide:
    to: Vector
    body: LiveBody | None = None  # that it follows
    seconds_left: float = MAX_SECONDS

    def stride(self, pose: Pose) -> Vector:
        """This tick's motion. `seconds_left` falls to 0 with the one that arrives."""
        away = float(pose.to_view(self.body.at if self.body else self.to)[ANA])
        length = min(max(CLOSING_SHARE * abs(away), SLOWEST), FASTEST)
        self.seconds_left = 0.0 if length >= abs(away) else self.seconds_left - TICK
        return math.copysign(min(length, abs(away)), away) * pose.frame[:, ANA]


def glide_to_ghost(scene: Scene, entities: Sequence[Entity], pose: Pose) -> Glide | None:
    """The glide to the ghost that is most nearly under the crosshair. Those in view come first."""

    def remoteness(glide: Glide) -> tuple[bool, float, float]:
        right, up, forward, ana = pose.to_view(glide.to)
        framed = abs(right) < VIEW_WIDTH * forward and abs(up) < VIEW_HEIGHT * forward
        in_view = framed and is_clear(
            scene, pose.eye, glide.to - ana * pose.frame[:, ANA], Mask.OPAQUE, GEM_RADIUS
        )
        return not in_view, round(math.atan2(math.hypot(right, up), forward), 1), math.hypot(forward, ana)

    return min(_glides(entities, pose), key=remoteness, default=None)


def _glides(entities: Sequence[Entity], pose: Pose) -> Iterator[Glide]:
    for live in of_type(LiveBody, entities):
        if leaves_a_ghost(live.body) and not (live.carried or live.owner) and not in_slice(live, pose):
            yield Glide(live.at, live)
    for lock in of_type(Lock, entities):
        if not lock.on and not in_slice(LiveBody(-1, lock.key, lock.at, lock.key.frame), pose):
            yield Glide(lock.at)
    for at, reach in _places(entities, pose.frame[:, ANA]):
        if abs(pose.to_view(at)[ANA]) > reach:
            yield Glide(at)


def _places(entities: Sequence[Entity], ana: Vector) -> Iterator[tuple[Vector, float]]:
    """The centres of a chamber's simple parts, and how far each reaches along `ana`."""
    for entity in entities:
        match entity:
            case Prize(on=False):
                yield entity.home if entity.held and entity.home is not None else entity.at, GEM_RADIUS
            case Plate() | Outline():
                yield entity.at, float(np.abs(ana @ entity.turn) @ entity.size) / 2
            case Target():
                yield entity.at, entity.size / 2
