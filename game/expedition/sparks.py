"""Sparks: a string of lights along the trail or the course in hand. Catching one gives speed."""

import math
from typing import NamedTuple

import numpy as np

from game.creatures.points import UP, Point, plus
from game.creatures.species import Note
from game.expedition.context import ExpeditionContext, ExpeditionEntity, Voice
from game.expedition.course import SCALE, CourseTask
from game.expedition.task import Task
from game.expedition.ways import Way
from game.world.entity import TICKS_PER_SECOND

HEIGHT = 1.2
SHOWN = 8  # ahead of the player
CATCH_CELLS = 2.0  # within the slice
BOOST_TICKS = 2 * TICKS_PER_SECOND
BOOST = 1.55


class SparkLine(NamedTuple):
    way: Way
    spacing: float  # cells
    leeway: float  # cells from the slice, within which one comes into it
    quickens: bool


def on_trail(task: Task) -> SparkLine:
    return SparkLine(task.trail, 7.0, 4.0, True)


def on_course(task: CourseTask) -> SparkLine:
    """The sparks of a course. They keep nearer to their own slices, so that finding them is the task."""
    return SparkLine(task.course, 4.0, 0.45 * task.rules.reach, task.rules.quickens)


class Sparks(ExpeditionEntity):
    def __init__(self, context: ExpeditionContext) -> None:
        super().__init__(context)
        self.line: SparkLine | None = None  # which the leader sets

    @property
    def speed(self) -> float:
        """A factor on the player's."""
        caught = self.expedition.tick < self.expedition.journey.boost_ends
        return BOOST if caught and self.line and self.line.quickens else 1.0

    def ahead(self) -> dict[int, Point]:
        """The sparks ahead of the player, by their numbers along the trail."""
        if self.line is None:
            return {}
        (way, spacing, *_), caught = self.line, self.expedition.journey.caught
        first = int(way.nearest(self.expedition.feet)[0] / spacing)
        numbers = range(max(first, 1), min(first + SHOWN, int(way.length / spacing)))
        return {n: plus(way.at(n * spacing), UP, HEIGHT) for n in numbers if n not in caught}

    def tick(self, context: object) -> None:
        expedition, journey, line = self.expedition, self.expedition.journey, self.line
        if line is None or not expedition.every(4):
            return
        middle = plus(expedition.feet, UP, HEIGHT)
        for number, spark in self.ahead().items():
            if (distance := math.dist(middle, spark)) > line.leeway + CATCH_CELLS:
                continue
            offset = abs(expedition.offset(spark))
            if offset < line.leeway and distance**2 - offset**2 < CATCH_CELLS**2:
                journey.streak = journey.streak + 1 if expedition.tick < journey.boost_ends else 1
                journey.caught = [*journey.caught[-2 * SHOWN :], number]
                journey.boost_ends = expedition.tick + BOOST_TICKS
                expedition.tell_once("sparks", "Run through the sparks! They make you quick.", urgent=False)
                pitch = SCALE[(journey.streak - 1) % len(SCALE)]
                name = f"{journey.streak} sparks in a row" if journey.streak > 1 else "A spark"
                expedition.sound(Voice(np.array(spark), name, (Note(pitch, pitch, 0.2),), math.inf))
