"""The game of matching a section: turn and slide a shape until its slice is the one that is shown."""

import random
from dataclasses import dataclass
from itertools import product

import numpy as np

from game.lab.catalogue import specimen
from game.lab.sliders import SLIDE, Slider, SliderSet, SliderValues, pose_of
from game.lab.specimens import Slice, normalised
from game.space.axes import Plane

MATCH_TOLERANCE = 0.05  # of the shape's radius: sections that differ by less are a match
MIN_START_DIFFERENCE = 0.11  # a target differs by at least this from the start
HOLD_SECONDS = 0.35  # for which a match must be held
SNAP_FRACTION = 0.15  # of each slider's range: a match this near the answer is finished for the player
STARS = 3
DIRECTIONS = normalised(
    np.array(
        [direction for direction in product(range(-2, 3), repeat=3) if max(map(abs, direction)) == 2], float
    )
)


@dataclass(frozen=True)
class RoundPlan:
    shape: str
    lead: str
    planes: tuple[Plane, ...] = ()
    slides: bool = True


ROUNDS = (
    RoundPlan("cube", "vertex"),
    RoundPlan("tesseract", "vertex"),
    RoundPlan("cube", "face", (Plane.XZ, Plane.YZ), slides=False),
    RoundPlan("24-cell", "vertex"),
    RoundPlan("torus", "side", (Plane.XW,)),
    RoundPlan("5-cell", "cell", (Plane.XW,)),
    RoundPlan("16-cell", "vertex", (Plane.YW,)),
    RoundPlan("tesseract", "cell", (Plane.XW, Plane.YW)),
)


def slice_at(shape: str, lead: str | None, values: SliderValues) -> Slice:
    """A shape's slice: with that part first, or else unturned, and then as the sliders have it."""
    shown = specimen(shape)
    return shown.slice(pose_of(values, shown.dimension) @ shown.first_pose(lead), values.get(SLIDE, 0.0))


def difference(first: Slice, second: Slice) -> float:
    """How far two sections differ in extent each way, or in size. Poses that look alike give 0."""
    if first.degenerate or second.degenerate:
        return 1.0
    reach = [(found.section.points @ DIRECTIONS.T).max(axis=0) for found in (first, second)]
    scale = [abs(found.size or 0) ** (1 / (found.specimen.dimension - 1)) for found in (first, second)]
    support_rms = np.sqrt(np.mean((reach[0] - reach[1]) ** 2))
    return float(max(support_rms, abs(scale[0] - scale[1]) / 2) / first.specimen.radius)


class MatchRound:
    def __init__(self, plan: RoundPlan, rng: random.Random) -> None:
        self.plan = plan
        radius = specimen(plan.shape).radius
        reach = round(radius + 0.05, 1)
        turns = tuple(Slider.turn(plane) for plane in plan.planes)
        self.sliders = SliderSet((*turns, Slider(SLIDE, -reach, reach, 0.02)) if plan.slides else turns)
        self.current = start = self._slice(self.sliders.values)
        while True:
            self.answer = {slider.name: float(rng.randrange(15, 90, 3)) for slider in turns}
            if plan.slides:
                self.answer[SLIDE] = round(rng.uniform(-0.7, 0.7) * radius / 0.02) * 0.02
            self.target = self._slice(self.answer)
            self.error = difference(start, self.target)
            if (self.target.size or 0) > 0.2 * (start.size or 0) and self.error > MIN_START_DIFFERENCE:
                break
        self.hints = 0
        self.won = False
        self._matched_seconds = 0.0

    @property
    def stars(self) -> int:
        """The stars for a win. Each hint costs one, and having every slider set for you costs them all."""
        return 0 if self.hints >= len(self.answer) else STARS - self.hints

    @property
    def closeness(self) -> float:
        """How near the match is, from 0 far off to 1."""
        return float(
            np.clip(np.log(0.4 / max(self.error, MATCH_TOLERANCE)) / np.log(0.4 / MATCH_TOLERANCE), 0, 1)
        )

    @property
    def moving(self) -> bool:
        return self.sliders.moving or (self.error < MATCH_TOLERANCE and not self.won)

    def hint(self) -> None:
        """Set one more slider right."""
        self.hints = min(self.hints + 1, len(self.answer))
        self.sliders.targets |= dict(list(self.answer.items())[: self.hints])

    def advance(self, dt: float, instant: bool = False) -> bool:
        """Let time pass, and say whether the round has just been won."""
        if self.sliders.moving:
            self.sliders.advance(dt, instant)
            self.current = self._slice(self.sliders.values)
            self.error = difference(self.current, self.target)
        self._matched_seconds = self._matched_seconds + dt if self.error < MATCH_TOLERANCE else 0.0
        winning = not self.won and self._matched_seconds >= HOLD_SECONDS
        if winning:
            self.won = True
            self._snap_to_answer()
        return winning

    def _snap_to_answer(self) -> None:
        """Close a near miss. A match in some other pose that looks the same is left as it is."""
        values = self.sliders.values
        misses = (
            abs(values[each.name] - self.answer[each.name]) / each.span for each in self.sliders.sliders
        )
        if max(misses) < SNAP_FRACTION:
            self.sliders.targets |= self.answer

    def _slice(self, values: SliderValues) -> Slice:
        return slice_at(self.plan.shape, self.plan.lead, values)


class MatchGame:
    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self.rounds = [MatchRound(ROUNDS[0], self._rng)]
        self.seconds = 0.0

    @property
    def round(self) -> MatchRound:
        return self.rounds[-1]

    @property
    def stars(self) -> int:
        return sum(each.stars for each in self.rounds if each.won)

    @property
    def over(self) -> bool:
        return len(self.rounds) == len(ROUNDS) and self.round.won

    def advance(self, dt: float, instant: bool = False) -> bool:
        """Advance the round. The clock runs from a round's first move to its win."""
        sliders = self.round.sliders
        if not self.round.won and any(sliders.values.values()):
            self.seconds += dt
        return self.round.advance(dt, instant)

    def next_round(self) -> None:
        self.rounds.append(MatchRound(ROUNDS[len(self.rounds)], self._rng))
