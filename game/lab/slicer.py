"""A shape being sliced: how it is turned, where it is cut, and what was last done."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from game.lab.specimens import LabShape, Slice
from game.space import turns
from game.space.axes import Matrix, Plane
from game.space.rotations import ease

SWEEP_SECONDS = 7.0  # for the cut to go once through the shape
TWEEN_SECONDS = 1.3
SPIN_RATE = math.tau / 20
SECOND_RATE = SPIN_RATE * 0.618  # out of step with the first, so that a double rotation keeps changing
SNAP_SINE = math.sin(math.radians(6))
# What a 3D counterpart does for each turn and each lead: z stands in for w.
PLANE_IN_3D = {Plane.XW: Plane.XZ, Plane.YW: Plane.YZ, Plane.ZW: Plane.YZ}
PART_IN_3D = {"cell": "face", "face": "edge", "ridge": "rim"}


class Spin(Enum):
    OFF = auto()
    SINGLE = auto()
    DOUBLE = auto()


class Topic(Enum):
    """What the player did last, and so what wants explaining."""

    START = auto()
    TURN = auto()
    QUARTER = auto()
    SLIDE = auto()
    LEAD = auto()


@dataclass(frozen=True)
class Tween:
    """An eased move: a turn by these angles, while the cut slides by this much."""

    angles: Mapping[Plane, float]
    slide: float = 0.0


class ShapeSlicer:
    """A shape's pose and cut. Turns are about the viewer's axes, so a plane's name always means the same."""

    def __init__(self, specimen: LabShape, counterpart: LabShape | None = None) -> None:
        self.specimen = specimen
        self.dimension = specimen.dimension
        self.counterpart = (
            ShapeSlicer(counterpart) if counterpart else None
        )  # it does the same, one dimension down
        self.planes = turns.planes(self.dimension)
        self.pose: Matrix = np.eye(self.dimension)
        self.offset = 0.0
        self.plane = self.planes[-1]
        self.spin = Spin.OFF
        self.sweep_direction = 0  # the way that the cut is sliding by itself
        self.topic = Topic.START
        self.lead = ""  # the one last asked for
        self._slice = specimen.slice(self.pose, 0.0)
        self._manual_turn: Mapping[Plane, float] = {}
        self._drag_start_pose: Matrix | None = None  # the pose at which the hand took hold
        self._tweens: list[Tween] = []
        self._progress = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._tweens or self.sweep_direction) or self.spin is not Spin.OFF

    @property
    def rates(self) -> Mapping[Plane, float]:
        """The planes that are turning, with their relative speeds. At rest, the plane that last turned."""
        if self._tweens and self._tweens[0].angles:
            return self._tweens[0].angles
        if self.spin is Spin.DOUBLE and not self._manual_turn:
            return {self.plane: SPIN_RATE, self.plane.fixed: SECOND_RATE}
        return self._manual_turn or {self.plane: SPIN_RATE}

    @property
    def first_part(self) -> str | None:
        """The kind of part that meets the cut first, if it lies square to it. Each has its own distance."""
        first = self.specimen.offset_range(self.pose)[0]
        vertices = self.specimen.vertices
        near = 1e-7 * self.specimen.radius
        leads = self.specimen.first_directions.items()
        if self.specimen.curved:
            return next(
                (name for name, direction in leads if abs(direction @ self.pose[-1]) > 1 - 1e-9), None
            )
        return next(
            (name for name, direction in leads if abs((vertices @ direction).max() + first) < near), None
        )

    def slice(self) -> Slice:
        if self._slice.pose is not self.pose or self._slice.offset != self.offset:
            self._slice = self.specimen.slice(self.pose, self.offset)
        return self._slice

    def start_demo(self, moving: bool) -> None:
        """Begin at a telling angle, in a double rotation."""
        self.plane = Plane.XW
        self.spin = Spin.DOUBLE if moving else Spin.OFF
        self.offset = 0.2 * self.specimen.radius  # off the centre, the section changes more
        self._rotate({Plane.YW: 0.3, Plane.XW: 0.35})

    def turn(self, angles: Mapping[Plane, float]) -> None:
        """This frame's turn by hand. With no planes, the hand has let go."""
        self._manual_turn = angles = {plane: angle for plane, angle in angles.items() if plane in self.planes}
        if not angles:
            self._snap_on_release()
            return
        if self._drag_start_pose is None:
            self._drag_start_pose = self.pose
        if self.plane not in angles:
            self.plane = next(iter(angles))
        self._begin(Topic.TURN)
        self._rotate(angles)

    def slide_to(self, offset: float) -> None:
        self.offset = min(max(offset, -self.specimen.radius), self.specimen.radius)
        self.sweep_direction = 0
        self._tweens = [Tween(tween.angles) for tween in self._tweens]
        if self.spin is Spin.OFF:
            self.topic = Topic.SLIDE

    def choose(self, plane: Plane) -> None:
        """Make a quarter turn in this plane, after any that are under way. If spinning, spin in it."""
        self.plane = plane
        if self.spin is Spin.OFF:
            self.topic = Topic.QUARTER
            self._tweens.append(Tween({plane: math.pi / 2}))
            if self.counterpart:
                self.counterpart.choose(PLANE_IN_3D.get(plane, Plane.XY))

    def toggle(self, spin: Spin) -> None:
        self._begin(Topic.TURN)
        self.spin = Spin.OFF if self.spin is spin else spin

    def toggle_sweep(self) -> None:
        self.sweep_direction = 0 if self.sweep_direction else 1
        if self.spin is Spin.OFF:
            self.topic = Topic.SLIDE

    def turn_first(self, part: str) -> None:
        """Cut through the centre, with one of the shape's `first_directions` first."""
        self._move_to_preset(Topic.LEAD, self.specimen.first_pose(part))
        self.lead = part
        if self.counterpart:
            known = self.counterpart.specimen.first_directions
            if (lower := PART_IN_3D.get(part, part)) in known:
                self.counterpart.turn_first(lower)

    def reset(self) -> None:
        self._move_to_preset(Topic.START, np.eye(self.dimension))
        self.plane = self.planes[-1]
        self.sweep_direction = 0
        if self.counterpart:
            self.counterpart.reset()

    def advance(self, dt: float, instant: bool = False) -> None:
        """Let time pass. With `instant`, tweens jump to their ends."""
        if self.spin is not Spin.OFF and not self._manual_turn:
            self._rotate({plane: rate * dt for plane, rate in self.rates.items()})
        while self._tweens and instant:
            self._advance_tween(1.0)
        if self._tweens:
            self._advance_tween(self._progress + dt * len(self._tweens) / TWEEN_SECONDS)
        if not (self.sweep_direction or self.counterpart):
            return
        low, high = self.specimen.offset_range(self.pose)
        if self.sweep_direction:
            self.sweep_direction = (
                1 if self.offset <= low else -1 if self.offset >= high else self.sweep_direction
            )
            self.offset += self.sweep_direction * (high - low) * dt / SWEEP_SECONDS
        if self.counterpart:
            self.counterpart.advance(dt, instant)
            # The two enter the cut together, are halved together, and leave together.
            first, last = self.counterpart.specimen.offset_range(self.counterpart.pose)
            self.counterpart.offset = self.offset * (first / low if self.offset < 0 else last / high)

    def _move_to_preset(self, topic: Topic, pose: Matrix) -> None:
        self._begin(topic)
        self.spin = Spin.OFF
        self._tween_to(pose, 0.0 if self.sweep_direction else -self.offset)

    def _begin(self, topic: Topic) -> None:
        self.topic = topic
        self._tweens = []
        self._progress = 0.0

    def _rotate(self, angles: Mapping[Plane, float]) -> None:
        self.pose = turns.compose_rotations(angles, self.dimension) @ self.pose
        if self.counterpart:
            for plane, angle in angles.items():
                self.counterpart._rotate({PLANE_IN_3D.get(plane, Plane.XY): angle})

    def _snap_on_release(self) -> None:
        """Finish a manual turn that has stopped close to a quarter turn."""
        start = self._drag_start_pose
        self._drag_start_pose = None
        if start is None or self.spin is not Spin.OFF:
            return
        square = np.round(self.pose)
        if np.abs(self.pose - square).max() < SNAP_SINE <= np.abs(start - square).max():
            self._tween_to(square, 0.0)

    def _tween_to(self, pose: Matrix, slide: float) -> None:
        self._tweens.append(Tween(turns.givens_angles(pose @ self.pose.T), slide))

    def _advance_tween(self, progress: float) -> None:
        tween = self._tweens[0]
        before = ease(self._progress)
        after = ease(progress)
        done, now = (
            turns.compose_rotations(
                {plane: angle * fraction for plane, angle in tween.angles.items()}, self.dimension
            )
            for fraction in (before, after)
        )
        self.pose = now @ done.T @ self.pose
        self.offset += tween.slide * (after - before)
        self._progress = progress
        if progress >= 1:
            self._tweens = self._tweens[1:]
            self._progress = 0.0
