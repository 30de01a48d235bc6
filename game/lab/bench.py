"""A tesseract or a cube on the lab's bench: how it is turned, where it is cut, and what was last done."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

import numpy as np

from game.space import tesseract
from game.space.axes import Matrix, Plane
from game.space.rotations import ease

REACH = 1.0  # a unit tesseract's vertices lie this far from its centre
GLIDE_SECONDS = 1.3
SPIN_RATE = math.tau / 16
SECOND_RATE = SPIN_RATE * 0.618  # out of step with the first, so that a double rotation keeps changing
DETENT = math.sin(math.radians(6))


class Part(IntEnum):
    """What meets the cut first, by its dimension."""

    VERTEX = 0
    EDGE = 1
    FACE = 2
    CELL = 3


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
    PRESET = auto()


@dataclass(frozen=True)
class BenchMove:
    """An eased move: a turn by these angles, while the cut slides by this much."""

    angles: Mapping[Plane, float]
    slide: float = 0.0


class Bench:
    """Turns are about the viewer's axes, not the shape's own, so a plane's name always means the same."""

    def __init__(self, dimension: int) -> None:
        self.dimension = dimension
        self.planes = tesseract.planes(dimension)
        self.pose: Matrix = np.eye(dimension)
        self.offset = 0.0
        self.plane = self.planes[-1]
        self.spin = Spin.OFF
        self.topic = Topic.START
        self.preset = Part(dimension - 1)  # the one last asked for
        self._by_hand: Mapping[Plane, float] = {}
        self._taken_from: Matrix | None = None  # the pose at which the hand took hold
        self._glides: list[BenchMove] = []
        self._progress = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._glides) or self.spin is not Spin.OFF

    @property
    def rates(self) -> Mapping[Plane, float]:
        """The planes that are turning, with their relative speeds. At rest, the plane that last turned."""
        if self._glides and self._glides[0].angles:
            return self._glides[0].angles
        if self.spin is Spin.DOUBLE and not self._by_hand:
            return {self.plane: SPIN_RATE, self.plane.fixed: SECOND_RATE}
        return self._by_hand or {self.plane: SPIN_RATE}

    @property
    def leading(self) -> Part | None:
        """The part that lies square to the cut, if one does."""
        lean = np.abs(self.pose[-1])
        leaning = lean[lean > 1e-6]
        return Part(self.dimension - len(leaning)) if np.ptp(leaning) < 1e-6 else None

    def section(self) -> tesseract.Section:
        return tesseract.section(self.pose, self.offset)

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
        self.offset = min(max(offset, -REACH), REACH)
        self._glides = [BenchMove(glide.angles) for glide in self._glides]
        if self.spin is Spin.OFF:
            self.topic = Topic.SLIDE

    def choose(self, plane: Plane) -> None:
        """Make a quarter turn in this plane, after any that are under way. If spinning, spin in it."""
        self.plane = plane
        if self.spin is Spin.OFF:
            self.topic = Topic.QUARTER
            self._glides.append(BenchMove({plane: math.pi / 2}))

    def toggle(self, spin: Spin) -> None:
        self._begin(Topic.TURN)
        self.spin = Spin.OFF if self.spin is spin else spin

    def lead_with(self, part: Part) -> None:
        """Cut through the centre, with this part first."""
        self._begin(Topic.PRESET)
        self.spin, self.preset = Spin.OFF, part
        self._glide_to(tesseract.leading_with(part, self.dimension), -self.offset)

    def reset(self) -> None:
        self.lead_with(Part(self.dimension - 1))
        self.topic, self.plane = Topic.START, self.planes[-1]

    def advance(self, dt: float, at_once: bool = False) -> None:
        """Let time pass. With `at_once`, glides jump to their ends."""
        if self.spin is not Spin.OFF and not self._by_hand:
            self._rotate({plane: rate * dt for plane, rate in self.rates.items()})
        while self._glides and at_once:
            self._glide_on(1.0)
        if self._glides:
            self._glide_on(self._progress + dt * len(self._glides) / GLIDE_SECONDS)

    def _begin(self, topic: Topic) -> None:
        self.topic, self._glides, self._progress = topic, [], 0.0

    def _rotate(self, angles: Mapping[Plane, float]) -> None:
        self.pose = tesseract.turned(angles, self.dimension) @ self.pose

    def _let_go(self) -> None:
        """A hand cannot stop at exactly a quarter turn, so one that comes close is finished for it."""
        start, self._taken_from = self._taken_from, None
        if start is None or self.spin is not Spin.OFF:
            return
        square = np.round(self.pose)
        if np.abs(self.pose - square).max() < DETENT <= np.abs(start - square).max():
            self._glide_to(square, 0.0)

    def _glide_to(self, pose: Matrix, slide: float) -> None:
        self._glides.append(BenchMove(tesseract.angles_of(pose @ self.pose.T), slide))

    def _glide_on(self, progress: float) -> None:
        glide, before, after = self._glides[0], ease(self._progress), ease(progress)
        done, now = (
            tesseract.turned({plane: angle * share for plane, angle in glide.angles.items()}, self.dimension)
            for share in (before, after)
        )
        self.pose = now @ done.T @ self.pose
        self.offset += glide.slide * (after - before)
        self._progress = progress
        if progress >= 1:
            self._glides, self._progress = self._glides[1:], 0.0
