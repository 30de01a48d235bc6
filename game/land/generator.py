"""The endless land's blocks, as a pure function of a seed and a place."""

import numpy as np
from numpy.typing import NDArray

from game.space.frames import Pose
from game.world.blocks import Block, Blocks

VERSION = 1
SEA_LEVEL = 32  # the y of the top face of lakes
CHUNK = 16
HEIGHT = 128


def _noise(seed: int, points: NDArray[np.float64]) -> NDArray[np.float64]:
    low = np.floor(points)
    t = points - low
    t = t * t * (3 - 2 * t)
    total = np.zeros(points.shape[:-1])
    for corner in np.ndindex(2, 2, 2):
        mixed = ((low.astype(np.int64) + corner) @ [73856093, 19349663, 83492791] + seed % 65521) % 1000003
        total += np.where(corner, t, 1 - t).prod(-1) * (mixed * mixed * 31 % 1009 / 504.5 - 1)
    return total


def _ground(seed: int, places: NDArray[np.int64]) -> NDArray[np.int64]:
    broad = _noise(seed, places / 110)
    height = (
        SEA_LEVEL + 3 + 12 * broad + 6 * _noise(seed + 1, places / 30) + 250 * np.maximum(broad - 0.3, 0) ** 2
    )
    return np.minimum(height, 118).astype(np.int64)


def generate(seed: int, key: tuple[int, int, int], level: int) -> Blocks:
    """A chunk's columns, indexed [x, z, w, y]. Each is `1 << level` cells wide along x, z and w."""
    places = (np.moveaxis(np.indices((CHUNK,) * 3), 0, -1) + np.multiply(key, CHUNK)) << level
    ground = _ground(seed, places)[..., None]
    y = np.arange(HEIGHT)
    top = np.select(
        [ground <= SEA_LEVEL + 1, ground > 85, ground > 55],
        [Block.SAND, Block.SNOW, Block.STONE],
        Block.GRASS,
    )
    blocks = np.where(y < ground - 1, np.uint8(Block.STONE), np.uint8(Block.CLEAR_WATER) * (y < SEA_LEVEL))
    np.put_along_axis(blocks, ground - 1, top.astype(np.uint8), -1)
    across = np.abs((places[..., :2] - places[..., 2:]) % 19 - 8).max(-1, keepdims=True)
    wooded = (top == Block.GRASS) & (y >= ground)
    blocks[wooded & (across < 3) & (y >= ground + 4) & (y < ground + 9 - across)] = Block.LEAVES
    blocks[wooded & (across == 0) & (y < ground + 5)] = Block.WOOD
    return blocks


def start_pose(seed: int) -> Pose:
    """Where a new player stands."""
    ground = max(SEA_LEVEL, int(_ground(seed, np.zeros((1, 3), np.int64))[0]))
    return Pose(np.array([0.5, ground + 1.62, 0.5, 0.5]), np.eye(4))
