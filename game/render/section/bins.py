"""Binning shapes by cell, so that a ray tries only those that it passes close to."""

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.render.section.boxes import Words

LAST_IN_LIST = 1 << 31
MAX_LISTED = 1 << 20
MAX_IN_CELL = 64
TOO_CROWDED = (
    f"The world's shapes overlap too much to be drawn (at most {MAX_IN_CELL} to a cell). Spread them out."
)


class Bins:
    """Each cell holds the number of a list of shapes. Cells with the same shapes share one list."""

    def __init__(self, numbers: Words) -> None:
        self._numbers = numbers
        self._lists: list[tuple[int, ...]] = [()]

    def add(self, shape: int, window: tuple[slice, ...], reached: NDArray[np.bool_]) -> None:
        before, which = np.unique(self._numbers[window][reached], return_inverse=True)
        self._numbers[window][reached] = len(self._lists) + which
        longer = [(*self._lists[number], shape) for number in before]
        self._lists += longer
        if max(map(len, longer)) > MAX_IN_CELL or len(self._lists) > MAX_LISTED:
            raise BadInputError(TOO_CROWDED)

    def packed(self) -> tuple[Words, Words]:
        """Where each cell's list begins (0 for none), and all the lists end to end."""
        listed, starts = [0], np.zeros(len(self._lists), np.uint32)
        for number in np.unique(self._numbers[self._numbers > 0]):
            *most, last = self._lists[number]
            starts[number] = len(listed)
            listed += [*most, last | LAST_IN_LIST]
        if len(listed) > MAX_LISTED:
            raise BadInputError(TOO_CROWDED)
        return starts[self._numbers], np.array(listed, np.uint32)
