import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.errors import BadInputError, CannotSaveError, NewerFormatError
from game.formats.world_file import read_world
from game.storage import replays
from game.storage.progress import Progress
from game.storage.runs import BestTime, CustomMaze, best_time, save_result
from game.storage.settings import SettingsFile
from game.storage.worlds import WorldDocument, path_for, saved_worlds, worlds_folder
from game.world.maze import MazeRecipe
from modes.dialogs import Choices
from modes.screen import Choice
from tests.worlds import room


def test_two_hundred_kills_leave_every_file_whole():
    saved = subprocess.run(
        [sys.executable, "-m", "tests.storage.saver", "200"], stdout=subprocess.PIPE, check=True
    )
    assert int(saved.stdout) > 20


def test_a_full_disk_loses_nothing_and_is_told(home, monkeypatch):
    told, world, document = [], room(3), WorldDocument()
    stored = SettingsFile(home / "settings.toml", told.append)
    stored.change("fov", 70)
    path = document.save(world, "mine")
    before = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        stored.change("invert", True)
        world.blocks.array[2, 2, 2, 2] = 3
        with pytest.raises(CannotSaveError, match="No space left"):
            document.save(world)
    assert "No space left" in told[0] and stored.values.invert
    assert before == {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    stored.change("fov", 80)
    assert SettingsFile(stored.path, told.append).values.invert
    assert document.save(world) == path


def test_progress_waits_for_a_folder_that_cannot_be_written(home):
    home.write_text("a file where the folder should be")
    told = []
    progress = Progress(home / "progress.sqlite", told.append)
    progress.put("a", BestTime(1, 1))
    assert "not saved" in told[0] and progress.get("a", BestTime) == BestTime(1, 1)
    home.unlink()
    progress.put("b", BestTime(2, 2))
    assert Progress(home / "progress.sqlite", told.append).get("a", BestTime) == BestTime(1, 1)


def test_two_games_keep_the_better_time(home):
    one, two = (Progress(home / "progress.sqlite", pytest.fail) for _ in range(2))
    save_result(one, MazeRecipe(), BestTime(30, 9))
    save_result(two, MazeRecipe(), BestTime(40, 5))
    assert best_time(one, MazeRecipe()) == best_time(two, MazeRecipe()) == BestTime(30, 9)


def test_two_games_keep_both_versions_of_a_world():
    path = WorldDocument().save(room(3), "mine")
    games = [(WorldDocument(path), read_world(path)) for _ in range(2)]
    for number, (document, world) in enumerate(games):
        world.blocks.array[2, 2, 2, 2] = 11 + number
        document.save(world)
    assert {read_world(saved.path).blocks.array[2, 2, 2, 2] for saved in saved_worlds()} == {11, 12}


def test_damaged_progress_is_set_aside(tmp_path):
    told, path = [], tmp_path / "progress.sqlite"
    path.write_bytes(b"not a database" * 99)
    Progress(path, told.append).put("a", BestTime(1, 1))
    assert (tmp_path / "progress-damaged.sqlite").read_bytes() == b"not a database" * 99
    assert len(told) == 1 and Progress(path, told.append).get("a", BestTime) == BestTime(1, 1)


def test_newer_progress_is_left_alone(tmp_path):
    told, path = [], tmp_path / "progress.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    Progress(path, told.append).put("a", BestTime(1, 1))
    assert path.read_bytes() == before and "progress.sqlite: format 2" in told[0]


@pytest.mark.parametrize(
    "name", ["../../out", "/etc/x", "..", "CON", '<b>"a"</b>', "世界 мир", "a\\b", "é" * 60]
)
def test_any_name_stays_in_the_folder_and_comes_back_as_typed(name):
    assert WorldDocument().save(room(3), name).parent == worlds_folder()
    assert [saved.name for saved in saved_worlds()] == [name]
    assert path_for(name) != path_for(name + "!")


def test_an_autosave_is_listed_until_the_world_is_saved():
    WorldDocument().autosave(room(3, name="draft"))
    (found,) = saved_worlds()
    assert found.autosave
    WorldDocument(found.path).save(read_world(found.path), "kept")
    assert [(saved.name, saved.autosave) for saved in saved_worlds()] == [("kept", False)]


FORMATS = Path(__file__).parent / "formats"
REPLAY = (FORMATS / "maze-replay-1.json").read_bytes()


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, len(REPLAY)),
    st.binary(max_size=4) | st.text('[]{}",e-9', max_size=5).map(str.encode),
    st.integers(0, 30),
)
def test_a_damaged_replay_gives_a_value_or_a_clear_error(tmp_path, at, junk, lost):
    path = tmp_path / "run.json"
    path.write_bytes(REPLAY[:at] + junk + REPLAY[at + lost :])
    try:
        assert np.shape(replays.read_replay(path).path)[1] == 20
    except BadInputError as error:
        assert "run.json" in str(error)


