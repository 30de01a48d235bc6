"""A walker takes a low step without jumping, whatever it is made of."""

import numpy as np
import pytest

from game.formats.scene_file import parse_scene
from game.roam.movement import Mover

YARD = """
format = 1
size = [30, 6, 16, 5]
start = [4.5, 2.56, 3.5, 1.5]
moves = "slide"
prize = [{{ at = [1, 2, 1, 1] }}]
fill = [{{ from = [0, 0, 0, 0], to = [29, 0, 15, 4], block = "stone" }}]
solid = [{{ shape = "box", size = [30, 2, 10, 5], at = [15, {}, 10, 2.5] }}]
"""


@pytest.mark.parametrize("wish", [(0, 0, 1, 0), (0.8, 0, 0.6, 0), (0, 0, 0.4, 0)])
@pytest.mark.parametrize(("height", "climbed"), [(0.2, 0.2), (0.35, 0.35), (0.5, 0.5), (0.75, 0)])
def test_a_solid_is_a_step_up_to_a_half_block(wish, height, climbed):
    world = parse_scene(YARD.format(height), "yard.toml", None)
    mover = Mover(world.start, walking=True)
    for _ in range(120):
        mover.step(world, np.array(wish, float))
    assert mover.feet[1] == pytest.approx(1 + climbed, abs=0.01)
