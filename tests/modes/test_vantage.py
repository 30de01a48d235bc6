import numpy as np
import pytest

from game.space.frames import FORWARD
from game.world.blocks import Block
from game.world.world import World
from modes.roam.vantage import vantage


@pytest.mark.parametrize("roofed", [False, True])
def test_the_look_back_stays_under_a_roof(roofed):
    blocks = np.full((16, 8, 16, 3), Block.STONE, np.uint8)
    blocks[1:-1, 1 : 7 if roofed else 8, 1:-1] = Block.AIR
    way, player = np.linspace([8, 1.8, 2, 1.5], [8, 1.8, 12, 1.5], 20), np.array([8, 2.55, 12, 1.5])
    pose = vantage(World(blocks, start=player), way, player)
    assert (pose.eye[1] < 7 and pose.eye[::2].min() > 1 and pose.eye[::2].max() < 15) == roofed
    assert pose.sees(player)[FORWARD] > 3
