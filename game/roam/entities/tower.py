"""A tower is the challenge of stacking: its score is the height of the highest body at rest."""

from dataclasses import dataclass
from typing import ClassVar

from game.roam.bodies import LiveBody
from game.roam.challenge import CHALLENGE_KEYS, Challenge
from game.roam.context import TickContext
from game.roam.lifting import underside
from game.space.axes import Axis
from game.world.scene_keys import Keys


@dataclass(eq=False, kw_only=True)
class Tower(Challenge):
    TABLE = "tower"
    KEYS: ClassVar[Keys] = CHALLENGE_KEYS
    UNIT = "cells"
    DECIMALS = 1

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float | None:
        highest = max(bodies, key=lambda live: live.at[Axis.Y], default=None)
        if highest is None or not highest.asleep:
            return None
        return max(0.0, float(highest.at[Axis.Y] + underside(highest.body, -highest.frame) - self.at[Axis.Y]))
