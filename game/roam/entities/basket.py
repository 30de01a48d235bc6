"""A basket is a box in space. Its score is how many bodies lie in it or, for a hoop, have gone through."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.challenge import CHALLENGE_KEYS, Challenge
from game.roam.context import TickContext
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.scene_keys import SIZE, Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Basket(Challenge):
    TABLE = "basket"
    KEYS: ClassVar[Keys] = CHALLENGE_KEYS | {
        "size": SceneKey(SIZE),
        "distance": SceneKey(keys.number(0, 1000), 0.0),
        "hoop": SceneKey(keys.flag, False),
    }
    UNIT = "in"

    size: Vector
    distance: float  # from which a body must come
    hoop: bool
    _counted: frozenset[int] = frozenset()

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float:
        inside = frozenset(
            live.id
            for live in bodies
            if (np.abs(live.at - self.at) <= self.size / 2).all()
            and self.came_from(live, self.distance)
            and (self.hoop or live.id in self._counted or context.bodies.at_rest(live))
        )
        self._counted = inside | self._counted if self.hoop else inside
        return len(self._counted)