def test_newer_and_oversized_replays_are_refused(tmp_path):
    path = tmp_path / "run.json"
    path.write_text('{"format": 99, "kind": "dance"}')
    with pytest.raises(NewerFormatError):
        replays.read_replay(path)
    os.truncate(path, replays.MAX_BYTES + 1)
    with pytest.raises(BadInputError, match="larger than the limit"):
        replays.read_replay(path)


@pytest.fixture
def locked(home):
    """Another program's connection, which holds the progress file."""
    save_result(Progress(home / "progress.sqlite", pytest.fail), MazeRecipe(), BestTime(30, 9))
    with closing(sqlite3.connect(home / "progress.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield other


def test_play_goes_on_while_progress_is_locked_and_is_saved_afterwards(locked, player, home):
    progress = player.shell.progress
    assert best_time(progress, MazeRecipe()) == BestTime(30, 9)
    save_result(progress, MazeRecipe(), BestTime(20, 9))
    player.go(Choices("", "", [Choice("a", list)]))
    assert "Another program" in player.words and "folder" not in player.words
    assert best_time(progress, MazeRecipe()) == BestTime(20, 9)
    locked.rollback()
    player.wait(1.1)
    assert best_time(Progress(home / "progress.sqlite", pytest.fail), MazeRecipe()) == BestTime(20, 9)


def test_a_write_that_another_program_has_half_made_is_not_read(locked, home):
    locked.execute("PRAGMA cache_size = 1")  # so that it reaches the file before it is committed
    before = (home / "progress.sqlite").stat().st_size
    locked.execute("DELETE FROM records")
    locked.executemany("INSERT INTO records VALUES (?, ?)", ((f"new/{n}", "x" * 4000) for n in range(100)))
    assert (home / "progress.sqlite").stat().st_size > before
    told = []
    progress = Progress(home / "progress.sqlite", told.append)
    assert best_time(progress, MazeRecipe()) == BestTime(30, 9) and not progress.keys("new/")
    assert len(told) == 1 and "Another program" in told[0]


def test_play_goes_on_and_is_saved_whatever_byte_of_the_table_of_progress_is_damaged(tmp_path):
    path = tmp_path / "progress.sqlite"
    Progress(path, pytest.fail).put("old", BestTime(30, 9))
    whole = path.read_bytes()
    places = [index for index in range(100, len(whole)) if whole[index]]
    for index in places[::4]:
        for bit in (0x01, 0x80):
            path.write_bytes(whole[:index] + bytes([whole[index] ^ bit]) + whole[index + 1 :])
            progress = Progress(path, lambda _: None)
            assert len(progress.keys("")) <= 1
            progress.put("new", BestTime(1, 1))
            assert Progress(path, lambda _: None).get("new", BestTime) == BestTime(1, 1), index


def test_what_is_locked_out_at_the_end_is_taken_in_by_the_next_game(locked, home):
    first = Progress(home / "progress.sqlite", lambda _: None)
    save_result(first, MazeRecipe(), BestTime(20, 9))
    first.close()
    locked.rollback()
    assert best_time(Progress(home / "progress.sqlite", pytest.fail), MazeRecipe()) == BestTime(20, 9)
    assert [file.name for file in home.iterdir()] == ["progress.sqlite"]


def test_a_damaged_record_is_kept_when_it_is_replaced(home):
    told = []
    progress = Progress(home / "progress.sqlite", told.append)
    progress.put("a", CustomMaze(MazeRecipe()))
    progress.put("a", BestTime(1, 1))
    assert (
        progress.keys("damaged/") == ["damaged/a"] and progress.get("a", BestTime) == BestTime(1, 1) and told
    )
