"""An empty plain: the small, flat world in which to build a chamber or a thing to share."""

import numpy as np

from game.space.axes import Plane
from game.space.rotations import rotation
from game.world.blocks import Block
from game.world.collider import WALKER
from game.world.grid import DenseGrid
from game.world.scene import Scene

PLAIN_SIDE = 33


def make_plain() -> Scene:
    blocks = np.zeros((PLAIN_SIDE,) * 4, np.uint8)
    blocks[:, 0] = Block.GRASS
    middle = PLAIN_SIDE / 2
    start = np.array([middle, 1 + WALKER.below + 0.01, middle - 4, middle])
    return Scene(DenseGrid(blocks), start, rotation(Plane.YZ, 0.3), name="Sandbox", walk=True)
