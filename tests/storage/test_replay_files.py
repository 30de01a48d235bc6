import math

import numpy as np
import pytest

from game.errors import BadInputError, CannotSaveError
from game.storage import runs
from game.storage.progress import Progress
from game.storage.replays import MazeReplay, read_replay, replays_folder, write_replay
from game.world.maze import MazeRecipe

MAZE = MazeRecipe()


def replay(x, scale=1):
    return MazeReplay(b"", 15, [[x] * 4 + (scale * np.eye(4)).ravel().tolist()])


def kept():
    return sorted(read_replay(path).path[0][0] for path in replays_folder().iterdir())


@pytest.fixture
def progress(home):
    return Progress(home / "progress.sqlite", pytest.fail)


def test_a_best_run_replaces_the_players_last_one(progress):
    for x in (1, 2):
        runs.save_best_replay(progress, MAZE, replay(x))
    assert kept() == [2] and read_replay(runs.best_replay_path(progress, MAZE)) == replay(2)


@pytest.mark.parametrize("had_own", [False, True])
def test_a_best_run_never_replaces_a_friends_of_the_same_name(progress, had_own):
    if had_own:
        runs.save_best_replay(progress, MAZE, replay(1))
    write_replay(runs.best_replay_path(progress, MAZE), replay(9))
    for x in (2, 3):
        runs.save_best_replay(progress, MAZE, replay(x))
    assert kept() == [3, 9] and read_replay(runs.best_replay_path(progress, MAZE)) == replay(3)


@pytest.mark.parametrize("bad", [replay(math.nan), replay(2e6), MazeReplay(b"", 15, [])])
def test_a_replay_that_would_not_open_is_not_saved(progress, bad):
    runs.save_best_replay(progress, MAZE, replay(1))
    with pytest.raises(CannotSaveError, match="not saved"):
        runs.save_best_replay(progress, MAZE, bad)
    assert kept() == [1]


@pytest.mark.parametrize("scale", [0, 2, 1e6])
def test_a_replay_whose_camera_is_not_a_rotation_is_refused(tmp_path, scale):
    write_replay(path := tmp_path / "run.json", replay(1, scale))
    with pytest.raises(BadInputError, match="not a rotation"):
        read_replay(path)
