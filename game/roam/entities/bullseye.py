"""A bullseye is a target on the ground, which in 4D is a ball. The nearer a body stops, the better."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.challenge import CHALLENGE_KEYS, Challenge
from game.roam.context import TickContext
from game.roam.movement import LEVEL
from game.world import scene_keys as keys
from game.world.scene_keys import Keys, SceneKey

RINGS = 5


@dataclass(eq=False, kw_only=True)
class Bullseye(Challenge):
    TABLE = "bullseye"
    KEYS: ClassVar[Keys] = CHALLENGE_KEYS | {
        "radius": SceneKey(keys.number(0.1, 1000), 2.5),
        "distance": SceneKey(keys.number(0, 1000), 0.0),
    }
    UNIT = "points"

    radius: float
    distance: float  # from which a body must come

    def points(self, live: LiveBody) -> int:
        away = float(np.linalg.norm((live.at - self.at) * LEVEL)) / self.radius
        counts = live.asleep and self.came_from(live, self.distance)
        return max(0, RINGS - math.floor(RINGS * away)) if counts else 0

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float:
        return sum(map(self.points, bodies))
