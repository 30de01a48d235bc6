"""A chain is the challenge of dominoes and skittles: its score is how many fall from one push or throw."""

import math
from dataclasses import dataclass
from typing import ClassVar

from game.roam.bodies import LiveBody
from game.roam.challenge import CHALLENGE_KEYS, Challenge
from game.roam.command import TICK
from game.roam.context import TickContext
from game.space.axes import Axis
from game.world.scene_keys import Keys

FALLEN_COSINE = math.cos(math.radians(25))
MAX_GAP_SECONDS = 2.0  # between two falls of one chain


@dataclass(eq=False, kw_only=True)
class Chain(Challenge):
    TABLE = "chain"
    KEYS: ClassVar[Keys] = CHALLENGE_KEYS
    UNIT = "down"

    _standing: frozenset[int] = frozenset()
    _fallen: frozenset[int] = frozenset()  # in this chain
    _version: int = 0  # of the bodies: it changes when the player acts on one
    _quiet_seconds: float = 0.0

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float | None:
        free = [live for live in bodies if not live.carried]
        standing = {live.id for live in free if live.frame[Axis.Y] @ live.body.frame[Axis.Y] > FALLEN_COSINE}
        falling = self._standing.intersection(live.id for live in free) - standing
        self._standing = frozenset(standing)
        self._quiet_seconds += TICK
        if context.bodies.version != self._version or self._quiet_seconds > MAX_GAP_SECONDS:
            self._fallen = frozenset()
        self._version = context.bodies.version
        if not falling or context.bodies.simulation.carried is not None:
            return None
        self._quiet_seconds = 0.0
        self._fallen |= falling
        return len(self._fallen)
