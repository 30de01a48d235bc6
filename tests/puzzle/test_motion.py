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


def loose_places(moment):
    """Where the loose blocks are drawn, in the space that the camera lives in."""
    stage = moment.stage
    return [
        moment.origin + np.subtract(cell, stage.player)[:3] + moment.loose.get(cell, 0)
        for cell in stage.loose
    ]


@pytest.mark.parametrize(("number", "line"), [(16, "x+"), (23, "xy-")], ids=["pushed", "poured"])
def test_a_crate_slides_and_falls_without_a_jump_and_undo_lifts_it_back(number, line):
    run = PuzzleRun(History.begin(case(number).stage))
    run.make(*parse_moves(line))
    while run.animator.moment.turn:
        run.animator.advance(0.002)
    path = []
    for act in (lambda: None, run.undo):
        act()
        while run.animator.busy and not run.animator.moment.turn:
            path.append(loose_places(run.animator.moment)[0])
            run.animator.advance(0.002)
    assert np.abs(np.diff(path, axis=0)).max() < 0.1
    assert np.ptp(path, axis=0)[1] > 0.9
    assert path[-1] == pytest.approx(path[0], abs=0.05)


def test_a_gem_is_shown_until_the_falling_player_reaches_it():
    run = PuzzleRun(History.begin(case(22).stage))
    (gem,), start = run.stage.gems, run.stage.player
    run.make(*parse_moves("x+"))
    seen = set()
    while run.animator.busy:
        moment = run.animator.moment
        seen.add((bool(moment.stage.gems), bool(start[1] + moment.body[1] > gem[1])))
        run.animator.advance(0.002)
    assert seen == {(True, True), (False, False)}
