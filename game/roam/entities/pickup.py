"""A key or a gem that lies in a maze. Taking it is noted under its name among the run's finds."""

import math
from dataclasses import dataclass

from game.roam.context import TickContext
from game.roam.events import EventKind
from game.space.axes import Cell, Vector
from game.world.entity import Entity

KEY_REACH = 1.5  # cells from the eye
GEM_REACH = 1.0


@dataclass(eq=False)
class Pickup(Entity):
    name: str
    at: Vector
    room: Cell
    key: int | None  # None for a gem
    here: bool = False  # whether the player is in its room
    ticks: float = 0.0  # of the run, by which it spins

    def tick(self, context: TickContext) -> None:
        self.ticks = context.log.ticks
        eye, reach = context.player.mover.eye, GEM_REACH if self.key is None else KEY_REACH
        if self.here and math.dist(self.at, eye) <= reach and context.reaches(self.at, eye):
            context.log.finds[self.name] = context.log.ticks
            context.entities.remove(self)
            context.emit(EventKind.GEM if self.key is None else EventKind.KEY, self)
