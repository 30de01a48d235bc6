"""The places in a box of the world where a body can be, as a grid that a route is sought in."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Matrix, Vector
from game.world.blocks import CLIMBABLE, FILLS, SOLID, Block
from game.world.collider import WALKER
from game.world.scene import Scene
from game.world.voxels import blocks_in, fill_shape

FITS, SUPPORTED, LADDER, TARGET = 1, 2, 4, 8  # bits of a place
BORDER = np.array([1, 2, 1, 1])  # places where nothing fits, so that no move wraps round
TALL = 4  # half cells, of a walker
SLAB = 1 << 16  # cells that are surveyed at once
CLEARANCE = 0.34
CORNERS = np.array(list(product((-CLEARANCE, CLEARANCE), repeat=4)))


class NavGrid:
    """A flyer's places are cells. A walker's are half cells high, and are where the feet are."""

    def __init__(self, low: NDArray[np.int64], high: NDArray[np.int64], walking: bool) -> None:
        self.low, self.high, self.walking = low, high, walking
        self._step = np.array([1, 0.5 if walking else 1, 1, 1])
        self._first_eye = low + np.array([0.5, WALKER.below + 0.01 if walking else 0.5, 0.5, 0.5])
        self.places = np.zeros(((high - low) / self._step).astype(int) + 2 * BORDER, np.uint8)

    def eyes(self, places: NDArray[np.int64]) -> Matrix:
        eyes: Matrix = self._first_eye + (places - BORDER) * self._step
        return eyes

    def nearest(self, eyes: Matrix) -> NDArray[np.int64]:
        places = np.rint((eyes - self._first_eye) / self._step).astype(int) + BORDER
        inside: NDArray[np.int64] = places.clip(BORDER, self.places.shape - BORDER - 1)
        return inside

    def under(self, eyes: Matrix) -> NDArray[np.int64]:
        """The places at the corners of a body at each eye."""
        corners = CORNERS * [1, not self.walking, 1, 1]
        return self.nearest((eyes[:, None] + corners).reshape(-1, 4))

    def clear_between(self, start: Vector, end: Vector) -> bool:
        line = np.linspace(start, end, 2 + int(4 * math.dist(start, end)))
        return bool((self.places[tuple(self.under(line).T)] & SUPPORTED).all())

    def survey(self, scene: Scene, goals: bool) -> Iterator[int]:
        """Fill in the places, and say after each piece how much work it was. Goals may be the targets."""
        thick = max(1, SLAB // math.prod((self.high - self.low)[1:].tolist()))
        inner = self.places[tuple(slice(edge, -edge) for edge in BORDER)]
        for x in range(self.low[Axis.X], self.high[Axis.X], thick):
            low, high = self.low.copy(), self.high.copy()
            low[Axis.X], high[Axis.X] = x, min(x + thick, high[Axis.X])
            blocks = blocks_in(scene, low, high)
            centres, reaches = scene.shape_bounds
            for index in np.flatnonzero(((centres + reaches > low) & (centres - reaches < high)).all(axis=1)):
                # Within half a cell, so that even the thinnest shape bars the way.
                yield 800 + fill_shape(blocks, low, scene.shapes[index], 0.5)
            inner[x - self.low[Axis.X] :][:thick] = self._places_in(blocks, goals)
            yield blocks.size // (2 if self.walking else 8)

    def _places_in(self, blocks: NDArray[np.uint8], goals: bool) -> NDArray[np.uint8]:
        goal = (blocks == Block.GOAL) & goals
        if not self.walking:
            return ((~SOLID[blocks] | goal) * (FITS | SUPPORTED) + goal * TARGET).astype(np.uint8)
        goal, ladder = goal.repeat(2, Axis.Y), CLIMBABLE[blocks].repeat(2, Axis.Y)
        solid = np.stack([half[blocks] for half in FILLS.T], 2).reshape(goal.shape) & ~goal
        fits = ~_within_height(solid)
        ladder = _within_height(ladder) | _from_below(ladder)
        bits = (
            FITS + SUPPORTED * (_from_below(solid) | ladder) + LADDER * ladder + TARGET * _within_height(goal)
        )
        return (fits * bits).astype(np.uint8)


def _within_height(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    met = mask.copy()
    for rise in range(1, TALL):
        met[:, :-rise] |= mask[:, rise:]
    return met


def _from_below(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.pad(mask[:, :-1], [(0, 0), (1, 0), (0, 0), (0, 0)])
