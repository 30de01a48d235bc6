import pytest

from game.puzzle.history import History, parse_history
from game.puzzle.moves import Score
from game.storage.progress import Progress
from game.storage.puzzles import Results, levels_folder, own_level_files, stars_for
from tests.puzzle.stages import case

LEVEL = case(1)
BEST = parse_history(LEVEL.stage, "x+ xw+ x- z+ z+ x+")
LONGER = parse_history(LEVEL.stage, "x+ x- x+ xw+ x- z+ z+ x+")


@pytest.fixture
def reopened(home):
    return lambda: Results(Progress(home / "progress.sqlite", pytest.fail))


@pytest.mark.parametrize(
    ("turns", "helped", "stars"), [(3, False, 1), (3, True, 1), (2, True, 2), (2, False, 3)]
)
def test_stars(turns, helped, stars):
    assert stars_for(Score(turns, 9), 2, helped) == stars


def test_a_record_keeps_the_most_stars_and_the_best_moves(reopened):
    for history, stars in [(LONGER, 3), (BEST, 2), (LONGER, 1)]:
        reopened().add_win(LEVEL, history, stars)
    record = reopened().record(LEVEL)
    assert (record.stars, record.score, record.moves) == (3, (1, 5), "x+ xw+ x- z+ z+ x+")
    assert reopened().record(case(2)) is None


def test_the_attempt_in_hand_is_kept_until_it_wins(reopened):
    history = parse_history(LEVEL.stage, "x+ restart x+ | xw+")
    reopened().keep_attempt(LEVEL, history, helped=True)
    assert reopened().attempt(LEVEL) == (history, True)
    reopened().add_win(LEVEL, BEST, 2)
    assert reopened().attempt(LEVEL) == (History.begin(LEVEL.stage), False)


def test_own_levels_are_the_toml_files_in_the_folder():
    assert own_level_files() == []
    levels_folder().mkdir(parents=True)
    for name in ("b.toml", "A.TOML", "notes.txt", "._b.toml"):
        (levels_folder() / name).touch()
    assert [path.name for path in own_level_files()] == ["A.TOML", "b.toml"]
