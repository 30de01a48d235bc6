"""The goal of a maze or a world. Any goal block will do, so it is `at` the one nearest to the player."""

from dataclasses import dataclass

import numpy as np

from game.roam.context import TickContext
from game.space.axes import Matrix, Vector
from game.world.blocks import Block
from game.world.collider import touches
from game.world.entity import Entity

REACH = 0.45  # cells


@dataclass(eq=False)
class Goal(Entity):
    places: Matrix
    reached: bool = False

    def start(self, context: TickContext) -> None:
        self.at = nearest_of(self.places, context.player.mover.eye)

    def tick(self, context: TickContext) -> None:
        mover = context.player.mover
        self.at = nearest_of(self.places, mover.eye)
        self.reached = touches(context.scene, mover.collider, mover.eye, Block.GOAL, REACH)


def nearest_of(places: Matrix, point: Vector) -> Vector:
    return np.array(places[np.abs(places - point).sum(axis=1).argmin()])
