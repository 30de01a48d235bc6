"""One creature. It moves in strides, so it needs no work from the start of one to the next."""

import math
from enum import StrEnum, auto
from typing import Annotated

import msgspec

from game.creatures.points import Point, across, at_height, beside, dot, plus, unit, without

RISE_SHARE = 0.28  # of a stride up a step, that is spent in rising clear of it
DROP_SHARE = 0.25  # of a stride down one, that is spent in coming down beyond it
MAX_TURN_COSINE = 0.3  # of the turn in one stride
LONG_AGO = -(10**6)

Ticks = Annotated[int, msgspec.Meta(ge=LONG_AGO, le=2**53)]


class Mood(StrEnum):
    CALM = auto()
    FEEDING = auto()
    SHY = auto()
    STARTLED = auto()
    WAITING = auto()  # it sits, and looks at the player
    GLAD = auto()


class Trick(StrEnum):
    """What a creature does in the air."""

    NONE = auto()
    TWIRL = auto()  # a whole turn in xz
    SOMERSAULT = auto()  # in yz
    INSIDE_OUT = auto()  # in xw: half way, it is its own mirror image
    VANISH = auto()  # it hops out of the slice and back
    DOUBLE = auto()  # in yz and xw at once, which only four dimensions allow


class Creature(msgspec.Struct):
    """One creature.

    Its places are those of its feet. `forward` and `ana` are level, and are its own at the stride's end.
    """

    start: Point
    end: Point
    random_state: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] = msgspec.field(name="luck")
    born: Ticks = LONG_AGO  # when it came into the world, or last slipped to another place
    began: Ticks = 0
    ends: Ticks = 0
    peak: float | None = None  # the highest ground under a walker's stride; None for a straight line
    arc: float = 0.0  # cells that it springs above that
    forward_before: Point = (0.0, 0.0, 1.0, 0.0)
    forward: Point = (0.0, 0.0, 1.0, 0.0)
    ana_before: Point = (0.0, 0.0, 0.0, 1.0)
    ana: Point = (0.0, 0.0, 0.0, 1.0)
    walked: float = 0.0  # cells, before this stride
    mood: Mood = Mood.CALM
    mood_before: Mood = Mood.CALM
    mood_ends: Ticks = 0
    trick: Trick = Trick.NONE
    seen: Ticks = LONG_AGO  # when it was last in the player's slice
    route: list[Point] = []  # the next place is the last

    def random(self) -> float:
        """A random number from 0 to 1, by a linear congruential generator, whose state is small to save."""
        self.random_state = (1664525 * self.random_state + 1013904223) % 2**32
        return self.random_state / 2**32

    def any_direction(self) -> Point:
        return unit((self.random() - 0.5, 0.0, self.random() - 0.5, self.random() - 0.5), self.forward)

    def progress(self, tick: float) -> float:
        return min(max((tick - self.began) / max(self.ends - self.began, 1), 0.0), 1.0)

    def place(self, tick: float) -> Point:
        """A walker goes forward only while it is as high as all the ground under its stride."""
        start, end, done = self.start, self.end, self.progress(tick)
        spring = 4 * self.arc * done * (1 - done)
        if self.peak is None:
            place = plus(start, plus(end, start, -1), done)
            return at_height(place, place[1] + spring)
        first = RISE_SHARE if self.peak > start[1] else 0.0
        last = 1 - DROP_SHARE if self.peak > end[1] else 1.0
        y = self.peak
        if done < first:
            y -= (self.peak - start[1]) * (1 - done / first) ** 2
        elif done > last:
            y -= (self.peak - end[1]) * ((done - last) / DROP_SHARE) ** 2
        along = min(max((done - first) / (last - first), 0.0), 1.0)
        return at_height(plus(start, across(start, end), along), y + spring)

    def begin_stride(self, tick: int, ticks: int, end: Point, peak: float | None, arc: float = 0.0) -> None:
        self.walked += math.dist(self.start, self.end)
        self.start, self.end = self.end, end
        self.began, self.ends = tick, tick + ticks
        self.peak, self.arc = peak, arc
        self.trick = Trick.NONE

    def rest(self, tick: int, ticks: int) -> None:
        self.begin_stride(tick, ticks, self.end, None)

    def appear_at(self, tick: int, place: Point) -> None:
        self.start = self.end = place
        self.born = tick
        self.route = []

    def turn(self, toward: Point, slice_ana: Point) -> None:
        """Turn part of the way to a level direction, and line up with a slice as far as that allows."""
        forward, ana = self.forward_before, self.ana_before = self.forward, self.ana
        wanted = unit(toward, forward)
        if dot(wanted, forward) < MAX_TURN_COSINE:
            aside = unit(without(wanted, forward), beside(forward, ana))
            wanted = unit(plus(aside, forward, MAX_TURN_COSINE))
        # The least rotation that takes the one forward to the other.
        ana = plus(ana, plus(forward, wanted), -dot(ana, wanted) / (1 + dot(forward, wanted)))
        lined_up = without(slice_ana, wanted)
        ana = plus(ana, lined_up, math.copysign(8.0, dot(ana, lined_up)) * dot(lined_up, lined_up))
        self.forward, self.ana = wanted, unit(without(ana, wanted))


class Flock(msgspec.Struct):
    species: str
    home: Point
    members: Annotated[list[Creature], msgspec.Meta(min_length=1)]
    kept: bool = False  # whether it stays where it is left, as one that has been herded does
    next_call: Ticks = 0
    lure: Point | None = None  # toward which it leans when it is driven
