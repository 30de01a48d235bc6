"""A shape being sliced: how it is turned, where it is cut, and what was last done."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from game.lab.specimens import Slice, Specimen
from game.space import turns
from game.space.axes import Matrix, Plane
from game.space.rotations import ease

PASSAGE_SECONDS = 7.0  # for the cut to go once through the shape
GLIDE_SECONDS = 1.3
SPIN_RATE = math.tau / 20
SECOND_RATE = SPIN_RATE * 0.618  # out of step with the first, so that a double rotation keeps changing
DETENT = math.sin(math.radians(6))
# What a 3D counterpart does for each turn and each lead: z stands in for w.
LOWER_PLANE = {Plane.XW: Plane.XZ, Plane.YW: Plane.YZ, Plane.ZW: Plane.YZ}
LOWER_LEAD = {"Cell": "Face", "Face": "Edge", "Ridge": "Rim"}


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
class SlicerMove:
    """An eased move: a turn by these angles, while the cut slides by this much."""

    angles: Mapping[Plane, float]
    slide: float = 0.0


class ShapeSlicer:
    """Turns are about the viewer's axes, not the shape's own, so a plane's name always means the same."""

    def __init__(self, specimen: Specimen, counterpart: Specimen | None = None) -> None:
        self.specimen = specimen
        self.dimension = specimen.dimension
        self.twin = ShapeSlicer(counterpart) if counterpart else None  # it does the same, one dimension down
        self.planes = turns.planes(self.dimension)
        self.pose: Matrix = np.eye(self.dimension)
        self.offset = 0.0
        self.plane = self.planes[-1]
        self.spin = Spin.OFF
        self.passing = 0  # the way that the cut is sliding by itself
        self.topic = Topic.START
        self.lead = ""  # the one last asked for
        self._slice = specimen.slice(self.pose, 0.0)
        self._by_hand: Mapping[Plane, float] = {}
        self._taken_from: Matrix | None = None  # the pose at which the hand took hold
        self._glides: list[SlicerMove] = []
        self._progress = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._glides or self.passing) or self.spin is not Spin.OFF

    @property
    def rates(self) -> Mapping[Plane, float]:
        """The planes that are turning, with their relative speeds. At rest, the plane that last turned."""
        if self._glides and self._glides[0].angles:
            return self._glides[0].angles
        if self.spin is Spin.DOUBLE and not self._by_hand:
            return {self.plane: SPIN_RATE, self.plane.fixed: SECOND_RATE}
        return self._by_hand or {self.plane: SPIN_RATE}

    @property
    def leading(self) -> str | None:
        """The kind of part that meets the cut first, if it lies square to it. Each has its own distance."""
        first, vertices = self.specimen.reach(self.pose)[0], self.specimen.vertices
        near = 1e-7 * self.specimen.radius
        leads = self.specimen.leads.items()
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

    def show_off(self, moving: bool) -> None:
        """Begin at a telling angle, in a double rotation."""
        self.plane, self.spin = Plane.XW, Spin.DOUBLE if moving else Spin.OFF
        self.offset = 0.2 * self.specimen.radius  # off the centre, the section changes more
        self._rotate({Plane.YW: 0.3, Plane.XW: 0.35})

    def turn(self, angles: Mapping[Plane, float]) -> None:
        """This frame's turn by hand. With no planes, the hand has let go."""
        self._by_hand = angles = {plane: angle for plane, angle in angles.items() if plane in self.planes}
        if not angles:
            self._let_go()
            return
        if self._taken_from is None:
            self._taken_from = self.pose
        if self.plane not in angles:
            self.plane = next(iter(angles))
        self._begin(Topic.TURN)
        self._rotate(angles)

    def slide_to(self, offset: float) -> None:
        self.offset, self.passing = min(max(offset, -self.specimen.radius), self.specimen.radius), 0
        self._glides = [SlicerMove(glide.angles) for glide in self._glides]
        if self.spin is Spin.OFF:
            self.topic = Topic.SLIDE

    def choose(self, plane: Plane) -> None:
        """Make a quarter turn in this plane, after any that are under way. If spinning, spin in it."""
        self.plane = plane
        if self.spin is Spin.OFF:
            self.topic = Topic.QUARTER
            self._glides.append(SlicerMove({plane: math.pi / 2}))
            if self.twin:
                self.twin.choose(LOWER_PLANE.get(plane, Plane.XY))

    def toggle(self, spin: Spin) -> None:
        self._begin(Topic.TURN)
        self.spin = Spin.OFF if self.spin is spin else spin

    def toggle_passing(self) -> None:
        self.passing = 0 if self.passing else 1
        if self.spin is Spin.OFF:
            self.topic = Topic.SLIDE

    def lead_with(self, part: str) -> None:
        """Cut through the centre, with one of the shape's `leads` first."""
        self._settle(Topic.LEAD, turns.rotation_leading_with(self.specimen.leads[part]))
        self.lead = part
        if self.twin:
            known = self.twin.specimen.leads
            if (lower := LOWER_LEAD.get(part, part)) in known:
                self.twin.lead_with(lower)

    def reset(self) -> None:
        self._settle(Topic.START, np.eye(self.dimension))
        self.plane, self.passing = self.planes[-1], 0
        if self.twin:
            self.twin.reset()

    def advance(self, dt: float, at_once: bool = False) -> None:
        """Let time pass. With `at_once`, glides jump to their ends."""
        if self.spin is not Spin.OFF and not self._by_hand:
            self._rotate({plane: rate * dt for plane, rate in self.rates.items()})
        while self._glides and at_once:
            self._glide_on(1.0)
        if self._glides:
            self._glide_on(self._progress + dt * len(self._glides) / GLIDE_SECONDS)
        if not (self.passing or self.twin):
            return
        low, high = self.specimen.reach(self.pose)
        if self.passing:
            self.passing = 1 if self.offset <= low else -1 if self.offset >= high else self.passing
            self.offset += self.passing * (high - low) * dt / PASSAGE_SECONDS
        if self.twin:
            self.twin.advance(dt, at_once)
            # The two enter the cut together, are halved together, and leave together.
            first, last = self.twin.specimen.reach(self.twin.pose)
            self.twin.offset = self.offset * (first / low if self.offset < 0 else last / high)

    def _settle(self, topic: Topic, pose: Matrix) -> None:
        self._begin(topic)
        self.spin = Spin.OFF
        self._glide_to(pose, 0.0 if self.passing else -self.offset)

    def _begin(self, topic: Topic) -> None:
        self.topic, self._glides, self._progress = topic, [], 0.0

    def _rotate(self, angles: Mapping[Plane, float]) -> None:
        self.pose = turns.compose_rotations(angles, self.dimension) @ self.pose
        if self.twin:
            for plane, angle in angles.items():
                self.twin._rotate({LOWER_PLANE.get(plane, Plane.XY): angle})

    def _let_go(self) -> None:
        """A hand cannot stop at exactly a quarter turn, so one that comes close is finished for it."""
        start, self._taken_from = self._taken_from, None
        if start is None or self.spin is not Spin.OFF:
            return
        square = np.round(self.pose)
        if np.abs(self.pose - square).max() < DETENT <= np.abs(start - square).max():
            self._glide_to(square, 0.0)

    def _glide_to(self, pose: Matrix, slide: float) -> None:
        self._glides.append(SlicerMove(turns.givens_angles(pose @ self.pose.T), slide))

    def _glide_on(self, progress: float) -> None:
        glide, before, after = self._glides[0], ease(self._progress), ease(progress)
        done, now = (
            turns.compose_rotations(
                {plane: angle * share for plane, angle in glide.angles.items()}, self.dimension
            )
            for share in (before, after)
        )
        self.pose = now @ done.T @ self.pose
        self.offset += glide.slide * (after - before)
        self._progress = progress
        if progress >= 1:
            self._glides, self._progress = self._glides[1:], 0.0
