"""The path of the latest throw, which stays in the air so that a miss can be read."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.movement import Mover
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, Pose
from game.world.world import World

SPACING = 0.4  # cells between its points
PUT_BACK = 1.0  # cells: a longer stride is no flight, but the body's return to where it began
AHEAD = 0.3  # of its distance, by which an aim may lie to the side
MOST_POINTS = 70


@dataclass(frozen=True, eq=False)
class Flight:
    number: int  # of the body
    thrower: Pose  # without its pitch
    points: Matrix
    aims: Matrix  # the places at which it may have been thrown, one to a row
    over: bool = False

    @property
    def at(self) -> Vector:
        return np.array(self.points[-1])

    def charted(self) -> tuple[Matrix, Matrix]:
        """The points, and the aims that lay ahead, as rows of how far ana and how far forward."""
        aims = self.thrower.to_view(self.aims)
        ahead = aims[np.abs(aims[:, RIGHT]) < AHEAD * aims[:, FORWARD]]
        return self.thrower.to_view(self.points)[:, [ANA, FORWARD]], ahead[:, [ANA, FORWARD]]

    def stepped(self, world: World, player: Mover) -> Self:
        return self

    def following(self, bodies: Mapping[int, LiveBody]) -> Self:
        if self.over:
            return self
        live = bodies.get(self.number)
        if live is None or live.carried or (stride := math.dist(live.at, self.at)) > PUT_BACK:
            return replace(self, over=True)
        if stride < SPACING:
            return self
        points = np.vstack([self.points, live.at])
        return replace(self, points=points, over=len(points) == MOST_POINTS)
