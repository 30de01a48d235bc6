"""Floor plans: the blocks round the player as seen from above, in the slices of w on either side."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell
from game.world.blocks import Block, Blocks
from game.world.voxels import blocks_in, fill_shape
from game.world.world import World

REACH = np.array([8, 0, 8, 2])  # cells on each side of the player
DEEPEST = 12  # cells below the eye


@dataclass(frozen=True, eq=False)
class FloorPlans:
    """Each is [x, z, w]. What is above the eye is cut away."""

    tops: Blocks  # the highest block of each column; air where there is none
    depths: NDArray[np.int64]  # of that block below the eye's cell: 0 for a wall


def floor_plans(world: World, eye: Cell) -> FloorPlans:
    low, high = eye - REACH, eye + REACH + 1
    # From far overhead, the ground still shows.
    high[Axis.Y] = min(high[Axis.Y], world.extent()[1][Axis.Y] + 1)
    low[Axis.Y] = high[Axis.Y] - 1 - DEEPEST
    blocks = blocks_in(world, low, high)
    for shape in world.shapes_near((low + high) / 2, float(REACH.max()) + 1):
        fill_shape(blocks, low, shape, 0.25)
    downward = blocks[:, ::-1]
    depths = (downward != Block.AIR).argmax(axis=Axis.Y, keepdims=True)
    return FloorPlans(np.take_along_axis(downward, depths, Axis.Y)[:, 0], depths[:, 0])
