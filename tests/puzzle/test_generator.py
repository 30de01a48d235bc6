import numpy as np
import pytest

from game.errors import BadInputError
from game.puzzle.generator import PARS, LevelRecipe, LevelStyle, generate
from game.puzzle.ideas import Idea, ideas
from game.puzzle.level import parse_level, write_level
from game.puzzle.moves import Score
from game.puzzle.solver import solve
from game.puzzle.stage import StageBlock
from tests.puzzle.stages import par_of, with_block


@pytest.mark.parametrize("par", PARS)
@pytest.mark.parametrize("style", LevelStyle)
def test_levels_have_the_par_and_the_blocks_asked_for(style, par):
    for seed in range(3):
        level = parse_level(write_level(generate(LevelRecipe(par, seed, style))), "")
        solution = solve(level.stage)
        assert Score.of(solution).turns == level.par == par
        kinds = set(np.unique(level.stage.blocks)) - {StageBlock.AIR}
        assert (StageBlock.GYRO in kinds) == (style is not LevelStyle.DIALS)
        assert (kinds == {StageBlock.GYRO}) == (style is LevelStyle.FREE)
        if style is LevelStyle.GYROS:
            assert Idea.TIP in ideas(level.stage, solution)


@pytest.mark.parametrize(
    ("recipe", "key"),
    [
        (LevelRecipe(1, 0), "32b9b60999af0216"),
        (LevelRecipe(4, 7), "c090caf9f288c937"),
        (LevelRecipe(8, 20270110), "14c23e2b8e375cd0"),
        (LevelRecipe(3, 7, LevelStyle.GYROS), "6ca0fd50bbedfc6d"),
        (LevelRecipe(6, 1, LevelStyle.GYROS, 4), "7a61476f01660877"),
        (LevelRecipe(5, 99, LevelStyle.FREE), "5be9adc83ed6ae6f"),
        (LevelRecipe(2, 7, loose=True), "8eb0d0b684697e6f"),
        (LevelRecipe(5, 3, LevelStyle.GYROS, loose=True), "3232af2208261902"),
    ],
)
def test_a_shared_seed_gives_the_same_level_for_ever(recipe, key):
    assert generate(recipe).key == key


@pytest.mark.parametrize("size", [2, 3, 9])
def test_any_size_can_be_asked_for(size):
    assert generate(LevelRecipe(1, 0, size=size)).stage.size == size


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (LevelRecipe(0, 1), "par from 1 to 8"),
        (LevelRecipe(2, 1, size=10), "size from 2 to 9"),
        (LevelRecipe(2, -1), "seed of 0 or more"),
        (LevelRecipe(8, 1, LevelStyle.FREE, 2), "larger size"),
    ],
)
def test_an_impossible_order_is_refused(recipe, message):
    with pytest.raises(BadInputError, match=message):
        generate(recipe)


@pytest.mark.parametrize("par", [1, 2, 4])
@pytest.mark.parametrize("style", LevelStyle)
def test_every_loose_block_is_needed_for_par(style, par):
    stage = parse_level(write_level(generate(LevelRecipe(par, 1, style, loose=True))), "").stage
    assert Score.of(solve(stage)).turns == par
    assert stage.loose
    for cell in stage.loose:
        for block in (stage[cell].fixed, StageBlock.AIR):
            assert par_of(with_block(stage, cell, block)) > par
