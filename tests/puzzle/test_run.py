from game.puzzle import states
from game.puzzle.history import History
from game.puzzle.rules import Reason
from game.puzzle.run import PuzzleRun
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
