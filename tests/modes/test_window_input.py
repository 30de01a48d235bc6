"""Layouts, chords, the keypad, odd pointers and signals, in a real window."""

import math
import signal
import sys

import numpy as np
import pytest

from game.formats.world_file import encode_world, read_world
from game.storage.worlds import saved_worlds
from tests.worlds import room

Y, Z, S, KEYPAD_5 = 29, 52, 39, 84  # X11's codes for the physical keys


@pytest.fixture
def building(window, tmp_path):
    (tmp_path / "room.npz").write_bytes(encode_world(room()))
    game = window("roam", tmp_path / "room.npz")
    game.on("Roam")
    game.resize(480, 320)
    game.press("F4")
    return game


def test_shortcuts_follow_the_layout_as_it_is_switched(building):
    game, pose = building, building.pose_at_rest()
    for layout, undo in (("ru", Z), ("de", Y), ("us", Z)):
        game.run("setxkbmap", layout)
        game.press("Return")
        game.until(lambda state: state["edited"])
        game.chord("Control_L", undo)
        game.until(lambda state: not state["edited"])
    game.chord("Control_L", "Shift_L", Z)
    assert game.until(lambda state: state["edited"])["pose"] == pose
    game.run("setxkbmap", "ru")
    game.chord("Control_L", S)
    game.on("NamePrompt")


def test_key_names_follow_a_switch_among_several_layouts(building):
    game = building
    game.run("setxkbmap", "us,de")
    game.press("F1")
    game.click("tab Free roam")
    game.see("face kata Z")
    # xdotool puts the layout back after each key, so ask the server directly.
    lock = "x = CDLL('libX11.so.6'); x.XOpenDisplay.restype = c_void_p; d = c_void_p(x.XOpenDisplay(None))"
    game.run(sys.executable, "-c", f"from ctypes import *; {lock}; x.XkbLockGroup(d, 256, 1); x.XSync(d, 0)")
    game.see("face kata Y")


def test_ctrl_alone_and_the_keypad_can_be_bound(building, home):
    game = building
    game.press("F1")
    game.click("tab Free roam")
    for action, key in (("MAP", "Control_L"), ("TORCH", KEYPAD_5)):
        game.click(action)
        game.on("ButtonPrompt")
        game.press(key)
        if key == "Control_L":  # it is the key for sprinting
            game.click("Swap them")
        game.on("KeysPage")
    text = (home / "settings.toml").read_text()
    assert 'map = ["lcontrol"' in text and 'torch = ["keypad_5"]' in text
    game.press("Escape", KEYPAD_5, KEYPAD_5)
    assert not game.see("Torch off")["edited"]
    game.press("5")
    game.see("Brick")
    game.press("Control_L")
    game.see("all keys")


def test_an_absolute_pointer_turns_the_view_by_its_own_motion(building):
    game = building
    game.point(240, 160)
    game.point(460, 160)
    before = np.reshape(game.pose_at_rest()[4:], (4, 4))
    game.point(465, 160)
    after = np.reshape(game.pose_at_rest()[4:], (4, 4))
    assert 0.1 < math.degrees(math.acos(before[:, 2] @ after[:, 2])) < 1


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_logout_saves_as_closing_the_window_does_and_the_size_is_remembered(building, window, number):
    building.press("Return")
    building.until(lambda state: state["edited"])
    building.process.send_signal(number)
    assert building.process.wait(60) == 0
    (saved,) = saved_worlds()
    assert (read_world(saved.path).blocks.array != room().blocks.array).sum() == 1
    if number == signal.SIGTERM:
        assert window().state["size"] == [480, 320]
