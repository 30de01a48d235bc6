"""The path of the latest throw, which stays in the air so that a miss can be read."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.context import TickContext
from game.roam.entities.plate import Plate
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, Pose
from game.world.entity import Entity, of_type

SPACING = 0.4  # cells between its points
PUT_BACK = 1.0  # cells: a longer stride is no flight, but the body's return to where it began
AHEAD = 0.3  # of its distance, by which an aim may lie to the side
MAX_POINTS = 70


@dataclass(frozen=True, eq=False)
class Aim:
    """Something at which a body may have been thrown."""

    at: Vector
    size: Vector = field(default_factory=lambda: np.zeros(4))  # of the space in which a throw counts
    hit: bool = False


@dataclass(eq=False)
class Flight(Entity):
    body: LiveBody
    thrower: Pose  # without its pitch
    points: Matrix
    targets: tuple[Aim, ...]
    over: bool = False

    def __post_init__(self) -> None:
        self.at = self.points[-1]

    def targets_ahead(self) -> list[Aim]:
        """The targets ahead of the thrower, and any that was hit, wherever it lies."""

        def ahead(target: Aim) -> bool:
            seen = self.thrower.to_view(target.at)
            return bool(abs(seen[RIGHT]) < AHEAD * seen[FORWARD])

        return [target for target in self.targets if target.hit or ahead(target)]

    def charted(self, points: Matrix) -> Matrix:
        """Each point as how far ana, and how far forward, of the thrower it lies."""
        return self.thrower.to_view(points)[..., [ANA, FORWARD]]

    def tick(self, context: TickContext) -> None:
        at = self.body.at
        stride = math.dist(at, self.at)
        self.over |= self.body not in context.entities or self.body.carried or stride > PUT_BACK
        if self.over:
            return
        # The plates were there first, so they have already felt the body where it now is.
        pressed = [plate.at for plate in of_type(Plate, context.entities) if plate.on and plate.bears(at)]
        hits = [
            each for each in self.targets if not each.hit and any((each.at == on).all() for on in pressed)
        ]
        if stride >= SPACING or hits:
            self.at = at
            self.points = np.vstack([self.points[::2] if len(self.points) == MAX_POINTS else self.points, at])
            self.targets = tuple(replace(each, hit=True) if each in hits else each for each in self.targets)
