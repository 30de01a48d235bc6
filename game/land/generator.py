"""The endless land's blocks, as a pure function of a seed and a place."""

from itertools import product

import numpy as np

from game.land.dimensions import HEIGHT, LEVELS, SIDE, ChunkKey
from game.land.landmarks.layout import Site, layout
from game.land.terrain import grid
from game.land.terrain.chunks import build_chunk, survey
from game.land.terrain.countries import Country
from game.land.terrain.grid import Grid
from game.space.frames import Pose
from game.world.blocks import Blocks
from game.world.collider import SKIN, WALKER
from game.world.stamps import CellBox

VERSION = 1  # saves name it, so any change to any block needs a new one


def generate(seed: int, key: ChunkKey, level: int) -> Blocks:
    """A chunk's columns, indexed [x, z, w, y]. It releases the GIL.

    Each stands for `1 << level` cells along x, z and w, and has the ground of the middle one of those.
    """
    return build_chunk(layout(seed).recipe, chunk_grid(key, level))


def chunk_grid(key: ChunkKey, level: int) -> Grid:
    if not 0 <= level < LEVELS:
        raise ValueError(f"The land has no level {level}.")
    step = 1 << int(level)
    x, z, w = (int(part) * SIDE * step + step // 2 for part in key)
    return Grid(x, z, w, step, SIDE)


def read_box(seed: int, box: CellBox) -> Blocks:
    """The unedited land in a box, indexed [x, y, z, w]. Above and below the land there is air."""
    blocks = np.zeros(box.size, np.uint8)
    spans = (range(box.low[axis] // SIDE, (box.high[axis] - 1) // SIDE + 1) for axis in (0, 2, 3))
    for i, j, k in product(*spans):
        chunk = CellBox((i * SIDE, 0, j * SIDE, k * SIDE), (SIDE, HEIGHT, SIDE, SIDE))
        if shared := chunk.within(box):
            cells = generate(seed, (i, j, k), 0).transpose(0, 3, 1, 2)
            blocks[shared.relative_to(box.low).window] = cells[shared.relative_to(chunk.low).window]
    return blocks


def country_at(seed: int, x: int, z: int, w: int) -> Country:
    fields = survey(layout(seed).recipe, Grid(int(x), int(z), int(w), 1, 1))
    return Country(int(fields[grid.COUNTRY].item()))


def sites(seed: int) -> dict[str, Site]:
    """The meadow, river, pasture, old_forest, mesas, caves and summit, by those names."""
    return dict(layout(seed).sites)


def start_pose(seed: int) -> Pose:
    """Where a new player stands: in the meadow, facing the summit across a lake."""
    x, y, z, w = layout(seed).sites["meadow"].place
    sin, cos, _ = layout(seed).forward
    frame = np.array([[cos, 0, sin, 0], [0, 1, 0, 0], [-sin, 0, cos, 0], [0, 0, 0, 1]])
    return Pose(np.array([x + 0.5, y + WALKER.below + SKIN, z + 0.5, w + 0.5]), frame)
