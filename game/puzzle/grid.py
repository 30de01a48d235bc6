"""A stage held still: instead of the blocks turning, the player's directions do.

Cells are places in a flat byte array, so a direction is the number that is added to move one cell.
A layer of air surrounds the blocks (one may stand on top of them), and a layer of void surrounds that,
so no move needs a bounds check.
"""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.puzzle.moves import Turn
from game.puzzle.stage import Stage, StageBlock
from game.space.axes import Cell

VOID = 255
MARGIN = 2

# The directions that the player now calls x, y, z and w.
View: TypeAlias = tuple[int, ...]
Cells: TypeAlias = bytes | bytearray
Loose: TypeAlias = tuple[tuple[int, int], ...]  # each loose block's place and kind, sorted
# All that moves change: the player's place, the loose blocks, and the places of the gems that are left.
# A search makes millions of these, and a plain tuple is several times quicker to make than a named one.
Position: TypeAlias = tuple[int, Loose, tuple[int, ...]]


@dataclass(frozen=True)
class SearchGrid:
    cells: bytes  # the fixed blocks
    size: int
    start: Position
    goal: int
    flat: bool = False

    @classmethod
    def of(cls, stage: Stage) -> "SearchGrid":
        size = stage.size
        cells = bytearray(empty_cells(stage.size))
        _blocks(cells, size)[...] = np.where(stage.blocks > StageBlock.GYRO, StageBlock.AIR, stage.blocks)
        loose = tuple((place_of(cell, size), int(stage.blocks[cell])) for cell in stage.loose)
        gems = tuple(sorted(place_of(gem, size) for gem in stage.gems))
        start = (place_of(stage.player, size), loose, gems)
        return cls(bytes(cells), size, start, place_of(stage.goal, size), stage.flat)

    def filled(self, loose: Loose) -> Cells:
        """The fixed blocks with these loose ones among them."""
        if not loose:
            return self.cells
        cells = bytearray(self.cells)
        for place, kind in loose:
            cells[place] = kind
        return cells

    def stage(self, position: Position | None = None) -> Stage:
        """The stage at `position`, or else at the start, in the first view."""
        player, loose, gems = position or self.start
        blocks = _blocks(self.filled(loose), self.size).copy()
        left = frozenset(cell_of(gem, self.size) for gem in gems)
        return Stage(blocks, cell_of(player, self.size), cell_of(self.goal, self.size), self.flat, left)


@cache
def empty_cells(size: int) -> bytes:
    return np.pad(np.zeros((size + 2,) * 4, np.uint8), 1, constant_values=VOID).tobytes()


def _blocks(cells: Cells, size: int) -> NDArray[np.uint8]:
    """The part of `cells` inside the margin, as an array that shares its memory."""
    padded = np.frombuffer(cells, np.uint8).reshape((size + 2 * MARGIN,) * 4)
    return padded[(slice(MARGIN, -MARGIN),) * 4]


def first_view(size: int) -> View:
    side = size + 2 * MARGIN
    return (side**3, side**2, side, 1)


def place_of(cell: Cell, size: int) -> int:
    return sum((index + MARGIN) * stride for index, stride in zip(cell, first_view(size), strict=True))


def cell_of(place: int, size: int) -> Cell:
    return tuple(place // stride % (size + 2 * MARGIN) - MARGIN for stride in first_view(size))


def turn_view(view: View, turn: Turn) -> View:
    """`ab+` carries +a to +b, so the direction that was called a is then called b."""
    a, b = turn.plane.value
    turned = list(view)
    turned[a], turned[b] = -turn.sign * view[b], turn.sign * view[a]
    return tuple(turned)
