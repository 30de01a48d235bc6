import numpy as np
import pytest

from game.puzzle.history import History
from game.puzzle.moves import parse_moves
from game.puzzle.run import PuzzleRun
from game.puzzle.solver import solve
from tests.puzzle.stages import CAMPAIGN, case


def path_of(run):
    """Where the player is drawn in each frame until the picture has caught up."""
    path = [run.animator.moment.body]
    while run.animator.busy:
        run.animator.advance(0.002)
        path.append(run.animator.moment.body)
    return np.array(path)


@pytest.mark.parametrize("name", ["Snakes and ladders", "Tumbler"])
def test_the_player_never_jumps_and_undo_retraces_the_way(name):
    run = PuzzleRun(History.begin(CAMPAIGN[name].stage))
    solution = solve(run.stage)
    for move in solution:
        run.make(move)
    there = path_of(run)
    for _ in solution:
        run.undo()
    back = path_of(run)
    assert np.abs(np.diff(np.concatenate([there, back]), axis=0)).max() < 0.2
    assert there[-1].any()
    assert not back[-1].any()


def test_a_fall_follows_its_turn_as_a_motion_of_its_own():
    run = PuzzleRun(History.begin(case(11).stage))
    for move in parse_moves("x+ yw+"):
        run.make(move)
    heights = {True: set(), False: set()}
    run.animator.advance(0.2)
    while run.animator.busy:
        moment = run.animator.moment
        heights[moment.turn is not None].add(moment.body[1])
        run.animator.advance(0.01)
    assert heights[True] == {0}
    assert min(heights[False]) < -2.5
    assert run.animator.moment.body.tolist() == [1, -3, 0]
