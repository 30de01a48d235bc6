"""Sliders that set a scene. What is shown follows them smoothly, unless something is in the way."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from game.space.axes import Matrix, Plane
from game.space.turns import compose_rotations

SliderValues: TypeAlias = Mapping[str, float]

SLIDE, UNFOLD, LIFT, PULL, STACK = "slide", "unfold", "lift", "pull", "stack"
LABELS = {SLIDE: "Slide", UNFOLD: "Unfold", LIFT: "Lift ana", PULL: "Pull", STACK: "Stack"}
EASING_PER_SECOND = 12.0  # the share of the gap that would close in a second, at the first speed
MAX_RANGES_PER_SECOND = 0.55  # of a slider's range in a second
MAX_SUBSTEP = 0.01  # of its range: the longest move that is taken on trust not to pass through anything


@dataclass(frozen=True)
class Slider:
    """A named value with its range. One that is named for a plane is an angle in degrees."""

    name: str
    low: float
    high: float
    step: float
    start: float = 0.0

    @classmethod
    def turn(cls, plane: Plane, low: float = 0, high: float = 90) -> "Slider":
        return cls(str(plane), low, high, 3)

    @property
    def label(self) -> str:
        return LABELS.get(self.name, self.name)

    @property
    def plane(self) -> Plane | None:
        return Plane.__members__.get(self.name.upper())

    @property
    def span(self) -> float:
        return self.high - self.low


def pose_of(values: SliderValues, dimension: int) -> Matrix:
    angles = {plane: math.radians(values[str(plane)]) for plane in Plane if str(plane) in values}
    return compose_rotations(angles, dimension)


class SliderSet:
    def __init__(
        self, sliders: tuple[Slider, ...], allows: Callable[[SliderValues], bool] = lambda _: True
    ) -> None:
        self.sliders = sliders
        self.targets = {slider.name: slider.start for slider in sliders}
        self.values: SliderValues = dict(self.targets)
        self.blocked = False  # whether the last move was stopped
        self._allows = allows

    @property
    def moving(self) -> bool:
        return self.values != self.targets

    def set(self, slider: Slider, value: float) -> None:
        self.targets[slider.name] = min(max(value, slider.low), slider.high)

    def advance(self, dt: float, instant: bool = False) -> None:
        for slider in self.sliders:
            start = self.values[slider.name]
            gap = self.targets[slider.name] - self.values[slider.name]
            end = self.targets[slider.name]
            if not instant and abs(gap) > 1e-3 * slider.span:
                end = start + math.copysign(
                    min(abs(gap) * min(EASING_PER_SECOND * dt, 1), MAX_RANGES_PER_SECOND * slider.span * dt),
                    gap,
                )
            steps = math.ceil(abs(end - start) / MAX_SUBSTEP / slider.span)
            for left in reversed(range(steps)):
                tried = {**self.values, slider.name: end + (start - end) * left / steps}
                self.blocked = not self._allows(tried)
                if self.blocked:
                    self.targets[slider.name] = self.values[slider.name]
                    break
                self.values = tried
