"""Boxes of cells, and the arrays of blocks that building writes into them."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell, Plane
from game.world.blocks import Block, Blocks

KEEP = 255  # in a stamp: leave this cell as it is

_UPSIDE_DOWN = np.arange(256, dtype=np.uint8)
_UPSIDE_DOWN[[Block.LOWER_HALF, Block.UPPER_HALF]] = Block.UPPER_HALF, Block.LOWER_HALF


def cell_of(numbers: NDArray[Any]) -> Cell:
    return tuple(numbers.tolist())


class CellBox(NamedTuple):
    low: Cell
    size: Cell

    @classmethod
    def between(cls, first: Cell, last: Cell) -> Self:
        return cls(cell_of(np.minimum(first, last)), cell_of(np.abs(np.subtract(first, last)) + 1))

    @property
    def high(self) -> Cell:
        """One past the last cell."""
        return cell_of(np.add(self.low, self.size))

    @property
    def window(self) -> tuple[slice, ...]:
        return tuple(map(slice, self.low, self.high))

    def within(self, shape: Cell) -> "CellBox | None":
        """The part of it that lies in an array of this shape."""
        low, high = np.maximum(self.low, 0), np.minimum(self.high, shape)
        return CellBox(cell_of(low), cell_of(high - low)) if (high > low).all() else None


class Stamp(NamedTuple):
    low: Cell
    blocks: Blocks

    @property
    def box(self) -> CellBox:
        return CellBox(self.low, self.blocks.shape)

    def over(self, box: CellBox, elsewhere: int = KEEP) -> Blocks:
        """What it holds in the cells of `box`."""
        held = np.full(box.size, elsewhere, np.uint8)
        if shared := CellBox(cell_of(np.subtract(box.low, self.low)), box.size).within(self.blocks.shape):
            inside = CellBox(cell_of(np.add(shared.low, self.low) - box.low), shared.size)
            held[inside.window] = self.blocks[shared.window]
        return held


def cut_out(blocks: Blocks, box: CellBox) -> Blocks:
    """A copy of a box of a world, which has air all round it."""
    return Stamp((0, 0, 0, 0), blocks).over(box, Block.AIR)


def filled(size: Cell, block: Block) -> Blocks:
    return np.full(size, block, np.uint8)


def hollow(size: Cell, block: Block) -> Blocks:
    """Walls round air. Along an axis with no room for two walls and a gap, it is left open."""
    blocks = filled(size, block)
    blocks[tuple(slice(1, -1) if side > 2 else slice(None) for side in size)] = Block.AIR
    return blocks


def _round(size: Cell, block: Block, axes: tuple[Axis, ...]) -> Blocks:
    places = np.indices(size, sparse=True)
    squared = sum(((2 * places[axis] + 1) / size[axis] - 1) ** 2 for axis in axes)
    return np.where(np.broadcast_to(squared, size) <= 1 + 1e-9, np.uint8(block), np.uint8(KEEP))


def ball(size: Cell, block: Block) -> Blocks:
    return _round(size, block, tuple(Axis))


def cylinder(size: Cell, block: Block) -> Blocks:
    """Straight along y, and round in the three level directions."""
    return _round(size, block, (Axis.X, Axis.Z, Axis.W))


def mirrored(blocks: Blocks, axis: Axis) -> Blocks:
    flipped = np.flip(blocks, axis)
    return _UPSIDE_DOWN[flipped] if axis is Axis.Y else flipped.copy()


def quarter_turned(blocks: Blocks, plane: Plane) -> Blocks:
    """The plane's first axis is carried onto its second."""
    return np.rot90(blocks, axes=plane.value).copy()


def extruded(blocks: Blocks, box: CellBox, count: int) -> Stamp:
    """The box's last slice along w repeated `count` times beyond it; if that is negative, its first."""
    end = box.high[Axis.W] - 1 if count > 0 else box.low[Axis.W]
    cap = cut_out(blocks, CellBox((*box.low[:3], end), (*box.size[:3], 1)))
    return Stamp((*box.low[:3], min(end + 1, end + count)), cap.repeat(abs(count), Axis.W))
