"""Boxes of cells, and the arrays of blocks that building writes into them."""

import math
from collections.abc import Iterable
from operator import add, sub
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell, Face, Plane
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

    @classmethod
    def from_corners(cls, low: Cell, high: Cell) -> Self:
        """`high` is one past the last cell."""
        return cls(low, tuple(map(sub, high, low)))

    @classmethod
    def covering(cls, low: Iterable[float], high: Iterable[float]) -> Self:
        """The cells that the box between two points reaches into."""
        return cls.from_corners(tuple(map(math.floor, low)), tuple(map(math.ceil, high)))

    @property
    def high(self) -> Cell:
        """One past the last cell."""
        return tuple(map(add, self.low, self.size))

    @property
    def window(self) -> tuple[slice, ...]:
        return tuple(map(slice, self.low, self.high))

    def holds(self, cell: Cell) -> bool:
        (x, y, z, w), (a, b, c, d) = map(sub, cell, self.low), self.size
        return 0 <= x < a and 0 <= y < b and 0 <= z < c and 0 <= w < d

    def within(self, other: "CellBox") -> "CellBox | None":
        """The part of it that lies in another."""
        shared = self.from_corners(
            tuple(map(max, self.low, other.low)), tuple(map(min, self.high, other.high))
        )
        return shared if min(shared.size) > 0 else None

    def relative_to(self, origin: Cell) -> "CellBox":
        return CellBox(tuple(map(sub, self.low, origin)), self.size)


class Stamp(NamedTuple):
    low: Cell
    blocks: Blocks

    @property
    def box(self) -> CellBox:
        return CellBox(self.low, self.blocks.shape)

    def over(self, box: CellBox, elsewhere: int = KEEP) -> Blocks:
        """What it holds in the cells of `box`."""
        held = np.full(box.size, elsewhere, np.uint8)
        if shared := box.within(self.box):
            held[shared.relative_to(box.low).window] = self.blocks[shared.relative_to(self.low).window]
        return held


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
    """A cylinder that is straight along y, and round in the three level directions."""
    return _round(size, block, (Axis.X, Axis.Z, Axis.W))


class Lean(NamedTuple):
    """Where turns have taken the top of some blocks. A half block on its side cannot show that."""

    up: Face = Face.PLUS_Y
    flipped: bool = False  # whether their half blocks are upside down


UPRIGHT = Lean()


def mirrored(blocks: Blocks, axis: Axis, lean: Lean) -> tuple[Blocks, Lean]:
    up = Face.of(axis, -lean.up.sign) if lean.up.axis == axis else lean.up
    if axis is Axis.Y:
        return _UPSIDE_DOWN[np.flip(blocks, axis)], Lean(up, not lean.flipped)
    return np.flip(blocks, axis).copy(), Lean(up, lean.flipped)


def quarter_turned(blocks: Blocks, plane: Plane, lean: Lean) -> tuple[Blocks, Lean]:
    """The plane's first axis is carried onto its second. Half blocks flip as the top comes to point down."""
    first, second = plane.value
    up = {first: Face.of(second, lean.up.sign), second: Face.of(first, -lean.up.sign)}.get(
        lean.up.axis, lean.up
    )
    flipped = up is Face.MINUS_Y if up.axis is Axis.Y else lean.flipped
    turned = np.rot90(blocks, axes=plane.value)
    return turned.copy() if flipped == lean.flipped else _UPSIDE_DOWN[turned], Lean(up, flipped)
