"""The blocks that a player has marked, to follow them through turns."""

import numpy as np

from game.space.axes import Cell, Matrix

MAX_MARKS = 5


class CellMarks:
    """The marked cells.

    Each mark keeps its number, and so its colour. A `frame` is the rotation from the level to a stage.
    """

    def __init__(self, size: int) -> None:
        self._middle = (size - 1) / 2
        self._numbers: dict[Cell, int] = {}  # by the level's own cells, oldest first

    def toggle(self, cell: Cell, frame: Matrix) -> None:
        """Mark a cell or unmark it. With every mark in use, the oldest moves."""
        own = self._rotated(cell, frame.T)
        if self._numbers.pop(own, None) is not None:
            return
        if len(self._numbers) == MAX_MARKS:
            del self._numbers[next(iter(self._numbers))]
        self._numbers[own] = min(set(range(MAX_MARKS)) - set(self._numbers.values()))

    def seen_in(self, frame: Matrix) -> tuple[tuple[Cell, int], ...]:
        """Where each mark now lies, and its number."""
        return tuple((self._rotated(cell, frame), number) for cell, number in self._numbers.items())

    def _rotated(self, cell: Cell, rotation: Matrix) -> Cell:
        return tuple(np.rint(rotation @ np.subtract(cell, self._middle) + self._middle).astype(int).tolist())
