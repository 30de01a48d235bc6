"""A stage: a 4D array of blocks with the player and the goal in it, as it is now turned."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.puzzle.moves import Turn
from game.space.axes import Cell, Face
from game.space.rotations import quarter_turn

SIZES = range(2, 10)


class StageBlock(IntEnum):
    """The kinds of block. Each fixed one allows every turn that the one before it does."""

    AIR = 0
    STONE = 1
    DIAL = 2
    GYRO = 3
    CRATE = 4
    LOOSE_DIAL = 5

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def loose(self) -> bool:
        return self in LOOSE

    @property
    def fixed(self) -> "StageBlock":
        """The fixed block that allows the same turns."""
        return LOOSE.get(self, self)


LOOSE: dict[int, StageBlock] = {StageBlock.CRATE: StageBlock.STONE, StageBlock.LOOSE_DIAL: StageBlock.DIAL}


@dataclass(frozen=True, eq=False)
class Stage:
    blocks: NDArray[np.uint8]
    player: Cell
    goal: Cell
    flat: bool = False
    gems: frozenset[Cell] = frozenset()  # those still to be collected

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Stage)
            and (self.player, self.goal, self.flat) == (other.player, other.goal, other.flat)
            and self.gems == other.gems
            and np.array_equal(self.blocks, other.blocks)
        )

    def __getitem__(self, cell: Cell) -> StageBlock:
        inside = min(cell) >= 0 and max(cell) < self.size
        return StageBlock(self.blocks[cell]) if inside else StageBlock.AIR

    @property
    def size(self) -> int:
        return len(self.blocks)

    @property
    def won(self) -> bool:
        return self.player == self.goal and not self.gems

    @property
    def underfoot(self) -> StageBlock:
        return self[below(self.player)]

    @property
    def loose(self) -> list[Cell]:
        return [tuple(cell) for cell in np.argwhere(self.blocks > StageBlock.GYRO).tolist()]

    @property
    def fixed_cells(self) -> NDArray[np.int64]:
        return np.argwhere((self.blocks > StageBlock.AIR) & (self.blocks <= StageBlock.GYRO))

    def turned(self, turn: Turn) -> "Stage":
        """Everything after a quarter turn about the centre. Nothing has fallen yet."""
        cells = np.argwhere(self.blocks)
        blocks = np.zeros_like(self.blocks)
        blocks[tuple(turn_cells(cells, turn, self.size).T)] = self.blocks[tuple(cells.T)]
        places = turn_cells([self.player, self.goal, *self.gems], turn, self.size)
        player, goal, *gems = map(tuple, places.tolist())
        return replace(self, blocks=blocks, player=player, goal=goal, gems=frozenset(gems))


def turn_cells(cells: ArrayLike, turn: Turn, size: int) -> NDArray[np.int64]:
    """Where rows of indices go. Doubling them keeps the centre of an even stage a whole number."""
    from_centre = 2 * np.asarray(cells, dtype=np.int64) - (size - 1)
    return (from_centre @ quarter_turn(turn.plane, turn.sign).T + (size - 1)) // 2


def above(cell: Cell) -> Cell:
    return Face.PLUS_Y.beyond(cell)


def below(cell: Cell) -> Cell:
    return Face.MINUS_Y.beyond(cell)
