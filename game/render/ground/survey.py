"""Reducing the blocks round a point to one cell for each column: what a walker would meet there."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.space.axes import GROUND_AXES, Axis, Cell
from game.world.blocks import BLOCK_NUMBERS, LIQUID, SOLID, Block, Blocks, Recipe, lookup, tabulate
from game.world.light import Mask
from game.world.scene import Scene
from game.world.voxels import blocks_in, fill_shape

CELLS_BELOW = 8
CELLS_ABOVE = 8
VALLEY_CELLS = 24  # further down, in the land
MAX_RISE_CELLS = 3  # a slope that has climbed higher is drawn as a hill
MAX_CHAMBER_DROP_CELLS = 2
SHAPE_MARGIN_CELLS = 0.49  # so that the thinnest floor shows
TERRAIN_RECIPES = "SOIL TURF LITTER POWDER SAND MOSS GRAVEL STONE GRANITE COLUMNS STRATA ICE"


def _made_by(recipes: str) -> Mask:
    wanted = {Recipe[name] for name in recipes.split()}
    table = np.zeros(BLOCK_NUMBERS, np.bool_)
    table[[block for block in Block if block.look.recipe in wanted]] = True
    return table


TERRAIN = _made_by(TERRAIN_RECIPES)
SOIL = _made_by("SOIL")
GLASS = tabulate(lambda block: block.glass)
FOLIAGE = tabulate(lambda block: block.foliage)


class Kind(IntEnum):
    UNKNOWN = 0  # in a room of a maze that has not been visited
    VOID = 1  # nothing to stand on
    OPEN = 2
    WATER = 3
    GLASS = 4
    WALL = 5


@dataclass(frozen=True, eq=False)
class Ground:
    """What a walker would meet in each column. Each array is indexed [x, z, w], from the cell `low`."""

    low: NDArray[np.int64]
    kinds: NDArray[np.uint8]
    blocks: Blocks  # what the wall or the floor is made of
    rises: NDArray[np.int64]  # of the floor above the walker's own
    canopies: Blocks  # the leaves overhead, or air


def survey(
    scene: Scene, cell: Cell, radius: int, on_foot: bool, rooms: Iterable[Cell] | None = None
) -> Ground:
    """The ground round `cell`, which holds a walker's feet or a flyer's eye. A maze shows only `rooms`."""
    first, last = scene.extent()
    low = np.minimum(np.maximum(np.subtract(cell, radius), first - 1), cell)
    high = np.maximum(np.minimum(np.add(cell, radius), last), cell) + 1
    low[Axis.Y] = cell[Axis.Y] - CELLS_BELOW
    high[Axis.Y] = cell[Axis.Y] + CELLS_ABOVE
    blocks = blocks_in(scene, low, high)
    for shape in scene.shapes_near((low + high) / 2, (high - low) / 2):
        fill_shape(blocks, low, shape, SHAPE_MARGIN_CELLS)
    columns = np.ascontiguousarray(np.moveaxis(blocks, Axis.Y, -1))
    ground = _level_cut(low[GROUND_AXES], columns, on_foot)
    if scene.room:
        ground.kinds[np.isin(ground.kinds, (Kind.VOID, Kind.WATER))] = Kind.OPEN
    elif on_foot and scene.is_chamber:
        ground.kinds[(ground.kinds == Kind.OPEN) & (ground.rises < -MAX_CHAMBER_DROP_CELLS)] = Kind.VOID
    elif on_foot:
        _follow_slopes(ground, columns, tuple(np.array(cell)[GROUND_AXES] - ground.low))
    if scene.is_chamber:
        ground.canopies[:] = Block.AIR
    if scene.blocks.endless and (ground.kinds == Kind.VOID).any():
        _find_low_ground(scene, ground, low, high)
    if rooms is not None:
        ground.kinds[~_in_rooms(ground, rooms, scene.room + 1)] = Kind.UNKNOWN
    return ground


def _pick(columns: Blocks, heights: NDArray[np.int64]) -> Blocks:
    return np.take_along_axis(columns, heights[..., None], -1)[..., 0]


def _level_cut(low: NDArray[np.int64], columns: Blocks, on_foot: bool) -> Ground:
    """A wall is what the body would meet at its present height. The floor is the first thing below."""
    bearing = lookup(SOLID | LIQUID, columns)
    beneath = bearing[..., CELLS_BELOW::-1]
    depths = beneath.argmax(axis=-1)
    blocks = _pick(columns, CELLS_BELOW - depths)
    kinds = np.where(beneath.any(axis=-1), Kind.OPEN, Kind.VOID).astype(np.uint8)
    kinds[LIQUID[blocks] & on_foot] = Kind.WATER
    wall = (depths == 0) & SOLID[blocks] & ~LIQUID[blocks] & (blocks != Block.LOWER_HALF)
    if on_foot:
        at_head = columns[..., CELLS_BELOW + 1]
        blocks = np.where(SOLID[at_head], at_head, blocks)
        wall |= SOLID[at_head]
    kinds[wall] = np.where(GLASS[blocks[wall]], Kind.GLASS, Kind.WALL)
    # A bank is known by its turf, not by the soil within it.
    tops = CELLS_BELOW + np.logical_and.accumulate(bearing[..., CELLS_BELOW + 1 :], axis=-1).sum(axis=-1)
    blocks = np.where(wall & SOIL[blocks], _pick(columns, tops), blocks)
    overhead = columns[..., CELLS_BELOW + 2 :]
    canopies = np.where(lookup(FOLIAGE, np.ascontiguousarray(overhead)), overhead, 0).max(axis=-1)
    return Ground(low, kinds, blocks, 1 - depths, canopies)


def _follow_slopes(ground: Ground, columns: Blocks, start: Cell) -> None:
    """Open every column that can be reached from `start` by steps of one block."""
    from scipy import ndimage  # slow to load, and the menu has no need of it

    columns = np.ascontiguousarray(columns[..., : CELLS_BELOW + MAX_RISE_CELLS + 2])
    bearing = lookup(SOLID | LIQUID, columns)
    floors = bearing[..., :-2] & ~bearing[..., 1:-1] & ~bearing[..., 2:]
    floors[..., CELLS_BELOW:] &= TERRAIN[columns[..., CELLS_BELOW:-2]]  # what was built stays in view
    steps = np.zeros((3, 3, 3, 3), np.bool_)
    for offset in product(range(3), repeat=3):
        steps[offset] = offset.count(1) == 2
    regions, _ = ndimage.label(floors, steps)
    rises = np.arange(floors.shape[-1]) - CELLS_BELOW + 1
    nearest_first = np.abs(rises).argsort(kind="stable")
    own = regions[start][nearest_first]
    if not own.any():
        return
    reached = (regions == own[own > 0][0])[..., nearest_first]
    heights = nearest_first[reached.argmax(axis=-1)]
    walkable = reached.any(axis=-1)
    blocks = _pick(columns, heights)[walkable]
    ground.kinds[walkable] = np.where(LIQUID[blocks], Kind.WATER, Kind.OPEN)
    ground.blocks[walkable] = blocks
    ground.rises[walkable] = rises[heights[walkable]]


def _find_low_ground(scene: Scene, ground: Ground, low: NDArray[np.int64], high: NDArray[np.int64]) -> None:
    """Look further down from the box for a valley or a lake. The land has no void: the rest is unknown."""
    top = np.where(np.arange(4) == Axis.Y, low, high)
    bottom = low - VALLEY_CELLS * (np.arange(4) == Axis.Y)
    void = ground.kinds == Kind.VOID
    downward = np.moveaxis(blocks_in(scene, bottom, top), Axis.Y, -1)[void][:, ::-1]
    depths = (downward != Block.AIR).argmax(axis=-1)
    blocks = _pick(downward, depths)
    ground.blocks[void] = blocks
    ground.kinds[void] = np.select(
        [LIQUID[blocks], blocks != Block.AIR], [Kind.WATER, Kind.OPEN], Kind.UNKNOWN
    )
    ground.rises[void] = -CELLS_BELOW - depths


def _in_rooms(ground: Ground, rooms: Iterable[Cell], pitch: int) -> Mask:
    """The cells of these rooms, with their walls."""
    inside = np.zeros(ground.kinds.shape, np.bool_)
    for room in rooms:
        corner = np.array(room)[GROUND_AXES] * pitch - ground.low
        inside[tuple(slice(max(at, 0), max(at + pitch + 1, 0)) for at in corner.tolist())] = True
    return inside
