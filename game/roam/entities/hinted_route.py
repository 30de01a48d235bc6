"""The line that shows for a while after a hint."""

from dataclasses import dataclass

from game.roam.command import TICK
from game.roam.context import TickContext
from game.space.axes import Matrix, Vector
from game.world.entity import Entity


@dataclass(eq=False)
class HintedRoute(Entity):
    at: Vector  # its end
    points: Matrix
    seconds_left: float = 8.0

    def tick(self, context: TickContext) -> None:
        self.seconds_left -= TICK
        if self.seconds_left <= 0:
            context.entities.remove(self)
