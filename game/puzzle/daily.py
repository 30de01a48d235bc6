"""The daily puzzle: of several generated levels, the one that is deepest for how plain it is to read."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import groupby

import numpy as np

from game.errors import BadInputError
from game.puzzle.analysis import Analysis
from game.puzzle.effects import effects
from game.puzzle.generator import LevelRecipe, generate
from game.puzzle.level import SYMBOLS, Level, symbols_of
from game.puzzle.moves import counted
from game.puzzle.rules import play_all
from game.puzzle.solver import solve
from game.puzzle.stage import Stage, StageBlock
from game.puzzle.stars import STARS, Record
from game.space.axes import Axis

CANDIDATES = 24
SIZE = 4
PARS_BY_WEEKDAY = (2, 2, 3, 3, 3, 4, 4)  # from Monday
LUCK_STEPS = (0.1, 0.05, 0.02)  # a level gains in depth for each of these that its luck is within


def utc_today() -> date:
    return datetime.now(UTC).date()


def daily_name(day: date) -> str:
    return f"Daily puzzle, {day.day} {day:%b}"


def candidates(day: date) -> list[LevelRecipe]:
    first_seed = 100 * int(f"{day:%Y%m%d}")
    par = PARS_BY_WEEKDAY[day.weekday()]
    return [LevelRecipe(par, first_seed + number, size=SIZE, loose=True) for number in range(CANDIDATES)]


@lru_cache(2)
def daily_level(day: date) -> Level:
    """The day's puzzle, which takes about a second to make."""
    levels = []
    for recipe in candidates(day):
        with suppress(BadInputError):  # a stage this small holds no level for a few seeds
            levels.append(generate(recipe))
    best = max(levels, key=lambda level: depth(level.stage) - clutter(level.stage))
    return replace(best, stage=grounded(best.stage), name=daily_name(day))


def grounded(stage: Stage) -> Stage:
    """The stage with a tower under each floating block, wherever that leaves the best solution as it is."""
    best = solve(stage)
    ground = stage.fixed_cells[:, Axis.Y].min()
    for x, y, z, w in stage.fixed_cells.tolist():
        tower = np.s_[x, ground:y, z, w]
        if (symbols_of(stage)[tower] == SYMBOLS[StageBlock.AIR]).all():
            built = replace(stage, blocks=stage.blocks.copy())
            built.blocks[tower] = StageBlock.STONE
            if solve(built) == best:
                stage = built
    return stage


def depth(stage: Stage) -> int:
    """How much thought a level asks for: its separate shoves of loose blocks, and how little luck helps."""
    analysis = Analysis(stage).work()
    solution = analysis.search.solution or ()
    stages, _ = play_all(stage, solution)
    pushes = [
        move if effects(before, move, after).pushed else None
        for before, move, after in zip(stages, solution, stages[1:], strict=False)
    ]
    shoves = sum(move is not None for move, _ in groupby(pushes))
    return 6 * shoves + 3 * sum((analysis.luck or 1) <= step for step in LUCK_STEPS)


def clutter(stage: Stage) -> int:
    """How hard a level is to read: its blocks, and again those that are overhung or in another slice."""
    cells = stage.fixed_cells
    filled = stage.blocks > 0
    over_a_gap = filled[:, 1:] & ~filled[:, :-1] & (filled[:, :-1].cumsum(axis=Axis.Y) > 0)
    elsewhere = np.count_nonzero(cells[:, Axis.W] != stage.player[Axis.W])
    spans = np.ptp(cells, axis=0)
    return int(len(cells) + elsewhere + 4 * over_a_gap.sum() + 4 * spans[Axis.Y] + 2 * spans[Axis.W])


def streak(won_on: Callable[[date], bool], today: date) -> int:
    """The days in a row that have been won. Today's puzzle does not break the run while it is still open."""
    last = today if won_on(today) else today - timedelta(1)
    length = 0
    while won_on(last - timedelta(length)):
        length += 1
    return length


def result_text(day: date, win: Record, days: int) -> str:
    """A line to paste into a chat. It names no move and counts no steps, so it spoils nothing."""
    stars = "★" * win.stars + "☆" * (STARS - win.stars)
    par = PARS_BY_WEEKDAY[day.weekday()]
    hints = counted(win.hints, "hint") if win.hints else "no hints"
    return (
        f"Anakata daily {day.isoformat()} {stars} {counted(win.score.turns, 'turn')} (par {par}), {hints}. "
        f"Streak: {counted(days, 'day')}."
    )
