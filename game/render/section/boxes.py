"""Empty boxes, which let a ray cross a room in one step.

Each air cell gets the reach, 0 to 15 cells in each of the eight directions, of a box of air around it.
A word holds them as nibbles: -x -y -z -w from the bottom, then +x +y +z +w. The reach along +w stops
at 14, which keeps the words from OCCUPIED upward free for cells that are not air.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Cell, strides

Words: TypeAlias = NDArray[np.uint32]

REACH = 15
OCCUPIED = 0xF0000000
GROWTH_ORDER = (0, 2, 1, 3)  # w last: an aligned section never moves along it
CHUNK = 1 << 17  # cells that stay in the processor's cache through all 15 comparisons
FIELD = 5  # bits for a reach while growing: four, and a guard above them
AIR = np.uint32(1 << 30)


def shift(axis: int, plus: bool) -> int:
    return 4 * axis + 16 * plus


def grow_boxes(air: NDArray[np.bool_], report: Callable[[float], None] = lambda _: None) -> Words:
    """Grow every box at once, an axis at a time. `air` must be false all round its border.

    A box extends over a neighbour if that neighbour's box so far is at least as large in every direction.
    """
    grown = air.ravel() * AIR
    words = np.zeros(air.size, np.uint32)
    guards = int(AIR) << 1
    for stage, axis in enumerate(GROWTH_ORDER):
        stride = strides(air.shape)[axis]
        reaches = [_extend(grown, np.uint32(guards), sign * stride) for sign in (-1, 1)]
        for plus, reach in enumerate(reaches):
            if axis == 3 and plus:
                np.minimum(reach, REACH - 1, out=reach)
            words |= np.left_shift(reach, shift(axis, bool(plus)), dtype=np.uint32)
            if axis != GROWTH_ORDER[-1]:
                field = FIELD * (2 * stage + plus)
                grown |= np.left_shift(reach, field, dtype=np.uint32)
                guards |= 1 << (field + FIELD - 1)
        report((stage + 1) / 4)
    return words.reshape(air.shape)


def _extend(grown: Words, guards: np.uint32, stride: int) -> NDArray[np.uint8]:
    """Count how many neighbours in a row, `stride` apart, have every field at least as large."""
    reach = np.zeros(grown.size, np.uint8)
    for start in range(0, grown.size, CHUNK):
        mine = grown[start : start + CHUNK]
        going = mine >= AIR
        # Subtracting borrows a field's guard bit exactly when the neighbour's field is the smaller.
        needed = guards - mine
        for distance in range(1, REACH + 1):
            if not going.any():
                break
            there = start + distance * stride
            # Cells whose neighbour would lie off either end have already stopped at the border.
            first, last = max(0, -there), min(mine.size, grown.size - there)
            if first >= last:
                break
            compared = grown[there + first : there + last] + needed[first:last]
            compared &= guards
            going[first:last] &= compared == guards
            reach[start : start + CHUNK] += going.view(np.uint8)
    return reach


def shrink_boxes(words: Words, low: Cell, high: Cell) -> None:
    """Cut every box short of the cells from `low` up to `high`, which are no longer air."""
    window = tuple(slice(max(0, a - REACH), b + REACH) for a, b in zip(low, high, strict=True))
    near = words[window]
    touching = near < OCCUPIED
    # The gap to the edit, above the shift of the reach across it.
    widest: NDArray[Any] = np.zeros((1, 1, 1, 1), np.uint32)
    for axis in range(4):
        along = [-1 if other == axis else 1 for other in range(4)]
        index = (np.arange(near.shape[axis]) + window[axis].start).reshape(along)
        gap = np.maximum(np.maximum(low[axis] - index, index - high[axis] + 1), 0).astype(np.uint32)
        bits = np.where(index < low[axis], shift(axis, True), shift(axis, False)).astype(np.uint32)
        touching &= near & (np.uint32(REACH) << bits) >= gap << bits
        widest = np.maximum(widest, gap << 5 | bits)
    # Cutting along the axis with the widest gap keeps the most. The edited cells get words of their own.
    gap, bits = np.maximum(widest >> 5, 1), widest & 31
    np.copyto(near, near & ~(np.uint32(REACH) << bits) | (gap - 1) << bits, where=touching)
