import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import BadInputError
from game.puzzle.history import History, parse_history, write_history
from game.puzzle.moves import MOVES
from game.puzzle.rules import play_all
from tests.puzzle.stages import CAMPAIGN, case

FREE = CAMPAIGN["The free game"].stage


def test_undo_and_redo_restore_the_stage_and_the_counters():
    history = parse_history(case(1).stage, "x+ xw+ x-")
    assert history.score == (1, 2)
    assert history.undo().undo().score == (0, 1)
    assert history.undo().undo().stage.player == (1, 1, 0, 0)
    assert history.undo().undo().redo().redo().redo() == history


def test_a_restart_can_be_undone_and_a_second_one_adds_nothing():
    history = parse_history(case(1).stage, "x+ xw+")
    restarted = history.restart().restart()
    assert (restarted.stage, restarted.score) == (case(1).stage, (0, 0))
    assert (restarted.undo().stage, restarted.undo().score) == (history.stage, (1, 1))


def test_a_new_move_drops_what_could_be_redone():
    history = parse_history(case(1).stage, "x+ | xw+ x-").play(MOVES["x-"])
    assert write_history(history) == "x+ x- |"


@given(st.lists(st.sampled_from([*MOVES, *["undo", "redo"] * 4, "restart"]), min_size=20, max_size=60))
def test_any_hammering_equals_a_replay_and_survives_saving(words):
    history = History.begin(FREE)
    for word in words:
        after = history.play(MOVES[word]) if word in MOVES else getattr(history, word)()
        history = after if isinstance(after, History) else history
    assert play_all(FREE, history.moves)[0][-1] == history.stage
    assert parse_history(FREE, write_history(history)) == history


@pytest.mark.parametrize("text", ["x+ z+", "x+ sideways", "x+ | x- | x+"])
def test_a_history_that_does_not_fit_the_level_is_refused(text):
    with pytest.raises(BadInputError, match="cannot be made"):
        parse_history(case(1).stage, text)
