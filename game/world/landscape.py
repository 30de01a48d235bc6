"""Open worlds: one of hills and caves, one of lakes and woods, and an empty plain to build on."""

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
PLAIN_SIDE = 33
COLUMNS_PER_TREE = 900
CROWN = 3
VIEW = 16  # cells that should lie open before the start
LAKELAND = (64, 28, 64, 32)
W_FREQUENCY = 2  # how many times as quickly its land changes along w as along x and z
CLEARING, CLEARING_TOP = 6, 6  # its radius, and the height of its ground
FOLIAGE = (Block.LEAVES, Block.BLOSSOM, Block.LEAVES, Block.HEDGE)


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


def make_lakeland(seed: int) -> Scene:
    """Hills, lakes and trees that change within a few cells along w, round a clearing to build in."""
    rng, (wide, high, long, deep) = Rng(seed), LAKELAND

    def field(spacing: float) -> NDArray[np.float32]:
        return _noise(rng, (wide, long, W_FREQUENCY * deep), spacing)[..., ::W_FREQUENCY]

    x, z, w = np.indices((wide, long, deep), sparse=True)
    middle = (wide // 2, long // 4, deep // 2)
    aside, ahead = x - middle[0], z - middle[1]
    away = np.hypot(aside, ahead)  # the clearing runs all along w, so nothing stops a slide there
    # Whatever the seed, a lake lies ahead, and winds from side to side along w. Hills rise all round.
    winding = aside - 11 * np.sin((w - middle[2]) / 2.4 + 0.4)
    lake = np.exp(-((winding / 9) ** 2) - ((ahead - 10) / 7) ** 2)
    far = np.clip((away - 14) / 16, 0, 1)
    wild = (0.9 + 2.6 * far) * field(11) * (1 - lake) + 5 * far - 4 * lake
    ground = CLEARING_TOP + np.clip((away - CLEARING) / 2, 0, 1) * wild
    shore = (ground < CLEARING_TOP - 0.25)[:, None]
    ground = np.clip(ground.round(), 2, high - 9).astype(np.int8)[:, None]
    y, level = np.arange(high, dtype=np.int8)[:, None, None], CLEARING_TOP
    soil = np.select(
        [shore, ground >= CLEARING_TOP + 9, ground >= CLEARING_TOP + 7],
        [Block.SAND, Block.MARBLE, Block.STONE],
        Block.GRASS,
    )
    blocks = np.where(y < ground - 1, np.uint8(Block.STONE), soil.astype(np.uint8)) * (y < ground)
    blocks[(y >= ground) & (y < level)] = Block.WATER
    for _ in range(ground.size // 420):
        a, c, d = (CROWN + rng.randrange(side - 2 * CROWN) for side in (wide, long, deep))
        foot, height = (a, int(ground[a, 0, c, d]), c, d), 3 + rng.randrange(3)
        before_the_lake = 0 < c - middle[1] < 14 and abs(a - middle[0]) < 12
        if (
            blocks[a, foot[1] - 1, c, d] == Block.GRASS
            and away[a, c, 0] > CLEARING + 5
            and not before_the_lake
        ):
            _plant(blocks, foot, height, FOLIAGE[(d // 3 + rng.randrange(2)) % len(FOLIAGE)])
    start = np.array([middle[0] + 0.5, CLEARING_TOP + WALKER.below + 0.01, middle[1] - 4.5, middle[2] + 0.5])
    return Scene(DenseGrid(blocks), start, rotation(Plane.YZ, 0.22), name=f"Lakeland {seed}", walk=True)


def make_plain() -> Scene:
    blocks = np.zeros((PLAIN_SIDE,) * 4, np.uint8)
    blocks[:, 0] = Block.GRASS
    middle = PLAIN_SIDE / 2
    start = np.array([middle, 1 + WALKER.below + 0.01, middle - 4, middle])
    return Scene(DenseGrid(blocks), start, rotation(Plane.YZ, 0.3), name="Sandbox", walk=True)
