"""A stage held still, for searching: instead of the blocks turning, the player's directions do.

Cells are positions in a flat byte array, so a direction is the number that is added to move one cell.
A layer of air surrounds the blocks (one may stand on top of them), and a layer of void surrounds that,
so no move needs a bounds check.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from game.puzzle.moves import Turn
from game.puzzle.stage import Stage
from game.space.axes import Cell

VOID = 255
MARGIN = 2

# The directions that the player now calls x, y, z and w.
View: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class SearchGrid:
    cells: bytes
    size: int
    start: int
    goal: int
    flat: bool = False

    @classmethod
    def of(cls, stage: Stage) -> "SearchGrid":
        cells = np.pad(np.pad(stage.blocks, 1), 1, constant_values=VOID).tobytes()
        start, goal = (position(cell, stage.size) for cell in (stage.player, stage.goal))
        return cls(cells, stage.size, start, goal, stage.flat)

    def stage(self) -> Stage:
        padded = np.frombuffer(self.cells, np.uint8).reshape((self.size + 2 * MARGIN,) * 4)
        blocks = padded[(slice(MARGIN, -MARGIN),) * 4].copy()
        return Stage(blocks, cell_of(self.start, self.size), cell_of(self.goal, self.size), self.flat)


def first_view(size: int) -> View:
    side = size + 2 * MARGIN
    return (side**3, side**2, side, 1)


def position(cell: Cell, size: int) -> int:
    return sum((index + MARGIN) * stride for index, stride in zip(cell, first_view(size), strict=True))


def cell_of(place: int, size: int) -> Cell:
    return tuple(place // stride % (size + 2 * MARGIN) - MARGIN for stride in first_view(size))


def turn_view(view: View, turn: Turn) -> View:
    """`ab+` carries +a to +b, so the direction that was called a is then called b."""
    a, b = turn.plane.value
    turned = list(view)
    turned[a], turned[b] = -turn.sign * view[b], turn.sign * view[a]
    return tuple(turned)
