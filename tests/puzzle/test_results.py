import pytest

from game.puzzle.history import History, parse_history
from game.puzzle.moves import Score, write_moves
from game.puzzle.stars import Record, stars_for
from game.storage.progress import Progress
from game.storage.puzzles import Results
from tests.puzzle.stages import case

LEVEL = case(1)
BEST = parse_history(LEVEL.stage, "x+ xw+ x- z+ z+ x+")
LONGER = parse_history(LEVEL.stage, "x+ x- x+ xw+ x- z+ z+ x+")


@pytest.fixture
def reopened(home):
    return lambda: Results(Progress(home / "progress.sqlite", pytest.fail))


@pytest.mark.parametrize(("turns", "hints", "stars"), [(3, 0, 1), (3, 1, 1), (2, 1, 2), (2, 5, 2), (2, 0, 3)])
def test_stars(turns, hints, stars):
    assert stars_for(Score(turns, 9), 2, hints) == stars


def test_a_record_keeps_the_most_stars_and_the_best_moves(reopened):
    for history, stars in [(LONGER, 3), (BEST, 2), (LONGER, 1)]:
        reopened().add_win(LEVEL, Record(stars, history.score, write_moves(history.moves), 0))
    record = reopened().record(LEVEL)
    assert (record.stars, record.score, record.moves) == (3, (1, 5), "x+ xw+ x- z+ z+ x+")
    assert reopened().record(case(2)) is None


def test_the_attempt_in_hand_is_kept_until_it_is_dropped(reopened):
    history = parse_history(LEVEL.stage, "x+ restart x+ | xw+")
    reopened().save_attempt(LEVEL, history, hints=4)
    assert reopened().attempt(LEVEL) == (history, 4)
    reopened().delete_attempt(LEVEL)
    assert reopened().attempt(LEVEL) == (History.begin(LEVEL.stage), 0)
