from dataclasses import replace

import numpy as np
import pytest

from game.puzzle.moves import MOVES, STEPS
from game.puzzle.paths import paths
from game.puzzle.rules import play
from game.puzzle.stage import Stage, StageBlock, above, turn_cells
from game.space.axes import Axis
from tests.puzzle.stages import case, random_stage


def both_ways(stage):
    found = paths(stage)
    rows = zip(map(tuple, found.starts.tolist()), map(tuple, found.ends.tolist()), found.one_way, strict=True)
    return {
        pair
        for a, b, one_way in rows
        for pair in ([(a, b)] if one_way or (b == stage.goal and not stage.gems) else [(a, b), (b, a)])
    }


def played(stage):
    tops = {above(tuple(cell)) for cell in np.argwhere(stage.blocks).tolist()}
    tried = [
        (top, play(replace(stage, player=top), step)) for top in tops if not stage[top] for step in STEPS
    ]
    return {(top, after.player) for top, after in tried if isinstance(after, Stage)}


@pytest.mark.parametrize("seed", range(12))
def test_paths_are_the_steps_that_can_be_played_now_or_after_a_turn(seed):
    stage = replace(random_stage(seed, 4, loose=seed % 2), gems=frozenset())
    turned = played(stage.turned(MOVES["xw+"]))
    back = {tuple(map(tuple, turn_cells(pair, MOVES["xw-"], 4).tolist())) for pair in turned}
    assert both_ways(stage) == played(stage) | back != set()


def test_a_step_into_a_shut_goal_is_shown_with_the_fall_past_it():
    stage = case(22).stage
    shut, opened = (
        played(replace(stage, gems=frozenset({(0, 0, 0, 1)}))),
        played(replace(stage, gems=frozenset())),
    )
    assert both_ways(stage) >= shut | opened


def test_distances_count_steps_from_the_player_along_every_axis():
    stage = case(4).stage
    found = paths(stage)
    assert found.reached[0] == stage.player
    assert sorted(found.distances.tolist()) == [0, 0, 1, 1]
    assert set(found.axes) == {Axis.X, Axis.W}


def test_a_push_is_told_from_the_steps_on_top_of_its_block():
    blocks = np.zeros((4, 4, 4, 4), np.uint8)
    blocks[:, 0, 0, 0], blocks[1, 1, 0, 0] = StageBlock.STONE, StageBlock.CRATE
    found = paths(Stage(blocks, (0, 1, 0, 0), (3, 1, 0, 0)))
    assert found.starts[found.pushes].tolist() == [[0, 1, 0, 0], [2, 1, 0, 0]]
    assert found.distances[found.pushes].tolist() == [0, np.inf]
    assert found.starts[found.on_loose].tolist() == [[1, 2, 0, 0]] * 2
