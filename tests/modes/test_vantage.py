import numpy as np
import pytest

from game.space.frames import FORWARD
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from modes.roam.ending.vantage import vantage


@pytest.mark.parametrize("roofed", [False, True])
def test_the_look_back_stays_under_a_roof(roofed):
    blocks = np.full((16, 8, 16, 3), Block.STONE, np.uint8)
    blocks[1:-1, 1 : 7 if roofed else 8, 1:-1] = Block.AIR
    way, player = np.linspace([8, 1.8, 2, 1.5], [8, 1.8, 12, 1.5], 20), np.array([8, 2.55, 12, 1.5])
    pose = vantage(Scene(DenseGrid(blocks), start=player), way, player)
    assert (pose.eye[1] < 7 and pose.eye[::2].min() > 1 and pose.eye[::2].max() < 15) == roofed
    assert pose.to_view(player)[FORWARD] > 3


@pytest.mark.parametrize("high", [2, 4])
def test_the_look_back_does_not_leave_by_a_window(high):
    blocks = np.full((16, 9, 16, 3), Block.STONE, np.uint8)
    blocks[1:-1, 1:8, 1:-1] = blocks[:, 3 : 3 + high, 1:-1] = Block.AIR
    way, player = np.linspace([2, 1.8, 8, 1.5], [13, 1.8, 8, 1.5], 20), np.array([13, 2.55, 8, 1.5])
    eye = vantage(Scene(DenseGrid(blocks), start=player), way, player).eye
    assert eye[::2].min() > 1 and eye[::2].max() < 15
