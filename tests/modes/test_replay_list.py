"""Saved replays, opened from their list."""

import shutil
from pathlib import Path

import msgspec
import pytest

from game.storage.replays import replays_folder
from modes.roam.replays.watch import Watch
from modes.screen import Go
from tests.modes.puzzling import start, win
from tests.modes.roaming import arrive
from tests.puzzle.stages import case

pytestmark = pytest.mark.usefixtures("long_frames")


def open_list(player):
    player.go(Go.REPLAYS)
    player.until(lambda: "reading" not in player.words)


def test_a_replay_tells_its_hints_in_the_list_and_as_it_plays(player):
    player.shell.settings.change("player", "Ada {HINT}")
    start(player, case(4))
    player.press("h", "h", "h")
    win(player)
    player.click("Save replay")
    (path,) = replays_folder().iterdir()
    assert msgspec.json.decode(path.read_bytes())["format"] == 1
    open_list(player)
    assert "2 hints" in player.words and "Ada {HINT}" in player.words
    player.click(path.name)
    player.until(lambda: "Replay  ·  Ada {HINT}  ·  2 hints" in player.words)


def test_released_replays_are_listed_beside_a_bad_file(player):
    shutil.copytree(Path(__file__).parents[1] / "storage" / "formats", replays_folder())
    (replays_folder() / "bad.json").write_text("{")
    open_list(player)
    assert "1 turn, 5 steps  ·" in player.words and "Cannot be played" in player.words
    player.click("bad.json")
    player.until(lambda: "not a whole replay" in player.words and "Back" in player.words)
    player.click("maze-replay-1.json")
    arrive(player, Watch)
    assert "Maze 2×1×1×1, seed unknown" in player.words
