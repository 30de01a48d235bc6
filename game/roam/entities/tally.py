"""A tally counts the bodies that have been knocked over or away, and is on once there are enough."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from game.roam.bodies import LiveBody
from game.roam.command import TICK
from game.roam.context import TickContext
from game.space.axes import Axis
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.scene import Scene
from game.world.scene_keys import Keys, SceneKey

KNOCKED_DISTANCE = 0.5  # cells from where it began
KNOCKED_COSINE = math.cos(math.radians(35))
TOPPLE_SECONDS = 2.0  # for which a counted body is left to fall, and to knock others


@dataclass(eq=False, kw_only=True)
class Tally(Part):
    TABLE = "tally"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "body": SceneKey(keys.names),
        "count": SceneKey(keys.number(1, 1000, whole=True), None),
        "sweeps": SceneKey(keys.flag, False),
    }

    body: tuple[str, ...]
    count: int | None  # None wants them all
    sweeps: bool  # whether it clears away those that it has counted, which may still look upright
    wanted: int = 0
    down: Mapping[int, float] = field(default_factory=dict)  # seconds since, by the body's id

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", self.body)

    def prepare(self, scene: Scene) -> None:
        self.wanted = int(self.count or sum(body.name.lower() in self.body for body in scene.bodies))

    def tick(self, context: TickContext) -> None:
        down = dict(self.down)
        for live in context.loose(self.body):
            if live.id in down or _knocked(live):
                down[live.id] = down.get(live.id, 0) + TICK
                if self.sweeps and down[live.id] > TOPPLE_SECONDS and not live.carried:
                    context.bodies.remove(live)
        self.down = down
        context.switch(self, len(down) >= self.wanted)


def _knocked(live: LiveBody) -> bool:
    upright = live.frame[Axis.Y] @ live.body.frame[Axis.Y]
    return bool(math.dist(live.at, live.body.at) > KNOCKED_DISTANCE or upright < KNOCKED_COSINE)
