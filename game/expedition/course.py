"""A region that is crossed: up the river or the tree, over the mesas, or through the caves.

Lights stand along the way, so that the player knows when they have guessed right.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.creatures.ground import Walker
from game.creatures.points import UP, Point, plus, point_of, standing_in
from game.creatures.species import Note
from game.expedition.context import Voice
from game.expedition.task import Task
from game.roam.events import EventKind
from game.space.frames import Pose
from game.world.collider import SKIN, WALKER
from game.world.entity import TICKS_PER_SECOND

PLAYER = Walker(WALKER.radius, WALKER.below + WALKER.above, 1.4)
LIGHT_HEIGHT = 1.3  # cells over the way
FALL_CELLS = 6.0
SONG_TICKS = 3 * TICKS_PER_SECOND
SONG_CELLS = 60.0
SCALE = (392.0, 440.0, 523.25, 587.33, 659.25, 783.99, 880.0, 1046.5, 1174.66, 1318.5, 1568.0, 1760.0)


class CourseRules(NamedTuple):
    lights: int
    reach: float  # cells from a light, at which it is lit
    sight: int | None  # the point of the course that is faced on arriving; None for the shrine
    first: int = 2  # and that at which the first light stands
    quickens: bool = True  # whether its sparks give speed
    catches: bool = False  # whether a fall is taken back
    sings: bool = False  # whether the next light is heard
    turn_tip: int = 0  # the light whose cheer teaches a turn


RULES = {
    "river": CourseRules(7, 6.5, 4, turn_tip=3),
    "old_forest": CourseRules(8, 3.0, 62, first=0, quickens=False, catches=True, turn_tip=1),
    "mesas": CourseRules(6, 6.5, None, catches=True),
    "caves": CourseRules(12, 4.5, 10, sings=True),
}


class CourseTask(Task):
    """A course of lights. The stage is how many are lit, and reaching one lights those before it too."""

    @property
    def rules(self) -> CourseRules:
        return RULES[self.region.key]

    @cached_property
    def lights(self) -> list[Point]:
        first = self.course.nearest(standing_in(self.site.course[self.rules.first]))[0]
        alongs = np.linspace(first, self.course.length, self.rules.lights, endpoint=False)
        return [plus(self.course.at(along), UP, LIGHT_HEIGHT) for along in alongs.tolist()]

    @property
    def objective(self) -> str:
        return f"{self.region.goal} · {self.stage} of {self.rules.lights} lights"

    @property
    def sight(self) -> Point:
        return super().sight if self.rules.sight is None else standing_in(self.site.course[self.rules.sight])

    @property
    def next_mark(self) -> Point:
        return self.lights[self.stage] if self.stage < len(self.lights) else point_of(self.at)

    def whereabouts(self) -> str:
        name = "next light" if self.stage < len(self.lights) else "shrine"
        if abs(offset := self.expedition.offset(self.next_mark)) < self.rules.reach / 2:
            return f"The {name} is this way, in this very slice!"
        side = "ana" if offset > 0 else "kata"
        return f"The {name} is this way, but in a slice toward {side}. The gauge shows how far."

    def advance(self, feet: Point) -> None:
        expedition, middle = self.expedition, plus(feet, UP, LIGHT_HEIGHT)
        for number, light in enumerate(self.lights[self.stage :], self.stage):
            if math.dist(middle, light) < self.rules.reach:
                self.stage = number + 1
                self.stop_showing_the_way()
                pitch = SCALE[number]
                notes = (Note(pitch, pitch, 0.12), Note(1.5 * pitch, 1.5 * pitch, 0.7))
                expedition.sound(
                    Voice(np.array(light), f"{self.stage} of {len(self.lights)}", notes, math.inf)
                )
                expedition.companion.show_off()
                needless = self.stage == self.rules.turn_tip and expedition.has_turned
                if not needless and (cheer := self.region.cheers.get(self.stage)):
                    expedition.tell(cheer)
        if self.rules.sings and expedition.every(SONG_TICKS):
            singer = np.array(self.lights[self.stage]) if self.stage < len(self.lights) else self.at
            expedition.sound(
                Voice(singer, "Singing", (Note(523, 523, 0.5), Note(659, 659, 1.2)), SONG_CELLS, guides=True)
            )
        if self.rules.catches:
            self._catch(feet)

    def _catch(self, feet: Point) -> None:
        expedition, journey, mover = self.expedition, self.expedition.journey, self.expedition.player.mover
        if mover.grounded:
            along, gap = self.course.nearest(feet)
            on_it = gap < 2 * self.rules.reach and abs(self.course.at(along)[1] - feet[1]) < 2
            if on_it:
                journey.foothold = self.course.at(along)
        foothold = journey.foothold
        if not foothold or feet[1] > foothold[1] - FALL_CELLS:
            return
        journey.foothold = None
        place = expedition.ground.standing(foothold, PLAYER)
        if place and abs(place[1] - foothold[1]) < 2 and mover.walking and not mover.gliding:
            eye = np.array(plus(place, UP, WALKER.below + SKIN))
            expedition.player.stand(Pose(eye, expedition.player.body_pose.frame))
            expedition.emit(
                EventKind.SLIPPED, text="Pip has caught you. You are back where the way was firm."
            )
