import numpy as np

from game.controls.actions import Action
from game.world.scene import Ability
from modes.roam.chambers.controls import allows
from modes.roam.mazes.activity import MazeActivity
from tests.modes.roaming import SMALL, enter


def test_one_can_walk_with_the_eye_open_and_shut_it_again(player):
    player.shell.settings.change("reduced_motion", True)
    roam = enter(player, MazeActivity(player.shell, SMALL))

    def middle():
        return np.asarray(player.screenshot(), int)[120:260, 200:440]

    plain = middle()
    player.press("f3")
    opened = middle()
    assert "middle layer" in player.words and np.abs(opened - plain).mean() > 10 and opened.std() > 10
    player.press("escape")
    assert (
        player.screen is roam and "middle layer" not in player.words and np.abs(middle() - plain).mean() < 1
    )
    player.press("f3")
    start = roam.run.pose.eye
    player.hold("s", 0.3)
    assert np.abs(roam.run.pose.eye - start).max() > 0.2 and np.abs(middle() - opened).mean() > 1
    player.press("g")
    assert "middle layer" not in player.words and "The sheet" in player.words


def test_no_chamber_allows_it():
    assert not allows(frozenset(Ability), Action.FOUR_D_EYE)
