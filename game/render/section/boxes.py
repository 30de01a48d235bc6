"""Empty boxes, which let a ray cross a room in one step.

Each air cell gets the reach, 0 to 15 cells in each of the eight directions, of a box of air around it.
A word holds them as nibbles: -x -y -z -w from the bottom, then +x +y +z +w. The reach along +w stops
at 14, which keeps the words from OCCUPIED upward free for cells that are not air.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Cell, strides

Words: TypeAlias = NDArray[np.uint32]
Window: TypeAlias = tuple[slice, ...]

REACH = 15
REGROWN_MARGIN = 8
SHIFT_BITS = 5  # enough for where a nibble lies in a word
OCCUPIED = 0xF0000000
GROWTH_ORDER = (0, 2, 1, 3)  # w last: an aligned section never moves along it
CHUNK = 1 << 17  # cells that stay in the processor's cache through all 15 comparisons
FIELD = 5  # bits for a reach while growing: four, and a guard above them
AIR = np.uint32(1 << 30)


class Runs(NamedTuple):
    """Stretches of a flattened array, in order and all of one length."""

    starts: NDArray[np.int64]
    length: int = 1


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
    """Count how many neighbours in a row, `stride` apart, have a box at least as large in every direction."""
    reach = np.zeros(grown.size, np.uint8)
    for start in range(0, grown.size, CHUNK):
        mine = grown[start : start + CHUNK]
        growing = mine >= AIR
        # With a guard bit set above each field, theirs - mine borrows it exactly where theirs is the smaller.
        guards_less_mine = guards - mine
        for distance in range(1, REACH + 1):
            offset = start + distance * stride
            # Cells whose neighbour would lie off either end have already stopped at the border.
            first, last = max(0, -offset), min(mine.size, grown.size - offset)
            if first >= last or not growing.any():
                break
            theirs = grown[offset + first : offset + last]
            guards_left = (theirs + guards_less_mine[first:last]) & guards
            growing[first:last] &= guards_left == guards
            reach[start : start + CHUNK] += growing.view(np.uint8)
    return reach


def shrink_boxes(words: Words, edit: Window) -> Runs:
    """Cut every box short of the cells in `edit`, which are no longer air. Returns the rows that changed."""
    window = _affected_window(words, edit)
    near = words[window]
    overlapping = near < OCCUPIED
    best_cut: NDArray[Any] = np.zeros((1, 1, 1, 1), np.uint16)
    for axis, (side, edited) in enumerate(zip(window, edit, strict=True)):
        index = np.arange(side.start, side.stop).reshape([-1 if other == axis else 1 for other in range(4)])
        gap = np.abs(index - index.clip(edited.start, edited.stop - 1))
        toward_edit = np.where(index < edited.start, shift(axis, True), shift(axis, False))
        # A box overlaps the edit if along every axis its reach toward it spans the gap.
        reach_in_place = near & (REACH << toward_edit).astype(np.uint32)
        overlapping &= reach_in_place >= (gap << toward_edit).astype(np.uint32)
        # Parting them along any one axis is enough, and the one with the widest gap keeps the most.
        best_cut = np.maximum(best_cut, (gap << SHIFT_BITS | toward_edit).astype(np.uint16))

    cuts = best_cut[overlapping].astype(np.uint32)
    widest_gap, nibble = cuts >> SHIFT_BITS, cuts & (1 << SHIFT_BITS) - 1
    shorter = np.maximum(widest_gap, 1) - 1  # the edited cells have no gap, and are about to be overwritten
    near[overlapping] = near[overlapping] & ~(np.uint32(REACH) << nibble) | shorter << nibble
    overlapping[
        tuple(slice(e.start - s.start, e.stop - s.start) for e, s in zip(edit, window, strict=True))
    ] = True
    return _rows(overlapping, window, words.shape)


def _affected_window(words: Words, edit: Window) -> Window:
    """A box that overlaps the edit holds a line of air from it along each axis, so walls limit the search."""
    window = []
    for axis, side in enumerate(edit):
        first = max(0, side.start - REACH - 1)
        shaft = words[(*edit[:axis], slice(first, side.stop + REACH + 1), *edit[axis + 1 :])]
        solid = (shaft >= OCCUPIED).all(axis=tuple(other for other in range(4) if other != axis))
        walls = first + np.flatnonzero(solid)
        low = walls[walls < side.start].max(initial=side.start - REACH - 1) + 1
        window.append(slice(low, walls[walls >= side.stop].min(initial=side.stop + REACH)))
    return tuple(window)


def _rows(changed: NDArray[np.bool_], window: Window, shape: Cell) -> Runs:
    """The rows along w of a window in which anything has changed."""
    corner = np.dot([side.start for side in window], strides(shape))
    return Runs(corner + np.argwhere(changed.any(axis=3)) @ strides(shape)[:3], changed.shape[3])


class Regrown(NamedTuple):
    window: Window
    words: Words
    changed: Runs

    def apply(self, words: Words) -> Runs:
        words[self.window] = self.words
        return self.changed


def regrow_boxes(words: Words, low: Cell, high: Cell) -> Regrown:
    """Grow boxes anew round some cells, as if a wall stood a little way off. Keep those that are larger."""
    window = tuple(
        slice(max(0, a - REGROWN_MARGIN), b + REGROWN_MARGIN) for a, b in zip(low, high, strict=True)
    )
    old = words[window].copy()
    air = old < OCCUPIED
    new = grow_boxes(np.pad(air, 1))[1:-1, 1:-1, 1:-1, 1:-1]
    larger = air & (_volumes(new) > _volumes(old))
    return Regrown(window, np.where(larger, new, old), _rows(larger, window, words.shape))


def _volumes(words: Words) -> Words:
    volumes = np.ones(words.shape, np.uint32)
    for axis in range(4):
        volumes *= (words >> shift(axis, False) & REACH) + 1 + (words >> shift(axis, True) & REACH)
    return volumes
