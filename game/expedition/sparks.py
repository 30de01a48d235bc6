"""Sparks: a string of lights along the trail that is being followed. Each one that is caught gives speed."""

import math

import numpy as np

from game.creatures.creature import TICKS_PER_SECOND
from game.creatures.points import UP, Point, plus
from game.creatures.species import Note
from game.expedition.context import ExpeditionContext, ExpeditionEntity, Voice
from game.expedition.course import SCALE
from game.expedition.ways import Way

SPACING = 7.0  # cells
HEIGHT = 1.2
SHOWN = 7  # ahead of the last that was caught
SLICE_CELLS = 4.0  # from the slice, within which one comes into it
CATCH_CELLS = 2.0  # within the slice
BOOST_TICKS = 2 * TICKS_PER_SECOND
BOOST = 1.55


class Sparks(ExpeditionEntity):
    def __init__(self, context: ExpeditionContext) -> None:
        super().__init__(context)
        self.trail: Way | None = None  # which the guide sets

    @property
    def speed(self) -> float:
        """A factor on the player's."""
        return BOOST if self.expedition.tick < self.expedition.journey.boost_ends else 1.0

    def ahead(self) -> dict[int, Point]:
        """By their numbers along the trail."""
        if self.trail is None:
            return {}
        journey = self.expedition.journey
        first = int(self.trail.nearest(self.expedition.feet)[0] / SPACING)
        numbers = range(max(first, 1), min(first + SHOWN, int(self.trail.length / SPACING)))
        return {n: plus(self.trail.at(n * SPACING), UP, HEIGHT) for n in numbers if n not in journey.caught}

    def tick(self, context: object) -> None:
        expedition, journey = self.expedition, self.expedition.journey
        if not expedition.every(4):
            return
        middle = plus(expedition.feet, UP, HEIGHT)
        for number, spark in self.ahead().items():
            if (distance := math.dist(middle, spark)) > SLICE_CELLS + CATCH_CELLS:
                continue
            offset = abs(expedition.offset(spark))
            if offset < SLICE_CELLS and distance**2 - offset**2 < CATCH_CELLS**2:
                journey.streak = journey.streak + 1 if self.speed > 1 else 1
                journey.caught = [*journey.caught[-2 * SHOWN :], number]
                journey.boost_ends = expedition.tick + BOOST_TICKS
                expedition.tell_once("sparks", "Run through the sparks! They make you quick.", urgent=False)
                pitch = SCALE[(journey.streak - 1) % len(SCALE)]
                expedition.sound(
                    Voice(np.array(spark), f"Quick! ×{journey.streak}", (Note(pitch, pitch, 0.2),), math.inf)
                )
