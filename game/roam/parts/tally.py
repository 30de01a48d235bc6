"""A tally counts the bodies that have been knocked over or away, and is on once there are enough."""

import math
from dataclasses import dataclass, replace
from typing import Self

from game.roam.bodies import LiveBody
from game.roam.parts.part import PLACED, Part, Situation, check_bodies, names
from game.space.axes import Axis
from game.world import scene_keys as keys
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

AWAY = 0.5  # cells from where it began
OVER = math.cos(math.radians(35))

KEYS = PLACED | {"body": SceneKey(names), "count": SceneKey(keys.number(1, 1000, whole=True), None)}


@dataclass(frozen=True, eq=False, kw_only=True)
class KnockCount(Part):
    body: tuple[str, ...]
    count: int
    down: frozenset[int] = frozenset()  # the bodies' numbers

    def after(self, now: Situation) -> Self:
        down = self.down | {live.number for live in now.loose(self.body) if _knocked(live)}
        return replace(self, down=down, on=len(down) >= self.count)


def _knocked(live: LiveBody) -> bool:
    upright = live.frame[Axis.Y] @ live.body.frame[Axis.Y]
    return bool(math.dist(live.at, live.body.at) > AWAY or upright < OVER)


def make(world: World, values: Values) -> KnockCount:
    check_bodies(world, "body", values["body"])
    every = sum(body.name.lower() in values["body"] for body in world.bodies)
    return KnockCount(
        at=values["at"], name=values["name"], body=values["body"], count=int(values["count"] or every)
    )
