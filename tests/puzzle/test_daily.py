from datetime import date, timedelta

import pytest

from game.puzzle.daily import candidates, clutter, daily_level, depth, grounded, result_text, streak
from game.puzzle.generator import generate
from game.puzzle.moves import Score
from game.puzzle.solver import solve
from game.puzzle.stars import Record
from tests.puzzle.stages import CAMPAIGN, par_of

MONDAY = date(2027, 1, 4)


def test_a_day_gives_the_same_level_on_every_machine():
    level = daily_level(MONDAY)
    assert (level.key, level.name) == ("8824920f3efc1b0f", "Daily puzzle, 4 Jan")
    assert level.stage.loose and par_of(level.stage) == level.par == 2


def test_depth_and_clutter_tell_a_small_hard_level_from_a_long_one():
    small, long = CAMPAIGN["As you were"].stage, CAMPAIGN["Orrery"].stage
    assert depth(small) > depth(long) and 2 * clutter(small) < clutter(long)


def test_towers_are_built_under_floating_blocks_without_changing_the_solution():
    stages = [generate(recipe).stage for recipe in candidates(MONDAY)[:4]]
    assert all(solve(grounded(stage)) == solve(stage) for stage in stages)
    assert any(len(grounded(stage).fixed_cells) > len(stage.fixed_cells) for stage in stages)


@pytest.mark.parametrize(
    ("days_ago", "length"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, length):
    assert streak(lambda day: day in [MONDAY - timedelta(ago) for ago in days_ago], MONDAY) == length


def test_a_result_names_no_move():
    text = result_text(MONDAY, Record(2, Score(2, 13), "x+ xw+", hints=1), 3)
    assert text == "Anakata daily 2027-01-04 ★★☆ 2 turns (par 2), 1 hint. Streak: 3 days."
