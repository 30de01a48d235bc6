"""A speedometer is the challenge of passing on a blow: the top speed of a body that has never been held."""

import math
from dataclasses import dataclass
from typing import ClassVar

from game.roam.bodies import LiveBody
from game.roam.challenge import CHALLENGE_KEYS, Challenge
from game.roam.context import TickContext
from game.world.scene_keys import Keys


@dataclass(eq=False, kw_only=True)
class Speedometer(Challenge):
    TABLE = "speedometer"
    KEYS: ClassVar[Keys] = CHALLENGE_KEYS
    UNIT = "cells/s"
    DECIMALS = 1

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float | None:
        simulation = context.bodies.simulation
        if simulation.carried is not None:  # or it could be batted with a body in hand
            return None
        moving = [live for live in bodies if not live.asleep and live.id not in self.let_go_at]
        return max([self.score, *(math.hypot(*simulation.body(live.number).velocity) for live in moving)])
