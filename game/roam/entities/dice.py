"""Dice are polytopes that show the number of the cell on which they lie. The score is their total."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from game.roam.bodies import LiveBody
from game.roam.challenge import CHALLENGE_KEYS, Challenge
from game.roam.context import TickContext
from game.space.axes import Axis
from game.world.scene_keys import Keys

FLAT_COSINE = 0.999


class Roll(NamedTuple):
    die: LiveBody
    number: int
    sides: int


@dataclass(eq=False, kw_only=True)
class Dice(Challenge):
    TABLE = "dice"
    KEYS: ClassVar[Keys] = CHALLENGE_KEYS

    rolls: tuple[Roll, ...] = ()  # of those that have come to rest

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float | None:
        rolls, moving = [], False
        for live in bodies:
            part = live.body.parts[0]
            if len(live.body.parts) > 1 or part.polytope is None:
                continue
            downward = part.polytope.normals @ -(live.frame @ part.frame)[Axis.Y]
            if live.asleep or (
                downward.max() > FLAT_COSINE and context.bodies.at_rest(live) and not live.carried
            ):
                rolls.append(Roll(live, int(downward.argmax()) + 1, len(downward)))
            else:
                moving = True
        self.rolls = tuple(rolls)
        return None if moving else sum(roll.number for roll in rolls)
