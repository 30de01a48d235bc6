"""The sketch on which landmarks are drawn, as strokes and blobs for the kernels."""

import hashlib
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.land.terrain.blobs import BLOB
from game.land.terrain.chunks import Recipe, survey
from game.land.terrain.grid import GROUND, Grid
from game.land.terrain.strokes import STROKE
from game.space.axes import Cell
from game.space.rng import Rng
from game.world.blocks import Block

Place: TypeAlias = NDArray[np.float64]  # x, z and w


def distance(a: Place, b: Place) -> float:
    x, z, w = (a - b).tolist()
    return math.sqrt(x * x + z * z + w * w)


def cell_at(place: Place, y: float) -> Cell:
    x, z, w = map(round, place.tolist())
    return x, int(y), z, w


def curve(corners: Sequence[Place], spacing: float) -> list[Place]:
    """Evenly spaced places from the first corner to the last, with the others rounded off."""
    line = list(corners)
    for _ in range(3):  # Chaikin's corner cutting
        cuts = [a + (b - a) * share for a, b in pairwise(line) for share in (0.25, 0.75)]
        line = [line[0], *cuts, line[-1]]
    lengths = [distance(a, b) for a, b in pairwise(line)]
    total = math.fsum(lengths)
    step = total / math.ceil(total / spacing)
    places, ahead = [], 0.0
    for (a, b), length in zip(pairwise(line), lengths, strict=True):
        while ahead < length:
            places.append(a + (b - a) * (ahead / length))
            ahead += step
        ahead -= length
    return [*places[: math.ceil(total / spacing)], line[-1]]


class Sketch:
    """Landmarks are laid out along the first view's directions, which the seed turns and mirrors."""

    def __init__(self, seed: int) -> None:
        digest = hashlib.sha256(f"{seed:x}".encode()).digest()
        self._seed = int.from_bytes(digest[:8]) >> 2
        self.rng = Rng(self._seed)
        self._strokes: list[tuple[Any, ...]] = []
        self._points: list[tuple[float, ...]] = []
        self._blobs: list[tuple[Any, ...]] = []
        heading = np.array([self.between(0.35, 0.9), 1.0, 0.0])
        self.forward = heading / distance(heading, np.zeros(3))
        self._side = np.array([self.forward[1], -self.forward[0], 0.0]) * self.rng.choice((-1, 1))
        self._hidden = np.array([0.0, 0.0, self.rng.choice((-1, 1))])

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def at(self, side: float, forward: float, hidden: float = 0.0, stray: float = 0.0) -> Place:
        """An offset in whole cells, which may stray by chance within the first view's slice."""
        side += self.between(-stray, stray)
        forward += self.between(-stray, stray)
        return np.rint(self._side * side + self.forward * forward + self._hidden * hidden)

    def stroke(
        self,
        field: int,
        line: Sequence[Place],
        values: float | Sequence[float],
        core: float,
        reach: float,
        wobble: float = 0.0,
    ) -> None:
        """Pull a field toward values along a line, or round one place. Later strokes cover earlier ones.

        A negative `core` gives a pointed profile, which never quite reaches the values.
        """
        heights = np.broadcast_to(values, len(line)).tolist()
        points = [(*place, value) for place, value in zip(line, heights, strict=True)]
        first = len(self._points)
        self._points += points if len(points) > 1 else points * 2
        self._strokes.append((field, first, len(self._points) - 1, core, reach, wobble))

    def blob(
        self,
        block: Block,
        place: Place,
        radius: float,
        rim: tuple[float, float],
        bulge: tuple[float, float] = (0.0, 0.0),
        ragged: float = 0.0,
        underground: bool = False,
    ) -> None:
        """A lump that spans the heights `rim` at its edge, and `bulge` more below and above in its middle."""
        self._blobs.append((*place, radius, *rim, *bulge, ragged, block, underground))

    def recipe(self) -> Recipe:
        strokes = np.array(self._strokes, STROKE)
        early = strokes["field"] < GROUND
        points = np.array(self._points, np.float64).reshape(-1, 4)
        return Recipe(self._seed, strokes[early], strokes[~early], points, np.array(self._blobs, BLOB))

    def ground(self, places: Sequence[Place]) -> list[float]:
        """The height of the ground as it is drawn so far."""
        recipe = self.recipe()
        cells = (cell_at(place, 0) for place in places)
        return [survey(recipe, Grid(x, z, w, 1, 1))[GROUND].item() for x, _, z, w in cells]
