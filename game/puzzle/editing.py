"""What a brush or a change of size does to a stage. Every function is pure.

A stage that is being edited always has one start and one goal, but they may be anywhere.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

import numpy as np

from game.puzzle.level import GEM, GOAL, START, SYMBOLS, stage_of, symbols_of
from game.puzzle.stage import Stage, StageBlock, above
from game.space.axes import Axis, Cell, Face

AIR = SYMBOLS[StageBlock.AIR]


class Brush(Enum):
    """What the editor paints. The value is the character that it writes in a level file."""

    STONE = SYMBOLS[StageBlock.STONE]
    DIAL = SYMBOLS[StageBlock.DIAL]
    GYRO = SYMBOLS[StageBlock.GYRO]
    CRATE = SYMBOLS[StageBlock.CRATE]
    LOOSE_DIAL = SYMBOLS[StageBlock.LOOSE_DIAL]
    GEM = GEM
    START = START
    GOAL = GOAL
    ERASE = AIR

    def __str__(self) -> str:
        return self.name.capitalize().replace("_", " ")

    @property
    def block(self) -> StageBlock:
        return StageBlock.__members__.get(self.name, StageBlock.AIR)

    @property
    def moves(self) -> bool:
        """Whether there is only one of what it paints, which leaves its old cell."""
        return self in (Brush.START, Brush.GOAL)


def in_bounds(stage: Stage, cell: Cell) -> bool:
    """Whether a level may have anything in this cell."""
    return min(cell) >= 0 and max(cell) < stage.size and not (stage.flat and cell[Axis.Z])


def painted(stage: Stage, brush: Brush, cells: Iterable[Cell]) -> Stage:
    """The stage with these cells painted. The start and the goal are never painted over."""
    symbols = symbols_of(stage)
    for cell in cells:
        if in_bounds(stage, cell) and symbols[cell] not in (START, GOAL):
            if brush.moves:
                symbols[symbols == brush.value] = AIR
            symbols[cell] = brush.value
    return stage_of(symbols, stage.flat)


def aimed_at(stage: Stage, brush: Brush, cell: Cell, face: Face) -> Cell:
    """The cell that is meant by pointing at this face of whatever fills `cell`."""
    block = stage[cell]
    if brush is Brush.ERASE or not block:
        return cell
    if brush.block and not brush.block.loose:
        # From above, one kind of block repaints another: that is how a floor gets its dial.
        return cell if face is Face.PLUS_Y and block is not brush.block else face.beyond(cell)
    if brush in (Brush.GEM, Brush.GOAL):
        return face.beyond(cell)
    while stage[cell]:  # the other brushes need a floor under them
        cell = above(cell)
    return cell


def line(start: Cell, end: Cell) -> list[Cell]:
    """Cells from one to the other, each sharing a face with the last, so that they can be walked."""
    gaps = np.subtract(end, start)
    crossings = sorted(((n + 0.5) / abs(gap), axis) for axis, gap in enumerate(gaps) for n in range(abs(gap)))
    cells = [start]
    for _, axis in crossings:
        cells.append(Face.of(axis, gaps[axis]).beyond(cells[-1]))
    return cells


def min_size(stage: Stage) -> int:
    return int(np.ptp(np.argwhere(symbols_of(stage) != AIR), axis=0).max()) + 1


def resized(stage: Stage, size: int) -> Stage:
    """The stage at a size of at least `min_size(stage)`. What would stick out slides in."""
    before = symbols_of(stage)
    cells = np.argwhere(before != AIR)
    symbols = np.full((size,) * 4, AIR)
    symbols[tuple((cells - np.maximum(cells.max(axis=0) + 1 - size, 0)).T)] = before[tuple(cells.T)]
    return stage_of(symbols, stage.flat)


def flattened(stage: Stage) -> Stage | None:
    """The stage as a flat level, if everything in it has one z."""
    symbols = symbols_of(stage)
    rows = np.unique(np.argwhere(symbols != AIR)[:, Axis.Z])
    return replace(stage_of(np.roll(symbols, -rows[0], Axis.Z)), flat=True) if len(rows) == 1 else None
