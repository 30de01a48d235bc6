import numpy as np
import pytest

from game.render.things.ghosts import Ghost
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.scene import Sign
from modes.roam.labels import MAX_TAGS, draw_labels
from tests.worlds import room

EYE = np.array([5.5, 5.5, 1.5, 5.5])


def words(player, signs=(), ghosts=(), block=Block.AIR):
    world = room()
    world.blocks[:, :, 3] = block
    player.ui.canvas.begin(1)
    draw_labels(player.ui, Pose(EYE, np.eye(4)), 1, world, signs, ghosts)
    return player.words


@pytest.mark.parametrize(
    ("offset", "block", "shown"),
    [
        ((0, 0, 4, 0), Block.AIR, True),
        ((0, 0, 4, 0.9), Block.GLASS, True),
        ((0, 0, 1.5, 0), Block.WALL, True),
        ((0, 0, 4, 0), Block.WALL, False),
        ((0, 0, 4, 2), Block.AIR, False),
        ((0, 0, -0.4, 0), Block.AIR, False),
    ],
)
def test_a_sign_shows_as_typed_when_it_is_in_sight(player, offset, block, shown):
    text = "<red> {UP} 100%"
    assert words(player, [Sign(EYE + offset, text)], block=block) == text * shown


def test_only_the_first_ghosts_in_sight_say_how_far_they_are(player):
    ghosts = [
        Ghost(np.add(EYE, (n - 2, 0, 4, 0)), 0.4, (-1) ** n * (n + 1.5), 1) for n in range(MAX_TAGS + 2)
    ]
    assert words(player, ghosts=ghosts) == "1.5 ana 2.5 kata 3.5 ana"
    assert words(player, ghosts=ghosts, block=Block.WALL) == ""
