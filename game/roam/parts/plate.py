"""A plate is on while enough weight lies on it. One that wants a body at rest is a cup."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.roam.movement import UPWARD
from game.roam.parts.part import NAMES, PLACED, Part, Situation, check_bodies
from game.space.axes import Axis, Vector
from game.world import scene_keys as keys
from game.world.rigid import Colour
from game.world.scene_bodies import SIZE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

PLAYER_MASS = 1.0

KEYS = PLACED | {
    "size": SceneKey(SIZE, np.array([1.6, 1.2, 1.6, 1])),
    "mass": SceneKey(keys.number(0, 1e9), 0.0),
    "count": SceneKey(keys.number(1, 1000, whole=True), 1),
    "body": NAMES,
    "colour": SceneKey(keys.colour, None),
    "resting": SceneKey(keys.flag, False),
    "stays": SceneKey(keys.flag, False),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Plate(Part):
    size: Vector  # of the space that it feels, which stands on `at`
    mass: float
    count: int
    body: tuple[str, ...]  # with none named, any body counts, and so does the player
    colour: Colour | None
    resting: bool
    stays: bool

    def bears(self, point: Vector) -> bool:
        return bool((np.abs(point - self.at - self.size[Axis.Y] / 2 * UPWARD) <= self.size / 2).all())

    def after(self, now: Situation) -> Self:
        if self.on and self.stays:
            return self
        masses = [
            live.body.mass
            for live in now.loose(self.body)
            if self.bears(live.at) and not live.carried and (not self.resting or now.resting(live))
        ]
        if not self.body and self.bears(now.player.eye - (now.player.body.below - 0.1) * UPWARD):
            masses.append(PLAYER_MASS)
        return replace(self, on=len(masses) >= self.count and sum(masses) >= self.mass - 1e-6)


def make(world: World, values: Values) -> Plate:
    check_bodies(world, "body", values["body"])
    return Plate(**values)
