"""The installed command in a real window, with real keys and clicks."""

import contextlib

import numpy as np
import pytest
from PIL import Image

from game.formats.world_file import read_world
from game.storage.worlds import saved_worlds
from game.world.blocks import Block
from tests.driving import Window, virtual_screen


def test_menu_maze_menu_puzzle_win(window, tmp_path):
    game = window()
    game.click("Free roam")
    game.click("Mazes")
    game.click("2×1×2×2")
    start = game.on("Roam")["pose"]
    game.xdotool("keydown", "w")
    game.until(lambda state: np.linalg.norm(np.subtract(state["pose"], start)[:4]) > 1)
    game.xdotool("keyup", "w")
    game.screenshot(tmp_path / "maze.png")
    assert np.asarray(Image.open(tmp_path / "maze.png")).mean() > 50
    game.press("Escape")
    game.click("Main menu")
    game.on("Home")
    game.click("Puzzles")
    game.click("Course")
    game.on("LevelSelect")
    game.press("Return")
    game.on("Playing")
    game.press("Right", "Right", "Right", "b", "Left", "Left", "Left")
    game.see("Next level")


def test_the_window_fits_a_small_laptop(home):
    with virtual_screen((1366, 768)) as screen, contextlib.closing(Window(screen, home)) as game:
        game.until(lambda state: state["size"] == [1209, 680])
        assert game.xdotool("getwindowname", game.id).strip() == "Anakata"


def test_the_view_rests_with_the_mouse_and_keys_do_not_stick_without_focus(window):
    game = window("roam", "--size", "2x1x2x1", "--seed", "1")
    game.on("Roam")
    game.point(640, 360)
    before = game.pose_at_rest()
    for _ in range(4):
        game.xdotool("mousemove_relative", 120, 0)
        game.settle()
    turned = game.state["pose"]
    assert turned != before and game.wait(0.3)["pose"] == turned

    game.xdotool("windowmove", game.id, 60, 40)
    game.resize(1000, 600)
    assert game.state["pose"] == turned

    game.xdotool("keydown", "Right")
    game.until(lambda state: state["pose"] != turned)
    game.xdotool("windowfocus", game.xdotool("search", "--maxdepth", 0, "--name", "").split()[0])
    game.on("Pause")
    game.xdotool("keyup", "Right", "windowfocus", game.id)
    game.click("Resume")
    game.on("Roam")
    resumed = game.settle()["pose"]
    assert game.wait(0.3)["pose"] == resumed


def test_build_save_restart_and_find_it_whole(window):
    game = window()
    game.click("Free roam")
    game.click("Sandbox")
    game.click("Empty plain")
    game.on("Roam")
    game.press("Prior", "3")
    game.pose_at_rest()
    game.xdotool("click", 3)
    game.settle()
    game.press("apostrophe", "Return", "Return", "ctrl+s")
    game.on("NamePrompt")
    game.xdotool("type", "Den <1>")
    game.press("Return")
    left = game.see("Saved")["pose"]
    game.close()

    (saved,) = saved_worlds()
    built = read_world(saved.path).blocks.find(Block.GOAL)
    assert saved.name == "Den <1>" and (built[1] - built[0]).tolist() == [0, 0, 0, 1]
    game = window()
    game.click("Free roam")
    game.click("Sandbox")
    game.click(str(saved.path))
    game.on("Roam")
    assert game.see("blocks")["pose"] == pytest.approx(left, abs=1e-6)
    game.press("F4")
    game.see("Find the golden block")
