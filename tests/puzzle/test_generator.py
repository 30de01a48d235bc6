from datetime import date

import numpy as np
import pytest

from game.errors import BadInputError
from game.puzzle.generator import PARS, Recipe, Style, generate
from game.puzzle.ideas import Idea, ideas
from game.puzzle.level import parse_level, write_level
from game.puzzle.moves import Score
from game.puzzle.solver import solve
from game.puzzle.stage import Block


@pytest.mark.parametrize("par", PARS)
@pytest.mark.parametrize("style", Style)
def test_levels_have_the_par_and_the_blocks_asked_for(style, par):
    for seed in range(3):
        level = parse_level(write_level(generate(Recipe(par, seed, style))), "")
        solution = solve(level.stage)
        assert Score.of(solution).turns == level.par == par
        kinds = set(np.unique(level.stage.blocks)) - {Block.AIR}
        assert (Block.GYRO in kinds) == (style is not Style.DIALS)
        assert (kinds == {Block.GYRO}) == (style is Style.FREE)
        if style is Style.GYROS:
            assert Idea.TIP in ideas(level.stage, solution)


@pytest.mark.parametrize(
    ("recipe", "key"),
    [
        (Recipe(1, 0), "32b9b60999af0216"),
        (Recipe(4, 7), "c090caf9f288c937"),
        (Recipe(8, 20270110), "14c23e2b8e375cd0"),
        (Recipe(3, 7, Style.GYROS), "6ca0fd50bbedfc6d"),
        (Recipe(6, 1, Style.GYROS, 4), "7a61476f01660877"),
        (Recipe(5, 99, Style.FREE), "5be9adc83ed6ae6f"),
    ],
)
def test_a_shared_seed_gives_the_same_level_for_ever(recipe, key):
    assert generate(recipe).key == key


@pytest.mark.parametrize("size", [2, 3, 9])
def test_any_size_can_be_asked_for(size):
    assert generate(Recipe(1, 0, size=size)).stage.size == size


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (Recipe(0, 1), "par from 1 to 8"),
        (Recipe(2, 1, size=10), "size from 2 to 9"),
        (Recipe(2, -1), "seed of 0 or more"),
        (Recipe(8, 1, Style.FREE, 2), "larger size"),
    ],
)
def test_an_impossible_order_is_refused(recipe, message):
    with pytest.raises(BadInputError, match=message):
        generate(recipe)


def test_the_daily_puzzle_follows_the_date():
    assert Recipe.daily(date(2027, 1, 4)) == Recipe(2, 20270104, Style.DIALS)
    assert Recipe.daily(date(2027, 1, 9)) == Recipe(7, 20270109, Style.GYROS)
