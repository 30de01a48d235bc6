"""The landscape of release 1.1: a large open world for tests, and the yardstick of the benchmarks."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell, Plane
from game.space.rng import Rng
from game.space.rotations import rotation
from game.world.blocks import Block, Blocks
from game.world.collider import WALKER
from game.world.grid import DenseGrid
from game.world.scene import Scene

SIZE = (64, 32, 64, 32)
COLUMNS_PER_TREE = 900
CROWN = 3
VIEW = 16  # cells that should lie open before the start


def _noise(rng: Rng, shape: Cell, spacing: float) -> NDArray[np.float32]:
    """Smooth noise with unit spread: random values `spacing` cells apart, blurred one axis at a time."""
    knots = [int(side / spacing) + 3 for side in shape]
    field = np.array([rng.random() - 0.5 for _ in range(np.prod(knots))], np.float32).reshape(knots)
    for side, count in zip(shape, knots, strict=True):
        apart = np.arange(side) / spacing + 1 - np.arange(count)[:, None]
        field = np.tensordot(field, np.exp(-1.6 * apart**2).astype(np.float32), (0, 0))
    return field / float(field.std())


def make_landscape(seed: int) -> Scene:
    rng = Rng(seed)
    plan = (SIZE[0], SIZE[2], SIZE[3])
    heights = 10.5 + 3.3 * _noise(rng, plan, 16) + 0.8 * _noise(rng, plan, 6)
    ground = np.clip(heights, 4, SIZE[Axis.Y] - 11).astype(np.int8)[:, None]
    y = np.arange(SIZE[Axis.Y], dtype=np.int8)[:, None, None]
    soil = np.where(ground <= 6, Block.SAND, np.where(ground >= 17, Block.MARBLE, Block.GRASS))
    blocks = np.where(y < ground - 1, np.uint8(Block.STONE), soil.astype(np.uint8)) * (y < ground)
    # Where two fields are both near zero there is a sheet in 4D, which a section shows as tunnels.
    caves = _noise(rng, SIZE, 11) ** 2 + _noise(rng, SIZE, 11) ** 2 < 0.13
    blocks[caves & (y > 0)] = Block.AIR
    start = _lookout(blocks, ground[:, 0])
    for _ in range(ground.size // COLUMNS_PER_TREE):
        x, z, w = (CROWN + rng.randrange(side - 2 * CROWN) for side in plan)
        foot = (x, int(ground[x, 0, z, w]), z, w)
        if blocks[x, foot[1] - 1, z, w] == Block.GRASS and np.abs(start - foot)[[0, 2, 3]].max() > 2 * CROWN:
            _plant(blocks, foot, 4 + rng.randrange(3))
    facing = rotation(Plane.XZ, -np.pi / 4) @ rotation(Plane.YZ, 0.1)
    return Scene(DenseGrid(blocks), start, facing, name=f"Landscape {seed}", walk=True)


def _lookout(blocks: Blocks, ground: NDArray[np.int8]) -> NDArray[np.float64]:
    """Firm ground in the middle slice that stands highest over the land ahead, along +x and +z."""
    w = SIZE[Axis.W] // 2

    def merit(place: Cell) -> tuple[bool, float]:
        x, z = place
        ahead = ground[x : x + VIEW, z : z + VIEW, w]
        return bool(blocks[x, ground[x, z, w] - 1, z, w]), float(
            ground[x, z, w] - (ahead.max() + ahead.mean()) / 2
        )

    x, z = max(product(range(4, 36), repeat=2), key=merit)
    return np.array([x + 0.5, float(ground[x, z, w]) + WALKER.below + 0.01, z + 0.5, w + 0.5])


def _plant(blocks: Blocks, foot: Cell, height: int, leaves: Block = Block.LEAVES) -> None:
    """A round crown on a trunk that is long in w, so that few sections show leaves without one."""
    x, y, z, w = foot
    offsets = np.indices((2 * CROWN + 1,) * 4) - CROWN
    crown = blocks[tuple(slice(n - CROWN, n + CROWN + 1) for n in (x, y + height, z, w))]
    squared = offsets[0] ** 2 + 1.5 * offsets[1] ** 2 + offsets[2] ** 2 + 1.2 * offsets[3] ** 2
    crown[(squared < 8.6) & (crown == Block.AIR)] = leaves
    trunk = blocks[x, y - 2 : y + height, z, w - 2 : w + 3]
    trunk[trunk == Block.AIR] = Block.WOOD
