"""How the picture catches up with the rules. A move happens at once; its motions then play in order."""

import math
from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from game.puzzle.effects import Shift, effects
from game.puzzle.moves import Move, Step, Turn
from game.puzzle.stage import Stage
from game.space.axes import Axis, Cell, Face, Matrix, Vector
from game.space.rotations import ease, quarter_turn

HOP_SECONDS = 0.17
TURN_SECONDS = 0.8
SPIN_SECONDS = 0.35
GRAVITY = 34.0  # cells a second, each second
PUSH_SECONDS = 0.26
LOST_DEPTH = 5  # cells below the stage, where a block that nothing catches is gone
SPEEDUP_PER_QUEUED_MOTION = 0.45  # the extra speed for each motion that is waiting


@dataclass(frozen=True)
class Motion:
    """A turn of `stage`, or a shift of the player and loose blocks, between two points of its progress."""

    stage: Stage
    seconds: float
    turn: Turn | None = None
    shift: Vector = field(default_factory=lambda: np.zeros(3))
    start: float = 0.0
    end: float = 1.0
    loose: dict[Cell, Vector] = field(default_factory=dict)  # the shift of each loose block that moves

    @property
    def drop(self) -> float:
        """The longest fall in it."""
        return -min(float(shift[Axis.Y]) for shift in (self.shift, *self.loose.values()))

    @property
    def falls(self) -> bool:
        return self.drop > 0

    def reversed(self) -> "Motion":
        return replace(self, start=self.end, end=self.start, seconds=0.6 * self.seconds)


@dataclass(frozen=True)
class AnimationFrame:
    """What to draw. Positions are in a space that turns do not disturb, so a camera can live in it."""

    stage: Stage
    origin: Vector  # where the cell `stage.player` is
    body: Vector  # where the player is
    turn: Turn | None = None
    progress: float = 0.0
    stretch: float = 0.0  # from 0 at rest to 1 in mid-air
    stride: float = 0.0  # how much of a step has been taken
    loose: dict[Cell, Vector] = field(default_factory=dict)  # how far loose blocks are from their cells

    @classmethod
    def still(cls, stage: Stage) -> "AnimationFrame":
        return cls(stage, np.zeros(3), np.zeros(3))


def motions(before: Stage, move: Move, after: Stage) -> list[Motion]:
    """The hop, push or turn; then the fall of loose blocks, and of the player, if there is one."""
    done = effects(before, move, after)
    if isinstance(move, Turn):
        first = Motion(before, TURN_SECONDS if move.counts else SPIN_SECONDS, move)
        before_falls = before.turned(move)
    else:
        first, before_falls = _step(before, move, after, done.pushed)
    before_falls = replace(before_falls, gems=before_falls.gems - {before_falls.player})
    falls = []
    shifts = [done.pushed] if done.pushed else done.fallen
    if drops := {shift.over: _down(shift.over, shift.end) for shift in shifts if shift.over != shift.end}:
        falls.append(Motion(before_falls, 0, loose=drops))
    if before_falls.player != after.player:
        falls.append(
            Motion(
                replace(before_falls, blocks=after.blocks), 0, shift=_down(before_falls.player, after.player)
            )
        )
    return [first, *(replace(fall, seconds=math.sqrt(2 * fall.drop / GRAVITY)) for fall in falls)]


def _step(before: Stage, step: Step, after: Stage, pushed: Shift | None) -> tuple[Motion, Stage]:
    """A step's motion, and the stage as that leaves it, before anything has fallen."""
    shift = Face.of(step.axis, step.sign).normal
    shift[Axis.Y] = after.player[Axis.Y] > before.player[Axis.Y]
    before_falls = replace(before, player=tuple((before.player + shift).astype(int).tolist()))
    if pushed is None:
        return Motion(before, HOP_SECONDS * (1 + 0.4 * shift[Axis.Y]), shift=shift[:3]), before_falls
    blocks = before.blocks.copy()
    blocks[pushed.start] = 0
    blocks[pushed.over] = pushed.block
    push = Motion(before, PUSH_SECONDS, shift=shift[:3], loose={pushed.start: shift[:3]})
    return push, replace(before_falls, blocks=blocks)


