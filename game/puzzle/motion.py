"""How the picture catches up with the rules. A move happens at once; its motions then play in order."""

import math
from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from game.puzzle.moves import Move, Step, Turn
from game.puzzle.stage import Stage
from game.space.axes import Axis, Face, Vector
from game.space.rotations import ease

HOP_SECONDS = 0.17
TURN_SECONDS = 0.8
SPIN_SECONDS = 0.35
GRAVITY = 34.0  # cells a second, each second
HURRY = 0.45  # the extra speed for each motion that is waiting


@dataclass(frozen=True)
class Motion:
    """A turn of `stage`, or the player's shift within it, between two points of its progress."""

    stage: Stage
    seconds: float
    turn: Turn | None = None
    shift: Vector = field(default_factory=lambda: np.zeros(3))
    start: float = 0.0
    end: float = 1.0

    @property
    def falls(self) -> bool:
        return bool(self.shift[Axis.Y] < 0)

    def reversed(self) -> "Motion":
        return replace(self, start=self.end, end=self.start, seconds=0.6 * self.seconds)


@dataclass(frozen=True)
class Moment:
    """What to draw. Positions are in a space that turns do not disturb, so a camera can live in it."""

    stage: Stage
    origin: Vector  # where the cell `stage.player` is
    body: Vector  # where the player is
    turn: Turn | None = None
    progress: float = 0.0
    stretch: float = 0.0  # from 0 at rest to 1 in mid-air


def motions(before: Stage, move: Move, after: Stage) -> list[Motion]:
    """The hop or the turn, and then the fall if there is one."""
    if isinstance(move, Step):
        shift = Face.of(move.axis, move.sign).normal
        shift[Axis.Y] = after.player[Axis.Y] > before.player[Axis.Y]
        first = Motion(before, HOP_SECONDS * (1 + 0.4 * shift[Axis.Y]), shift=shift[:3])
        poised = replace(before, player=tuple((before.player + shift).astype(int).tolist()))
    else:
        first = Motion(before, TURN_SECONDS if move.counts else SPIN_SECONDS, move)
        poised = before.turned(move)
    drop = poised.player[Axis.Y] - after.player[Axis.Y]
    fall = Motion(poised, math.sqrt(2 * drop / GRAVITY), shift=np.array([0.0, -drop, 0.0]))
    return [first, fall] if drop else [first]


class Animator:
    def __init__(self, stage: Stage) -> None:
        self.facing = np.array([1.0, 0.0, 0.0])
        self.scrub: tuple[Turn, float] | None = None  # a turn that is held part-way, and not yet made
        self._stage = stage
        self._place = np.zeros(3)
        self._waiting: deque[Motion] = deque()
        self._time = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def settled(self) -> bool:
        """Whether the blocks are where the rules have them, though the player may still be on the way."""
        return self.scrub is None and all(motion.turn is None for motion in self._waiting)

    def add(self, more: list[Motion], then: Stage) -> None:
        self._waiting.extend(more)
        self._stage = then

    def advance(self, seconds: float) -> list[Motion]:
        """Let time pass. Returns the motions to be heard: turns that began, and hops and falls that ended."""
        heard = []
        fresh = self._time == 0
        self._time += seconds * (1 + HURRY * min(len(self._waiting) - 1, 5))
        while self._waiting:
            motion = self._waiting[0]
            if motion.turn is None and not motion.falls:
                self.facing = motion.shift * (1, 0, 1)
            ends = self._time >= motion.seconds
            if fresh if motion.turn else ends:
                heard.append(motion)
            if not ends:
                break
            self._waiting.popleft()
            self._time, fresh = self._time - motion.seconds, True
            self._place = self._place + (motion.end - motion.start) * motion.shift
        if not self._waiting:
            self._time = 0.0
        return heard

    @property
    def moment(self) -> Moment:
        if not self._waiting:
            turn, progress = self.scrub or (None, 0.0)
            return Moment(self._stage, self._place, self._place, turn, progress)
        motion = self._waiting[0]
        time = self._time / motion.seconds
        origin = self._place - motion.start * motion.shift
        if motion.turn:
            progress = motion.start + (motion.end - motion.start) * ease(time)
            return Moment(motion.stage, origin, origin, motion.turn, progress)
        along = motion.start + (motion.end - motion.start) * time
        if motion.falls:
            return Moment(motion.stage, origin, origin + along**2 * motion.shift, stretch=along)
        # A parabola, high enough on a climb to clear the block's edge.
        arc = 4 * along * (1 - along)
        lift = np.array([0, arc * (0.16 + 0.42 * motion.shift[Axis.Y]), 0])
        return Moment(motion.stage, origin, origin + along * motion.shift + lift, stretch=arc)
