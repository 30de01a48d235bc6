"""A tally counts the bodies that have been knocked over or away, and is on once there are enough."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from game.roam.bodies import LiveBody
from game.roam.command import TICK
from game.roam.parts.part import PLACED, Part, Situation, check_bodies, names
from game.space.axes import Axis
from game.world import scene_keys as keys
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

AWAY = 0.5  # cells from where it began
OVER = math.cos(math.radians(35))
TOPPLING = 2.0  # seconds for which a counted body is left to fall, and to knock others

KEYS = PLACED | {
    "body": SceneKey(names),
    "count": SceneKey(keys.number(1, 1000, whole=True), None),
    "sweeps": SceneKey(keys.flag, False),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class KnockCount(Part):
    body: tuple[str, ...]
    count: int
    sweeps: bool  # whether it clears away those that it has counted, which may still look upright
    down: Mapping[int, float] = field(default_factory=dict)  # seconds since, by the body's number

    def after(self, now: Situation) -> Self:
        down = dict(self.down)
        for live in now.loose(self.body):
            if live.number in down or _knocked(live):
                down[live.number] = down.get(live.number, 0) + TICK
                if self.sweeps and down[live.number] > TOPPLING and not live.carried:
                    now.bodies.remove(live.number)
        return replace(self, down=down, on=len(down) >= self.count)


def _knocked(live: LiveBody) -> bool:
    upright = live.frame[Axis.Y] @ live.body.frame[Axis.Y]
    return bool(math.dist(live.at, live.body.at) > AWAY or upright < OVER)


def make(world: World, values: Values) -> KnockCount:
    check_bodies(world, "body", values["body"])
    every = sum(body.name.lower() in values["body"] for body in world.bodies)
    values["count"] = int(values["count"] or every)
    return KnockCount(**values)
