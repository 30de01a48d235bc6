"""The meadow: the companion greets the player, and leads along a path that bends out of the slice."""

import math

import numpy as np

from game.creatures.creature import Trick
from game.creatures.points import Point, standing_in
from game.expedition.task import Task
from game.space.axes import Axis
from game.space.frames import ANA
from game.world.entity import TICKS_PER_SECOND

GREETING_TICKS = 7 * TICKS_PER_SECOND
GREETING_CELLS = 3.6
NEAR_CELLS = 5.2  # from a corner, at which she runs on to the next
IN_SLICE_CELLS = 1.2
GONE_CELLS = 2.0  # out of the slice, at which she calls
FAR_CELLS = 12.0  # and at which it is better to turn than to slide
# What she calls once she has gone, and says once she is found, by the corner that she is making for.
CALLS = {
    2: "Over here! I hopped a way that you can't point. It's called {side}. Hold {key} to slide after me.",
    4: "Hide and seek! Go to the path's end, and try {{KATA}} and {{ANA}}.",
    5: "Too far to slide? Turn to face {side}! Hold {{LOOK_INTO_W}} and look {way}, until you see a shrine.",
}
FOUND = {
    2: "Found me! You see one slice of the world at a time. That's why things melt as you slide.",
    4: "You're good at this.",
}
TURNED = "You did it! The fourth direction is straight ahead now. Let go, and just walk."
SQUARE = 0.02  # the most of w that is still hidden, once the turn is done


class MeadowTask(Task):
    """Following the companion.

    The stage is the corner of the path that she leads to, or 0 while she greets.
    """

    @property
    def shows_the_way(self) -> bool:
        return True

    @property
    def is_hiding(self) -> bool:
        """Whether she leaves the player to find her by the path alone."""
        return self.stage == 4 and "sought" not in self.expedition.journey.told

    @property
    def turn_to_teach(self) -> int:
        """1 or -1 while the way on is a quarter turn to face ana or kata."""
        told, offset = self.expedition.journey.told, self.expedition.offset(self.lead())
        is_time = f"meadow {self.stage}" in told and "turned" not in told and self._is_last_leg
        return int(math.copysign(1, offset)) if is_time and abs(offset) > FAR_CELLS else 0

    @property
    def _is_last_leg(self) -> bool:
        return self.stage == len(self.site.course) - 1

    @property
    def sight(self) -> Point:
        return standing_in(self.site.place)  # the first view is already the right one

    @property
    def objective(self) -> str:
        if self.stage == len(self.site.course):
            return "Take the shape from the shrine"
        return "Find Pip" if self.is_hiding else self.region.goal

    def hint(self) -> str:
        if self.is_hiding:
            self.expedition.journey.told.append("sought")
            return "Oh, all right. I'm over here!"
        return super().hint()

    def lead(self) -> Point:
        if self.stage == 0:
            return self.course.at(GREETING_CELLS)
        return standing_in(self.site.course[min(self.stage, len(self.site.course) - 1)])

    def advance(self, feet: Point) -> None:
        expedition, pip = self.expedition, self.expedition.companion
        if self.stage == 0:
            if expedition.tick > GREETING_TICKS or math.dist(feet, standing_in(self.site.place)) > 2:
                self.stage = 1
            return
        for number, cell in enumerate(self.site.course[self.stage :], self.stage):
            corner = standing_in(cell)
            met = number > self.stage or math.dist(pip.body.end, corner) < NEAR_CELLS / 2
            if (
                met
                and math.dist(feet, corner) < NEAR_CELLS
                and abs(expedition.offset(corner)) < IN_SLICE_CELLS
            ):
                self.stage = number + 1
                pip.owed = [Trick.TWIRL if number in FOUND else Trick.NONE]
                if number in FOUND:
                    expedition.tell(FOUND[number])
        offset, corner = expedition.offset(pip.body.end), self.lead()
        last = self._is_last_leg
        if self.stage in CALLS and abs(offset) > (FAR_CELLS if last else GONE_CELLS):
            side, key, way = ("ana", "{ANA}", "up") if offset > 0 else ("kata", "{KATA}", "down")
            expedition.tell_once(
                f"meadow {self.stage}", CALLS[self.stage].format(side=side, key=key, way=way)
            )
        elif last and abs(expedition.player.pose.frame[Axis.W, ANA]) < SQUARE:
            if "turned" not in expedition.journey.told and math.dist(feet, corner) > FAR_CELLS:
                expedition.tell_once("turned", TURNED)
                expedition.glide_to(np.array(corner))  # the player seldom turns on the very corner
        elif self.stage == len(self.site.course):
            expedition.tell_once("take it", "Here's the first shape! Go on, walk up and take it.")
        if expedition.player.bump:
            expedition.tell_once(
                "bump",
                "There's a hill in that slice, right where you stand. Step aside, or come back to the path.",
            )
