import numpy as np

from game.puzzle import states
from game.puzzle.history import History
from game.puzzle.moves import parse_moves
from game.puzzle.rules import Reason
from game.puzzle.run import PuzzleRun
from game.puzzle.stage import below
from tests.puzzle.stages import case


def asked_at_once(number):
    run = PuzzleRun(History.begin(case(number).stage))
    run.ask_for_help()
    while run.searching:
        run.advance_search(1)
    return run


def test_a_hint_asked_for_in_mid_search_is_charged_even_if_it_tells_of_a_dead_end():
    run = asked_at_once(19)
    assert (run.hints, run.par, run.hint.turn is not None) == (1, 1, True)
    run = asked_at_once(18)
    assert (run.hints, run.dead_end, run.unsolvable) == (1, True, True)


def test_past_the_bound_there_is_no_par_and_no_dead_end_and_a_hint_says_why(monkeypatch):
    monkeypatch.setattr(states, "MAX_STATES", 10)
    run = asked_at_once(19)
    assert (run.par, run.computing_par, run.dead_end, run.hint) == (None, False, False, None)
    assert not run.unsolvable
    run.ask_for_help()
    assert (run.hints, run.refusal.reason) == (0, Reason.TOO_LARGE)


def test_an_earlier_hint_does_not_tell_of_a_later_dead_end():
    run = asked_at_once(3)
    for move in parse_moves("x+ x+ x+"):
        run.make(move)
    while run.searching:
        run.advance_search(1)
    assert (run.dead_end, run.hints) == (False, 1)
    run.ask_for_help()
    assert (run.dead_end, run.hints) == (True, 2)


def test_a_mark_goes_on_the_fixed_block_under_a_crate_and_the_sixth_takes_the_oldest():
    run = PuzzleRun(History.begin(case(15).stage))
    (crate,) = run.stage.loose
    run.mark(crate)
    assert run.marks.seen_in(np.eye(4)) == ((below(crate), 0),)
    others = [cell for cell in map(tuple, run.stage.fixed_cells.tolist()) if cell != below(crate)][:5]
    for cell in others:
        run.mark(cell)
    assert run.marks.seen_in(np.eye(4)) == tuple(zip(others, (1, 2, 3, 4, 0), strict=True))
