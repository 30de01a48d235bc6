"""Sliders that set a scene. What is shown follows them smoothly, unless something is in the way."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from game.space.axes import Matrix, Plane
from game.space.turns import compose_rotations

Values: TypeAlias = Mapping[str, float]

SLIDE, UNFOLD, LIFT, PULL = "Slide", "Unfold", "Lift ana", "Pull"
EASING = 12.0  # the share of the gap that would close in a second, at the first speed
FASTEST = 0.55  # of a knob's range in a second
FINEST = 0.01  # of its range: the longest move that is taken on trust not to pass through anything


@dataclass(frozen=True)
class Knob:
    """One that is named for a plane is an angle in degrees."""

    name: str
    low: float
    high: float
    step: float
    start: float = 0.0

    @classmethod
    def turn(cls, plane: Plane, low: float = 0, high: float = 90) -> "Knob":
        return cls(str(plane), low, high, 3)

    @property
    def plane(self) -> Plane | None:
        return Plane.__members__.get(self.name.upper())

    @property
    def span(self) -> float:
        return self.high - self.low


def pose_of(values: Values, dimension: int) -> Matrix:
    angles = {plane: math.radians(values[str(plane)]) for plane in Plane if str(plane) in values}
    return compose_rotations(angles, dimension)


class Knobs:
    def __init__(self, knobs: tuple[Knob, ...], allows: Callable[[Values], bool] = lambda _: True) -> None:
        self.knobs = knobs
        self.wanted = {knob.name: knob.start for knob in knobs}
        self.values: Values = dict(self.wanted)
        self.blocked = False  # whether the last move was stopped
        self._allows = allows

    @property
    def moving(self) -> bool:
        return self.values != self.wanted

    def set(self, knob: Knob, value: float) -> None:
        self.wanted[knob.name] = min(max(value, knob.low), knob.high)

    def advance(self, dt: float, at_once: bool = False) -> None:
        for knob in self.knobs:
            start, gap = self.values[knob.name], self.wanted[knob.name] - self.values[knob.name]
            end = self.wanted[knob.name]
            if not at_once and abs(gap) > 1e-3 * knob.span:
                end = start + math.copysign(
                    min(abs(gap) * min(EASING * dt, 1), FASTEST * knob.span * dt), gap
                )
            steps = math.ceil(abs(end - start) / FINEST / knob.span)
            for left in reversed(range(steps)):
                tried = {**self.values, knob.name: end + (start - end) * left / steps}
                self.blocked = not self._allows(tried)
                if self.blocked:
                    self.wanted[knob.name] = self.values[knob.name]
                    break
                self.values = tried
