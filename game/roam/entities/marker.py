"""A marker is a light that the player leaves behind."""

import math
from dataclasses import dataclass

from game.roam.context import TickContext
from game.roam.events import EventKind
from game.space.axes import Vector
from game.space.frames import FORWARD, UP
from game.world.entity import Entity, of_type

REACH = 2.0  # cells, within which one is taken up again


@dataclass(eq=False)
class Marker(Entity):
    at: Vector


def toggle_marker(context: TickContext) -> None:
    """Take up the markers that are close by, or else leave one a little way ahead."""
    mover, frame = context.player.mover, context.player.pose.frame
    at = mover.slide(context.scene, mover.eye, 1.2 * frame[:, FORWARD] - 0.3 * frame[:, UP]).eye
    if near := [marker for marker in of_type(Marker, context.entities) if math.dist(marker.at, at) <= REACH]:
        context.entities.remove(*near)
    else:
        context.spawn(Marker(at))
    context.emit(EventKind.MARKED)
