"""Levels to order: sparse bridges over a void, at an exact par.

People share seeds, so every choice comes from `Rng` and every retry is bounded by a count.
Any change to the order of the choices changes the levels, which the tests forbid.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import count, islice

from game.errors import BadInputError
from game.puzzle.draft import Draft
from game.puzzle.ideas import Idea, ideas
from game.puzzle.level import Level
from game.puzzle.loosening import loosen
from game.puzzle.moves import TURNS, Score, Turn
from game.puzzle.rules import required_block
from game.puzzle.solver import solve
from game.puzzle.stage import SIZES, StageBlock
from game.space.axes import Axis
from game.space.rng import Rng

PARS = range(1, 9)
DRAFTS = 120  # fresh starts before giving up
CANDIDATES = 8  # finished routes looked at for one that has a point
LEGS_PER_DRAFT = 150
TRIES_PER_LEG = 14
DECOY_TRIES = 12


class LevelStyle(StrEnum):
    DIALS = auto()
    GYROS = auto()
    FREE = auto()

    @property
    def paving(self) -> StageBlock:
        return StageBlock.GYRO if self is LevelStyle.FREE else StageBlock.STONE

    @property
    def turns(self) -> list[Turn]:
        return [turn for turn in TURNS if turn.counts and not (turn.tips and self is LevelStyle.DIALS)]


@dataclass(frozen=True)
class LevelRecipe:
    par: int
    seed: int
    style: LevelStyle = LevelStyle.DIALS
    size: int | None = None  # None picks one that suits the par
    loose: bool = False  # whether it needs crates or loose dials


def generate(recipe: LevelRecipe, report: Callable[[float], None] = lambda _: None) -> Level:
    """The recipe's level. `report` is told roughly what fraction is done, and may raise to cancel."""
    par, style = recipe.par, recipe.style
    size = _default_size(recipe) if recipe.size is None else recipe.size
    if par not in PARS or size not in SIZES or recipe.seed < 0:
        raise BadInputError(
            f"A level needs a par from {PARS[0]} to {PARS[-1]}, a size from {SIZES[0]} to {SIZES[-1]} "
            "and a seed of 0 or more."
        )
    rng = Rng(recipe.seed * len(PARS) + par)
    # The number of searches is not known beforehand, so the fraction only ever nears 1.
    searches = count()
    routes = _routes(recipe, size, rng, lambda: report(1 - 0.997 ** next(searches)))
    draft = (_with_loose_blocks if recipe.loose else _plain)(recipe, routes, rng)
    if draft is None:
        raise BadInputError(
            f"No level of par {par} was found in a stage of size {size}. Give a larger size or a lower par."
        )
    kind = f"{style.capitalize()}{' and loose blocks' if recipe.loose else ''}"
    return Level(draft.grid().stage(), f"{kind}, par {par}, seed {recipe.seed}", par=par)


def _plain(recipe: LevelRecipe, routes: Iterator[Draft], rng: Rng) -> Draft | None:
    pruned = None
    for route in islice(routes, CANDIDATES):
        pruned = _prune(route, recipe.par)
        if _is_interesting(pruned, recipe.style):
            break
    return pruned and _add_decoys(pruned, recipe, rng)


def _with_loose_blocks(recipe: LevelRecipe, routes: Iterator[Draft], rng: Rng) -> Draft | None:
    for route in routes:
        pruned = _prune(route, recipe.par)
        if _is_interesting(pruned, recipe.style) and (loosened := loosen(pruned, recipe.par, rng)):
            return loosened
    return None


def _default_size(recipe: LevelRecipe) -> int:
    if recipe.par >= 6:
        return 7 if recipe.style is LevelStyle.FREE else 6
    return 4 if recipe.par <= 2 else 5


def _turns_needed(draft: Draft) -> int | None:
    best = draft.best()
    return None if best is None else best.turns


def _routes(recipe: LevelRecipe, size: int, rng: Rng, on_search: Callable[[], None]) -> Iterator[Draft]:
    for _ in range(DRAFTS):
        start = (rng.randrange(size), 1 + rng.randrange(size - 1), rng.randrange(size), rng.randrange(size))
        draft = Draft.begin(size, recipe.style.paving, start, on_search)
        budget = iter(range(LEGS_PER_DRAFT))
        if draft.walk(1 + rng.randrange(3), rng) and (route := _grow(draft, 1, recipe, rng, budget)):
            yield route


def _grow(draft: Draft, leg: int, recipe: LevelRecipe, rng: Rng, budget: Iterator[int]) -> Draft | None:
    """Add legs up to the par. Leg k is kept only if its end takes exactly k turns to reach."""
    if leg > recipe.par:
        return draft
    for _ in zip(range(TRIES_PER_LEG), budget, strict=False):
        longer = draft.copy()
        turn = rng.choice(recipe.style.turns)
        built = longer.turn(turn, required_block(turn), rng.randrange(3)) and longer.walk(
            2 + rng.randrange(4), rng
        )
        if built and _turns_needed(longer) == leg and (whole := _grow(longer, leg + 1, recipe, rng, budget)):
            return whole
    return None


def _prune(draft: Draft, par: int) -> Draft:
    """Remove or weaken blocks until any further change would alter the par. Start and goal keep a floor."""
    floors = {place - view[Axis.Y] for place, view in (draft.stops[0], draft.stops[-1])}
    while True:
        before = draft
        for place, block in before.blocks.items():
            weaker = [kind for kind in StageBlock if draft.paving <= kind < block]
            for kind in weaker if place in floors else [StageBlock.AIR, *weaker]:
                blocks = {at: was for at, was in (draft.blocks | {place: kind}).items() if was}
                if _turns_needed(simpler := replace(draft, blocks=blocks)) == par:
                    draft = simpler
                    break
        if draft is before:
            return draft


def _is_interesting(draft: Draft, style: LevelStyle) -> bool:
    stage = draft.grid().stage()
    solution = solve(stage) or ()
    turns, steps = Score.of(solution)
    shown = ideas(stage, solution)
    return steps > turns + 1 and (bool(shown) if style is LevelStyle.DIALS else Idea.TIP in shown)


def _add_decoys(draft: Draft, recipe: LevelRecipe, rng: Rng) -> Draft:
    """Add short side branches, some ending on a dial, that leave the best solution's cost as it is."""
    best = draft.best()
    wanted = len(draft.blocks) + 3 + recipe.par
    for _ in range(DECOY_TRIES):
        branch = draft.copy()
        branch.end, branch.view = rng.choice(draft.stops[:-1])
        if not branch.walk(1 + rng.randrange(2), rng):
            continue
        if not rng.randrange(3):
            floor = branch.end - branch.view[Axis.Y]
            branch.blocks[floor] = max(branch.blocks[floor], StageBlock.DIAL)
        branch = replace(branch, end=draft.end, stops=draft.stops)
        if len(branch.blocks) <= wanted and branch.best() == best:
            draft = branch
    return draft
