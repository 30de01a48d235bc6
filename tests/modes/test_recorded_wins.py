"""What is played on the real screen, by keys and the mouse, plays back exactly."""

import random

import numpy as np
import pytest

from game.roam.checking import Checked, Outcome, check_moves
from game.roam.entities.gyro import Gyro
from game.storage import chambers, runs
from game.storage.scenes import read_scene
from game.world.entity import of_type
from game.world.maze import MazeRecipe, make_maze
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.chambers import chamber_activity
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.roam.test_moves import played_back
from tests.winning import fly_to_the_goal

pytestmark = pytest.mark.usefixtures("small")
MAZE = MazeRecipe((2, 1, 1, 2), 1)


def fumble(player, seed, frames):
    rng = random.Random(seed)
    for _ in range(frames):
        player.dt = rng.uniform(0.004, 0.1)
        held = {key: 1.0 for key in ("w", "a", "e", "q", "space", "f") if rng.random() < 0.3}
        held["pad_left_x+"] = rng.random()
        presses = tuple(key for key in ("mouse1", "wheel_up", "x") if rng.random() < 0.1)
        player.tick(held=held, presses=presses, motion=(rng.gauss(0, 9), rng.gauss(0, 5)))


def test_a_maze_that_is_paused_left_and_resumed_is_won_with_moves_that_check(player):
    progress = player.shell.progress
    enter(player, MazeActivity(player.shell, MAZE))
    fumble(player, 1, 30)
    player.press("escape", "escape")
    player.shell.settings.change("speed", 0.7)
    player.shell.settings.change("reduced_motion", True)
    fumble(player, 2, 10)
    player.press("escape")
    player.go(Go.HOME)
    run = enter(player, MazeActivity(player.shell, MAZE, next(iter(runs.saved_runs(progress))))).run
    assert run.seconds > 1
    fly_to_the_goal(player, run)
    win = runs.best_win(progress, MAZE)
    assert runs.best_time(progress, MAZE) == runs.BestTime(win.seconds, len(run.log.visited), win.day)
    assert check_moves(make_maze(MAZE), win.moves) == Checked(Outcome.WON, win.seconds)


def test_a_win_by_the_autopilot_is_kept_apart_from_the_best_time(player):
    enter(player, MazeActivity(player.shell, MAZE))
    player.dt = 0.25
    player.press("p")
    player.until(lambda: "You found it" in player.words)
    assert runs.best_time(player.shell.progress, MAZE) is None
    win = runs.best_win(player.shell.progress, MAZE)
    assert check_moves(make_maze(MAZE), win.moves).aids == win.aids == ("autopilot",)


def test_a_chamber_with_bodies_and_a_gyro_plays_back_after_a_hint_and_a_restart(player):
    scenes = ((file, read_scene(file.path)) for file in reversed(chambers.game_chambers().files))
    file, scene = next(each for each in scenes if each[1].bodies and of_type(Gyro, each[1].entities))
    enter(player, chamber_activity(player.shell, file))
    run = arrive(player).run
    fumble(player, 3, 10)
    player.press("h", "escape")
    player.click("Restart")
    fumble(player, 4, 40)
    again = played_back(scene, run.recorder.encoded())
    assert again.drifted_at is None and again.run.log == run.log and run.log.hints == 1
    assert np.array_equal(again.run.checkpoint(), run.checkpoint())
