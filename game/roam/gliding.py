"""Which ghost the player means, and the glide along the hidden direction that brings it into the slice."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.command import TICK
from game.roam.ghosts import in_slice, leaves_a_ghost
from game.roam.parts.light import LightTarget
from game.roam.parts.lock import Lock
from game.roam.parts.outline import Outline
from game.roam.parts.plate import Plate
from game.roam.parts.prize import Prize
from game.roam.things import Things, those
from game.space.axes import Vector
from game.space.frames import ANA, Pose
from game.world.picking import pick
from game.world.world import World

CLOSING = 0.15  # of what is left to go, in each tick
FASTEST, SLOWEST = 9.0 * TICK, 0.6 * TICK  # cells in a tick
LONGEST = 4.0  # seconds, for a body that keeps running away
GEM_RADIUS = 0.4
VIEW_WIDTH, VIEW_HEIGHT = 1.0, 0.6  # from the crosshair to the edges of a usual view, one cell ahead


@dataclass
class Glide:
    to: Vector
    number: int | None = None  # of the body that it follows
    left: float = LONGEST

    def stride(self, stance: Pose) -> Vector:
        """This tick's motion. `left` falls to 0 with the one that arrives."""
        away = float(stance.to_view(self.to)[ANA])
        length = min(max(CLOSING * abs(away), SLOWEST), FASTEST)
        self.left = 0.0 if length >= abs(away) else self.left - TICK
        return math.copysign(min(length, abs(away)), away) * stance.frame[:, ANA]


def glide_to_ghost(world: World, things: Things, pose: Pose) -> Glide | None:
    """To the ghost that is most nearly under the crosshair. Those in view come first."""

    def remoteness(glide: Glide) -> tuple[bool, float, float]:
        right, up, forward, ana = pose.to_view(glide.to)
        framed = abs(right) < VIEW_WIDTH * forward and abs(up) < VIEW_HEIGHT * forward
        in_view = framed and not _walled_off(world, pose.eye, glide.to - ana * pose.frame[:, ANA])
        return not in_view, round(math.atan2(math.hypot(right, up), forward), 1), math.hypot(forward, ana)

    return min(_glides(things, pose), key=remoteness, default=None)


def _glides(things: Things, pose: Pose) -> Iterator[Glide]:
    for live in those(LiveBody, things):
        if leaves_a_ghost(live.body) and not live.carried and not in_slice(live, pose):
            yield Glide(live.at, live.number)
    for lock in those(Lock, things):
        if not lock.on and not in_slice(LiveBody(-1, lock.key, lock.at, lock.key.frame), pose):
            yield Glide(lock.at)
    for at, reach in _places(things, pose.frame[:, ANA]):
        if abs(pose.to_view(at)[ANA]) > reach:
            yield Glide(at)


def _places(things: Things, ana: Vector) -> Iterator[tuple[Vector, float]]:
    """The centres of a chamber's simple parts, and how far each reaches along `ana`."""
    for thing in things:
        match thing:
            case Prize(on=False):
                yield thing.home if thing.held and thing.home is not None else thing.at, GEM_RADIUS
            case Plate():
                yield thing.at, float(np.abs(ana) @ thing.size) / 2
            case Outline():
                yield thing.at, float(np.abs(ana @ thing.turn) @ thing.size) / 2
            case LightTarget():
                yield thing.at, thing.size / 2


def _walled_off(world: World, eye: Vector, at: Vector) -> bool:
    distance = math.dist(at, eye)
    struck = pick(world, eye, (at - eye) / distance, distance - GEM_RADIUS)
    return struck is not None and world.block(struck.cell).properties.stops_light
