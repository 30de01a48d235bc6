"""The game of matching a section: turn and slide a shape until its slice is the one that is shown."""

import random
from dataclasses import dataclass
from itertools import product

import numpy as np

from game.lab.catalogue import specimen
from game.lab.knobs import SLIDE, Knob, Knobs, Values, pose_of
from game.lab.specimens import Slice, unit
from game.space.axes import Plane
from game.space.turns import rotation_leading_with

CLOSE = 0.022  # of the shape's radius: sections that differ by less are a match
FAR = 0.09  # a target differs by at least this from the start
STEADY = 0.35  # seconds for which a match must be held
STARS = 3
DIRECTIONS = unit(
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
    RoundPlan("cube", "Vertex"),
    RoundPlan("tesseract", "Vertex"),
    RoundPlan("cube", "Face", (Plane.XZ, Plane.YZ), slides=False),
    RoundPlan("24-cell", "Vertex"),
    RoundPlan("torus", "Side", (Plane.XW,)),
    RoundPlan("5-cell", "Cell", (Plane.XW,)),
    RoundPlan("16-cell", "Vertex", (Plane.YW,)),
    RoundPlan("tesseract", "Cell", (Plane.XW, Plane.YW)),
)


def slice_at(shape: str, lead: str, values: Values) -> Slice:
    """With that part first, or else unturned, and then as the knobs have it."""
    shown = specimen(shape)
    start = rotation_leading_with(shown.leads[lead]) if lead else np.eye(shown.dimension)
    return shown.slice(pose_of(values, shown.dimension) @ start, values.get(SLIDE, 0.0))


def difference(first: Slice, second: Slice) -> float:
    """In how far they reach each way, and in bulk. Any pose that gives the same picture is as good."""
    if first.grazes or second.grazes:
        return 1.0
    reach = [(found.section.points @ DIRECTIONS.T).max(axis=0) for found in (first, second)]
    bulk = [abs(found.size or 0) ** (1 / (found.specimen.dimension - 1)) for found in (first, second)]
    apart = np.sqrt(np.mean((reach[0] - reach[1]) ** 2))
    return float(max(apart, abs(bulk[0] - bulk[1]) / 2) / first.specimen.radius)


class MatchRound:
    def __init__(self, plan: RoundPlan, rng: random.Random) -> None:
        self.plan = plan
        radius = specimen(plan.shape).radius
        reach = round(radius + 0.05, 1)
        turns = tuple(Knob.turn(plane) for plane in plan.planes)
        self.knobs = Knobs(turns + (Knob(SLIDE, -reach, reach, 0.02),) * plan.slides)
        self.yours = start = self._slice(self.knobs.values)
        while True:
            self.answer = {knob.name: float(rng.randrange(15, 90, 3)) for knob in turns}
            if plan.slides:
                self.answer[SLIDE] = round(rng.uniform(-0.7, 0.7) * radius / 0.02) * 0.02
            self.target = self._slice(self.answer)
            if (self.target.size or 0) > 0.2 * (start.size or 0) and difference(start, self.target) > FAR:
                break
        self.hints = 0
        self.won = False
        self.gap = difference(start, self.target)
        self._held = 0.0

    @property
    def stars(self) -> int:
        """Each hint costs one, and having every knob set for you costs them all."""
        return 0 if self.hints >= len(self.answer) else STARS - self.hints

    @property
    def warmth(self) -> float:
        """From 0 far off, to 1 at a match."""
        return float(np.clip(np.log(0.4 / max(self.gap, CLOSE)) / np.log(0.4 / CLOSE), 0, 1))

    @property
    def moving(self) -> bool:
        return self.knobs.moving or (self.gap < CLOSE and not self.won)

    def hint(self) -> None:
        """Set one more knob right."""
        self.hints = min(self.hints + 1, len(self.answer))
        self.knobs.wanted |= dict(list(self.answer.items())[: self.hints])

    def advance(self, dt: float, at_once: bool = False) -> bool:
        """Returns whether this is the moment of the win."""
        if self.knobs.moving:
            self.knobs.advance(dt, at_once)
            self.yours = self._slice(self.knobs.values)
            self.gap = difference(self.yours, self.target)
        self._held = self._held + dt if self.gap < CLOSE else 0.0
        winning = not self.won and self._held >= STEADY
        self.won |= winning
        return winning

    def _slice(self, values: Values) -> Slice:
        return slice_at(self.plan.shape, self.plan.lead, values)


class MatchGame:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self.rounds = [MatchRound(ROUNDS[0], self._chance)]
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

    def advance(self, dt: float, at_once: bool = False) -> bool:
        """The clock runs from a round's first move to its win."""
        knobs = self.round.knobs
        self.seconds += dt * (not self.round.won and any(knobs.values.values()))
        return self.round.advance(dt, at_once)

    def next_round(self) -> None:
        self.rounds.append(MatchRound(ROUNDS[len(self.rounds)], self._chance))