def _down(start: Cell, end: Cell | None) -> Vector:
    return np.array([0.0, (end[Axis.Y] if end else -LOST_DEPTH) - start[Axis.Y], 0.0])


def _falling(motion: Motion, origin: Vector, along: float) -> AnimationFrame:
    """A frame of a fall. Everything falls at one rate; gems that the player has passed are gone."""
    stage = motion.stage
    fallen = along**2 * motion.drop
    loose = {cell: np.maximum(shift, -fallen) for cell, shift in motion.loose.items()}
    if loose:
        return AnimationFrame(stage, origin, origin, loose=loose)
    x, y, z, w = stage.player
    if passed := stage.gems & {(x, y - down, z, w) for down in range(int(fallen) + 1)}:
        stage = replace(stage, gems=stage.gems - passed)
    return AnimationFrame(stage, origin, origin + along**2 * motion.shift, stretch=along)


class Animator:
    def __init__(self, stage: Stage) -> None:
        self.facing = np.array([1.0, 0.0, 0.0])
        self.scrub: tuple[Turn, float] | None = None  # a turn that is held part-way, and not yet made
        self._stage = stage
        self._place = np.zeros(3)
        self._queue: deque[Motion] = deque()
        self._time = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def settled(self) -> bool:
        """Whether the blocks are where the rules have them, though the player may still be on the way."""
        return self.scrub is None and all(motion.turn is None for motion in self._queue)

    def current_rotation(self, final: Matrix) -> Matrix:
        """The rotation that took the level to the moment's stage, given the one that takes it to the last."""
        frame = final
        for order, motion in reversed(list(enumerate(self._queue))):
            if motion.turn:
                turn = quarter_turn(motion.turn.plane, motion.turn.sign)
                frame = turn.T @ frame if motion.end == 1 else frame
                frame = turn @ frame if motion.start == 1 and order else frame
        return frame

    def add(self, more: list[Motion], then: Stage) -> None:
        self._queue.extend(more)
        self._stage = then

    def advance(self, seconds: float) -> list[Motion]:
        """Let time pass. Returns the motions to be heard: turns that began, and hops and falls that ended."""
        audible = []
        starting = self._time == 0
        self._time += seconds * (1 + SPEEDUP_PER_QUEUED_MOTION * min(len(self._queue) - 1, 5))
        while self._queue:
            motion = self._queue[0]
            if motion.turn is None and not motion.falls:
                self.facing = motion.shift * (1, 0, 1)
            ends = self._time >= motion.seconds
            if starting if motion.turn else ends:
                audible.append(motion)
            if not ends:
                break
            self._queue.popleft()
            self._time -= motion.seconds
            starting = True
            self._place = self._place + (motion.end - motion.start) * motion.shift
        if not self._queue:
            self._time = 0.0
        return audible

    @property
    def moment(self) -> AnimationFrame:
        if not self._queue:
            turn, progress = self.scrub or (None, 0.0)
            return AnimationFrame(self._stage, self._place, self._place, turn, progress)
        motion = self._queue[0]
        time = self._time / motion.seconds
        origin = self._place - motion.start * motion.shift
        if motion.turn:
            progress = motion.start + (motion.end - motion.start) * ease(time)
            return AnimationFrame(motion.stage, origin, origin, motion.turn, progress)
        along = motion.start + (motion.end - motion.start) * time
        if motion.falls:
            return _falling(motion, origin, along)
        # A parabola, high enough on a climb to clear the block's edge. A push keeps to the ground.
        arc = 0 if motion.loose else 4 * along * (1 - along)
        lift = np.array([0, arc * (0.1 + 0.48 * motion.shift[Axis.Y]), 0])
        loose = {cell: along * shift for cell, shift in motion.loose.items()}
        body = origin + along * motion.shift + lift
        return AnimationFrame(motion.stage, origin, body, stretch=arc, stride=along, loose=loose)
