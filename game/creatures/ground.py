"""What creatures ask of the blocks: where the ground is, and whether a stride can be made."""

import math
from itertools import product
from typing import NamedTuple

from game.creatures.points import Point, at_height
from game.world.blocks import SOLID, SWIMMABLE, TOPS, Block, Recipe, tabulate
from game.world.grid import BlockGrid
from game.world.stamps import CellBox

MAX_COLUMNS = 12_000  # that are remembered
SWIM_DEPTH = 0.35  # cells by which a swimmer's feet are under the surface
AIR, ROCK, WATER = range(3)
GRASSES = frozenset(
    block for block in Block if block.look.recipe in (Recipe.TURF, Recipe.LITTER, Recipe.MOSS)
)

_MEDIA = (ROCK * SOLID + WATER * SWIMMABLE).astype("uint8").tobytes()
_FOLIAGE = bytes([Block.AIR, *tabulate(lambda block: block.foliage).nonzero()[0].tolist()])
_TOPS = [1 - SWIM_DEPTH if wet else top for top, wet in zip(TOPS.tolist(), SWIMMABLE.tolist(), strict=True)]

ColumnKey = tuple[int, int, int]  # x, z and w


class Walker(NamedTuple):
    """The room that one needs is a box, `radius` to each side along x, z and w."""

    radius: float
    height: float
    step: float  # cells up or down
    grazer: bool = False  # it keeps out of water, and steps up only on to grass


class Crossing(NamedTuple):
    peak: float  # the highest ground on the way
    landing: float


def column_of(point: Point) -> ColumnKey:
    return math.floor(point[0]), math.floor(point[2]), math.floor(point[3])


def _columns_under(start: Point, end: Point, radius: float) -> list[ColumnKey]:
    """The columns under the box that holds a body at both ends of a stride."""
    x, z, w = (
        range(math.floor(min(start[n], end[n]) - radius), math.floor(max(start[n], end[n]) + radius) + 1)
        for n in (0, 2, 3)
    )
    return list(product(x, z, w))


class Ground:
    def __init__(self, grid: BlockGrid) -> None:
        self.grid = grid
        self._height = grid.bounds.high[1]
        self._columns: dict[ColumnKey, tuple[bytes, bytes]] = {}
        self._version = grid.version

    def surface(self, key: ColumnKey, top: float) -> tuple[float, int]:
        """The height and the block of the highest ground or water in the cells that begin below `top`."""
        blocks, media = self._column(key)
        count = len(media[: max(0, math.ceil(top))].rstrip(b"\0"))
        return (count - 1 + _TOPS[blocks[count - 1]], blocks[count - 1]) if count else (-math.inf, Block.AIR)

    def under_trees(self, point: Point) -> Point:
        """The point on the highest ground or water in that column."""
        return at_height(point, float(len(self._column(column_of(point))[0].rstrip(_FOLIAGE))))

    def crossing(self, start: Point, end: Point, walker: Walker) -> Crossing | None:
        """How a walker goes straight to a place that is a cell or so away, or None if it cannot."""
        y = start[1]
        surfaces = {
            key: self.surface(key, y + walker.step) for key in _columns_under(start, end, walker.radius)
        }
        peak = max(y, max(surfaces.values())[0])
        if peak > y + walker.step or not self._is_clear(list(surfaces), peak, walker.height):
            return None
        middle, block = surfaces[column_of(end)]
        if middle < y - walker.step:
            return None
        if walker.grazer and (
            SWIMMABLE[block] or any(high > y and kind not in GRASSES for high, kind in surfaces.values())
        ):
            return None
        return Crossing(peak, max(surfaces[key][0] for key in _columns_under(end, end, walker.radius)))

    def standing(self, point: Point, walker: Walker, above: float = 2.0) -> Point | None:
        """The highest place with room to stand, straight under a point or up to `above` over it."""
        keys = _columns_under(point, point, walker.radius)
        top = point[1] + above
        while (y := max(self.surface(key, top)[0] for key in keys)) > -math.inf:
            if self._is_clear(keys, y, walker.height):
                return at_height(point, y)
            if (top := math.ceil(y) - 1) < point[1] - 2:
                break
        return None

    def is_all(self, medium: int, start: Point, end: Point, radius: float, height: float) -> bool:
        """Whether there is only air, or only water, on a body's straight way."""
        low, high = math.floor(min(start[1], end[1])), math.ceil(max(start[1], end[1]) + height)
        if low < 0 or (medium != AIR and high > self._height):
            return False
        wanted = bytes([medium])
        keys = _columns_under(start, end, radius)
        return not any(self._column(key)[1][low:high].strip(wanted) for key in keys)

    def _is_clear(self, keys: list[ColumnKey], y: float, height: float) -> bool:
        low, high = math.ceil(y), math.ceil(y + height)
        return not any(ROCK in self._column(key)[1][low:high] for key in keys)

    def _column(self, key: ColumnKey) -> tuple[bytes, bytes]:
        """A column's blocks and their media, from y = 0 up."""
        if self._version != self.grid.version or len(self._columns) > MAX_COLUMNS:
            self._version = self.grid.version
            self._columns.clear()
        if (column := self._columns.get(key)) is None:
            x, z, w = key
            blocks = self.grid.read(CellBox((x, 0, z, w), (1, self._height, 1, 1))).tobytes()
            column = self._columns[key] = blocks, blocks.translate(_MEDIA)
        return column
