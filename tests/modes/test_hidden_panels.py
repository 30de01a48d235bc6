"""One key leaves the picture alone on the screen."""

import numpy as np
import pytest
from PIL import Image

from game.controls.actions import Action
from game.puzzle.level import write_level
from game.puzzle.moves import write_moves
from game.puzzle.solver import solve
from game.storage.packs import campaign
from game.storage.replays import PuzzleReplay
from game.ui.messages import Slot
from modes.dialogs import Pause
from modes.puzzle import watch_attempt
from modes.roam.activity import Activity
from modes.screen import Go
from tests.hands import ByGamepad
from tests.modes import puzzling
from tests.modes.roaming import enter
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small")


def level():
    return campaign()[3].levels[0]


def puzzle_replay(player):
    player.go(
        watch_attempt(player.shell, PuzzleReplay(write_level(level()), write_moves(solve(level().stage))))
    )


PLACES = {
    "roam": lambda player: enter(player, Activity("Room", room)),
    "puzzle": lambda player: puzzling.start(player, level()),
    "editor": lambda player: player.go(Go.EDITOR),
    "lab": lambda player: player.go(Go.LAB),
    "puzzle replay": puzzle_replay,
}


def is_bare(player):
    return player.screenshot().tobytes() == player.ui.canvas.picture_beneath().tobytes()


@pytest.mark.parametrize("place", PLACES)
def test_the_key_and_the_gamepad_hide_the_canvas_and_going_back_only_shows_it_again(player, place):
    PLACES[place](player)
    screen, pad = player.screen, ByGamepad(player)
    player.shell.tell("News")
    player.press("f9")
    assert is_bare(player) and not player.ui.widgets
    player.press("f9")
    assert not is_bare(player)
    if place == "puzzle replay":
        pad.press(Action.PUZZLE_HINT)
    else:
        pad.pause()
        pad.choose("Hide the panels")
    assert player.screen is screen and is_bare(player)
    pad.pause()
    assert player.screen is screen and not is_bare(player)


def test_a_screenshot_is_then_clean_and_its_message_waits(player, home):
    player.shell.settings.change("side_views", False)
    PLACES["roam"](player)
    player.screenshot()
    bare = np.asarray(player.ui.canvas.picture_beneath(), int)
    player.shell.settings.change("side_views", True)
    player.dt = 0.25
    player.press("f9", "f12", "f12")
    player.wait(12)
    saved = [np.asarray(Image.open(path), int) for path in (home / "screenshots").iterdir()]
    assert len(saved) == 2 and all(np.abs(picture - bare).max() <= 2 for picture in saved)
    assert len(player.shell.messages.waiting(Slot.NEWS)) == 2


def test_no_menu_is_ever_hidden_and_no_hidden_button_answers(player):
    puzzling.start(player, level())
    x, y = (value * player.ui.canvas.scale for value in player.ui.widgets["Menu"].centre)
    player.press("f9")
    player.point(x, y)
    player.press("mouse1")
    assert not isinstance(player.screen, Pause) and is_bare(player)
    puzzling.win(player)
    player.press("f9")
    assert not is_bare(player) and "Play again" in player.ui.widgets
