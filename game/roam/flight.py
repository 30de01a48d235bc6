"""The path of the latest throw, which stays in the air so that a miss can be read."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.movement import Mover
from game.roam.parts.plate import Plate
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, Pose
from game.world.world import World

SPACING = 0.4  # cells between its points
PUT_BACK = 1.0  # cells: a longer stride is no flight, but the body's return to where it began
AHEAD = 0.3  # of its distance, by which an aim may lie to the side
MAX_POINTS = 70


@dataclass(frozen=True, eq=False)
class Target:
    """Something at which a body may have been thrown."""

    at: Vector
    size: Vector = field(default_factory=lambda: np.zeros(4))  # of the space in which a throw counts
    hit: bool = False


@dataclass(frozen=True, eq=False)
class Flight:
    number: int  # of the body
    thrower: Pose  # without its pitch
    points: Matrix
    targets: tuple[Target, ...]
    over: bool = False

    @property
    def at(self) -> Vector:
        return np.array(self.points[-1])

    def targets_ahead(self) -> list[Target]:
        """With any that was hit, wherever it lies."""

        def ahead(target: Target) -> bool:
            seen = self.thrower.to_view(target.at)
            return bool(abs(seen[RIGHT]) < AHEAD * seen[FORWARD])

        return [target for target in self.targets if target.hit or ahead(target)]

    def charted(self, points: Matrix) -> Matrix:
        """Each as how far ana, and how far forward, of the thrower."""
        return self.thrower.to_view(points)[..., [ANA, FORWARD]]

    def stepped(self, world: World, player: Mover) -> Self:
        return self

    def following(self, bodies: Mapping[int, LiveBody], plates: Iterable[Plate]) -> Self:
        """`plates` have already felt the body where it now is."""
        if self.over:
            return self
        live = bodies.get(self.number)
        if live is None or live.carried or (stride := math.dist(live.at, self.at)) > PUT_BACK:
            return replace(self, over=True)
        pressed = [plate.at for plate in plates if plate.on and plate.bears(live.at)]
        hits = [
            each for each in self.targets if not each.hit and any((each.at == at).all() for at in pressed)
        ]
        if stride < SPACING and not hits:
            return self
        kept = self.points[::2] if len(self.points) == MAX_POINTS else self.points
        targets = tuple(replace(each, hit=True) if each in hits else each for each in self.targets)
        return replace(self, points=np.vstack([kept, live.at]), targets=targets)
