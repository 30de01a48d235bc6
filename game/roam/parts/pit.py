"""A pit is an unseen box that sends back what enters it, as a fall does."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.roam.parts.part import NAMES, PLACED, Part, Situation, check_bodies
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.scene_bodies import SIZE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

KEYS = PLACED | {"size": SceneKey(SIZE), "body": NAMES, "resting": SceneKey(keys.flag, False)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Pit(Part):
    """It is on when the player is in it."""

    size: Vector
    body: tuple[str, ...]  # with none named, it is for the player alone
    resting: bool  # whether it waits for a body to stop

    def holds(self, point: Vector) -> bool:
        return bool((np.abs(point - self.at) <= self.size / 2).all())

    def after(self, now: Situation) -> Self:
        if not self.body:
            return replace(self, on=self.holds(now.player.eye))
        for live in now.loose(self.body):
            if self.holds(live.at) and not live.carried and (live.asleep or not self.resting):
                now.bodies.simulation.place(live.number, live.body.at, live.body.frame)
        return self


def make(world: World, values: Values) -> Pit:
    check_bodies(world, "body", values["body"])
    return Pit(**values)
