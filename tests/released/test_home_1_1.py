"""The folder 1.1/home was left by playing release 1.1. It is never rewritten, and must always open whole.

Its chambers folder holds that release's 21 chambers, as if the player had written them.
"""

import csv
import json
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

from game.storage.chambers import ChamberFile, result_of
from modes.launch import make_app
from modes.screen import Go
from tests.driving import ROOT, Player
from tests.modes.roaming import arrive

HOME = Path(__file__).parent / "1.1" / "home"
WORLD = Path("worlds") / "werkstatt-1-aa86f4.npz"


@pytest.fixture
def returning(home, display):
    shutil.copytree(HOME, home)
    player = Player(display, (160, 90), dt=0.1)
    player.go(Go.HOME)
    yield player
    assert not list(home.rglob("*damaged*"))
    player.app.close()


def see(player, words):
    player.until(lambda: words in player.words)


def choose(player, name):
    player.until(lambda: name in player.ui.widgets)
    player.wait(0.6)  # longer than a double click
    player.click(name)


def test_it_opens_without_a_complaint(home, display, capsys):
    shutil.copytree(HOME, home)
    make_app(display).close()
    assert capsys.readouterr().err == ""


def chambers_to_prove():
    """The first, and any whose solutions the game no longer ships. Its own are proved elsewhere."""

    def solutions(path):
        table = tomllib.loads(path.read_text("utf-8"))
        return table["solution"], table.get("extra_solution")

    shipped = [solutions(path) for path in (ROOT / "assets" / "levels" / "chambers").glob("*.toml")]
    first, *others = sorted(HOME.glob("chambers/*.toml"))
    return [first, *(path for path in others if solutions(path) not in shipped)]


@pytest.mark.parametrize("path", chambers_to_prove(), ids=lambda path: path.stem)
def test_a_players_chamber_is_still_won_by_its_solution(run, path):
    verdict = run("check", path)
    assert verdict.startswith("Won in") and "NOT won" not in verdict


def test_settings_and_rebound_keys(returning):
    settings = returning.shell.settings
    buttons = {action.setting: keys for action, keys in settings.bindings.buttons.items()}
    chosen = {"throw": ("f7", "pad_rtrigger"), "try_level": ("f8", "pad_back"), "palette": ("f9",)}
    assert buttons.items() >= (chosen | {"torch": ("f6",)}).items()
    assert not settings.values.gauge
    assert not any(map(settings.bindings.conflicts, settings.bindings.buttons))


def test_stars_and_hints(run, home):
    shutil.copytree(HOME, home)
    run("results -o results.csv")
    rows = csv.DictReader(Path("results.csv").read_text("utf-8-sig").splitlines())
    solved = [row for row in rows if row["solved"] == "yes"]
    assert {row["level"]: (row["stars"], row["steps"], row["hints"]) for row in solved} == {
        "Round the corner": ("3", "6", "0"),
        "Toll road": ("2", "14", "1"),
        "Mounting block": ("3", "9", "0"),
        "Bring your own": ("3", "7", "0"),
        **dict.fromkeys(("The wall", "The glass case", "The bridge", "The shadow"), ("", "", "")),
    }


def test_the_attempt_in_hand(returning):
    returning.go(Go.PUZZLES)
    choose(returning, "Continue")
    see(returning, "3 steps")
    assert "Cuckoo" in returning.words and "0 turns" in returning.words
    returning.press("control+y")
    see(returning, "1 turn")


def test_wins_in_the_games_chambers(returning):
    returning.go(Go.CHAMBERS)
    see(returning, "· 2 of ")
    assert "The wall Won" in returning.words and "The glass case Won" in returning.words


def test_wins_in_the_players_own_chambers_though_the_folder_has_moved(returning, home):
    returning.go(Go.CHAMBERS)
    choose(returning, "Your chambers")
    see(returning, "3 of 21 won")
    assert all(f"{name} Won" in returning.words for name in ("The wall", "The bridge", "The shadow"))
    bridge = ChamberFile(home / "chambers" / "03-the-bridge.toml")
    assert result_of(returning.shell.progress, bridge).extra


def test_the_editors_draft(returning):
    returning.go(Go.EDITOR)
    see(returning, "My level für später has changes")
    choose(returning, "Go on with it")
    see(returning, "unsaved changes")
    assert returning.screen.model.work.stage[0, 0, 1, 0].name == "CRATE"


def test_the_maze_of_halls_in_hand(returning):
    assert "Maze 2×2×2×2, seed 3, halls · 0:07" in returning.words
    choose(returning, "Continue")
    run = arrive(returning).run
    assert run.pose.eye == pytest.approx([2.44202, 12.44202, 2.43332, 4.39557], abs=0.5)
    assert run.seconds >= 7.25 and run.log.finds == {"gem 0": 247}


@pytest.mark.parametrize("path", sorted(HOME.glob("replays/*.json")), ids=lambda path: path.stem)
def test_a_replay_plays(returning, path):
    returning.go(Go.REPLAYS)
    see(returning, "Bring your own")
    see(returning, "0:14")
    choose(returning, path.name)
    returning.until(lambda: type(returning.screen).__name__.startswith("Watch"))
    returning.wait(1)


def test_the_world_keeps_its_bodies(run):
    bodies = json.loads(run("simulate --seconds 0.05 --json", HOME / WORLD))["bodies"]
    assert [round(body["at"][0]) for body in bodies[:2]] == pytest.approx([26, 27], abs=1)


def test_the_world_keeps_its_blocks_and_parts_when_it_is_saved_again(returning, home):
    returning.go(Go.SANDBOX)
    assert "Werkstatt №1" in returning.words
    choose(returning, str(home / WORLD))
    arrive(returning)
    returning.press("control+s")
    see(returning, "Saved")
    with np.load(HOME / WORLD) as before, np.load(home / WORLD) as after:
        assert np.array_equal(before["blocks"], after["blocks"])
        assert len(after["bodies"]) == 2
        assert after["parts"] == pytest.approx(before["parts"])
        for words in ("süß 界", "plate", "door", "beam", "target", "pit", "prize"):
            assert words in str(after["scene"])
