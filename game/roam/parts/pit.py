"""A pit is an unseen box that sends back what enters it, as a fall does."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from game.roam.command import TICK
from game.roam.parts.part import NAMES, PLACED, Part, Situation, check_bodies
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.scene_bodies import SIZE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

KEYS = PLACED | {
    "size": SceneKey(SIZE),
    "body": NAMES,
    "resting": SceneKey(keys.flag, False),
    "seconds": SceneKey(keys.number(0, 600), 0.0),
    "says": SceneKey(keys.line, ""),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Pit(Part):
    """It is on when the player is in it."""

    size: Vector
    body: tuple[str, ...]  # with none named, it is for the player alone
    resting: bool  # whether it waits for a body to stop
    seconds: float  # for which a body may stay, so that a throw is seen to its end
    says: str  # to a player whom it sends back, in place of the words for a fall
    stayed: Mapping[int, float] = field(default_factory=dict)  # by the body's number

    def holds(self, point: Vector) -> bool:
        return bool((np.abs(point - self.at) <= self.size / 2).all())

    def after(self, now: Situation) -> Self:
        if not self.body:
            return replace(self, on=self.holds(now.player.eye))
        stayed = {}
        for live in now.loose(self.body):
            if self.holds(live.at) and not live.carried and (live.asleep or not self.resting):
                stayed[live.number] = self.stayed.get(live.number, 0) + TICK
                if stayed[live.number] > self.seconds:
                    now.bodies.simulation.place(live.number, live.body.at, live.body.frame)
        return replace(self, stayed=stayed)


def make(world: World, values: Values) -> Pit:
    check_bodies(world, "body", values["body"])
    return Pit(**values)
