"""The sun's shadows, which are exact for blocks and as fine as a cell for shapes.

The sun lies along a diagonal of x, y and z. A ray toward it crosses those three axes over and over in one
order, which its place in a cell decides. So the six orders cut each cell into six prisms, each of which is
wholly lit or wholly in shadow. Every array has a border of one cell, as in light.py.
"""

import numpy as np
from numpy.typing import NDArray

from game.world.blocks import Blocks, lookup, tabulate
from game.world.light import Mask

TO_SUN = np.array([1.0, 1.0, -1.0, 0.0])  # for each cell upward
SUN_SLOPE = TO_SUN * [1, 0, 1, 1]
# The bit of each order, by the axes that a ray crosses first, second and third. See `prismAt` in sun.glsl.
XZY, YXZ, XYZ, ZYX, ZXY, YZX = range(6)

# A lower half shades only what lies under it, or a floor of them would shade itself.
PASSES_SIDEWAYS = tabulate(lambda block: not block.stops_light or block.top < 1)
PASSES_UPWARD = tabulate(lambda block: not block.stops_light)


def lit_prisms(blocks: Blocks) -> NDArray[np.uint8]:
    """For each cell, a bit for each prism along which a ray that leaves the cell reaches the sky."""
    prisms = np.empty(blocks.shape, np.uint8)
    zxy_above = xzy_above = np.ones(blocks[:, 0].shape, np.bool_)
    for y in reversed(range(blocks.shape[1])):
        sideways = lookup(PASSES_SIDEWAYS, blocks[:, y])
        lit = {YZX: zxy_above, YXZ: xzy_above}
        lit[XYZ] = _next_along_x(sideways & lit[YZX])
        lit[ZXY] = _next_along_z(sideways & lit[XYZ])
        lit[ZYX] = _next_along_z(sideways & lit[YXZ])
        lit[XZY] = _next_along_x(sideways & lit[ZYX])
        prisms[:, y] = sum(mask.view(np.uint8) * np.uint8(1 << bit) for bit, mask in lit.items())
        upward = lookup(PASSES_UPWARD, blocks[:, y])
        zxy_above = upward & lit[ZXY]
        xzy_above = upward & lit[XZY]
    return prisms


def lit_centres(clear: Mask) -> Mask:
    """The clear cells from whose centres the line to the sun passes through the centres of no others."""
    lit = clear.copy()
    for y in reversed(range(clear.shape[1] - 1)):
        lit[:, y] &= _next_along_x(_next_along_z(lit[:, y + 1]))
    return lit


def _next_along_x(layer: Mask) -> Mask:
    """What each cell of a layer [x, z, w] finds one step toward the sun. Outside the world all is lit."""
    return np.concatenate([layer[1:], np.ones_like(layer[:1])])


def _next_along_z(layer: Mask) -> Mask:
    return np.concatenate([np.ones_like(layer[:, :1]), layer[:, :-1]], axis=1)
