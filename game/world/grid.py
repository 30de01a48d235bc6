"""Reading and writing a scene's blocks, however they are stored."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Cell, Matrix, Vector
from game.world.blocks import Block, Blocks
from game.world.stamps import KEEP, CellBox, Stamp


class BlockGrid(ABC):
    bounds: CellBox  # everything outside is air
    endless = False  # whether the bounds are too large to read, so that only `bounds_near` will do
    version = 0  # counts the writes

    @abstractmethod
    def get(self, cell: Cell) -> int:
        """The number of the block in one cell."""

    @abstractmethod
    def take(self, cells: NDArray[np.int64]) -> Blocks:
        """The blocks in many cells, whose four indices lie along the last axis."""

    @abstractmethod
    def read(self, box: CellBox) -> Blocks:
        """The blocks in a box. It may be a view of the grid: copy it to keep it, and never write to it."""

    @abstractmethod
    def write(self, stamp: Stamp) -> None:
        """Write a stamp that lies within the bounds."""

    @abstractmethod
    def find(self, block: Block) -> NDArray[np.int64]:
        """The cells that hold `block`, one to a row."""

    def is_loaded(self, point: Vector) -> bool:
        """Whether the blocks round a point can be read at once. Until they can, whatever is there waits."""
        return True

    def bounds_near(self, point: Vector, reach: float) -> CellBox:
        """The bounds; or of an endless grid, the part within `reach` of a point along every axis."""
        return self.bounds

    def check_box(self, box: CellBox) -> None:  # noqa: B027
        """Raise `BadInputError` if a box within the bounds is too large to be read or built at once."""

    def is_edited(self, box: CellBox) -> NDArray[np.bool_]:
        """For each cell of a box, whether the grid knows that someone has changed it."""
        return np.zeros(box.size, np.bool_)

    def copy(self) -> "DenseGrid":
        """A copy of all that lies within the bounds."""
        return DenseGrid(self.read(self.bounds).copy())

    def at(self, points: Matrix) -> Blocks:
        """The blocks in which points lie."""
        return self.take(np.floor(points).astype(np.int64))


class DenseGrid(BlockGrid):
    """Every cell in one array, indexed [x, y, z, w] from the origin."""

    def __init__(self, array: Blocks) -> None:
        self.array = array
        self.bounds = CellBox((0, 0, 0, 0), array.shape)

    def get(self, cell: Cell) -> int:
        return self.array.item(cell) if self.bounds.holds(cell) else 0

    def take(self, cells: NDArray[np.int64]) -> Blocks:
        inside = cells.clip(0, np.array(self.array.shape) - 1)
        return self.array[tuple(np.moveaxis(inside, -1, 0))] * (inside == cells).all(axis=-1)

    def read(self, box: CellBox) -> Blocks:
        if min(box.low) >= 0 and (view := self.array[box.window]).shape == box.size:
            return view
        return Stamp(self.bounds.low, self.array).over(box, Block.AIR)

    def write(self, stamp: Stamp) -> None:
        np.copyto(self.array[stamp.box.window], stamp.blocks, where=stamp.blocks != KEEP)
        self.version += 1

    def find(self, block: Block) -> NDArray[np.int64]:
        return np.transpose(np.unravel_index(np.flatnonzero(self.array == int(block)), self.array.shape))
