"""The folder home/ was left by playing release 1.0. It is never rewritten, and must always open whole."""

import hashlib
import shutil
from pathlib import Path

import pytest

from game.controls.actions import Action
from game.roam.entities.marker import Marker
from game.storage.packs import campaign
from game.storage.replays import read_replay
from game.world.entity import of_type
from modes.launch import make_app
from modes.screen import Go
from tests.driving import Player
from tests.modes.roaming import arrive


@pytest.fixture
def returning(home, display):
    shutil.copytree(Path(__file__).parent / "home", home)
    player = Player(display, (320, 180))
    yield player
    assert not list(home.rglob("*damaged*"))
    player.app.close()


def test_it_opens_without_a_complaint(home, display, capsys):
    shutil.copytree(Path(__file__).parent / "home", home)
    make_app(display).close()
    assert capsys.readouterr().err == ""


def test_settings_and_rebound_keys(returning):
    settings = returning.shell.settings
    chosen = {Action.NOCLIP: ("7",), Action.UNDO: ("b", "pad_face_b"), Action.MAP: ("control+m",)}
    assert settings.values.fov == 105 and chosen.items() <= settings.bindings.buttons.items()
    assert not any(settings.bindings.conflicts(action) for action in Action)


def test_stars_and_the_attempt_in_hand(returning):
    returning.go(Go.PUZZLES)
    assert "Low ceiling" in returning.words
    returning.click("Continue")
    history = returning.screen.puzzle.history
    assert (" ".join(map(str, history.moves)), len(history.future)) == ("x+ zw+", 1)
    returning.go(Go.PUZZLES)
    wins = {"Round the corner": (3, "1 turn, 6 steps"), "Two dials": (2, "2 turns, 8 steps")}
    for name, (stars, score) in wins.items():
        (pack,) = [pack for pack in campaign() if name in [level.name for level in pack.levels]]
        returning.click(pack.title)
        if score not in returning.words:
            returning.click("Next page")
        assert score in returning.words and f"{pack.title} {stars}/" in returning.words


def test_the_best_time_and_the_maze_in_hand(returning):
    returning.go(Go.ROAM)
    assert "2×1×2×2 Plain 0:05" in returning.words
    returning.click("Continue")
    run = arrive(returning).run
    assert run.pose.eye == pytest.approx([9.36888, 4.5, 3.17521, 5.5], abs=0.5)
    assert run.seconds >= 1.6 and len(of_type(Marker, run.entities)) == 1


def test_the_saved_world_and_the_replays(returning, home):
    returning.go(Go.SANDBOX)
    assert "Château 界" in returning.words
    returning.click(str(home / "worlds" / "ch-teau-b468c8.npz"))
    blocks = arrive(returning).run.scene.blocks.array
    assert hashlib.sha256(blocks.tobytes()).hexdigest()[:16] == "deb865cccda2dfbd"
    maze, puzzle = map(read_replay, sorted((home / "replays").iterdir()))
    assert len(maze.path) > 70 and puzzle.moves == "x+ x+ x+ xw+ x- x- x-"
