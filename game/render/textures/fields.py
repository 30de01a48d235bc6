"""Fields of numbers over a texture's texels, from which recipes are made. All of them wrap round.

Arrays are indexed [deep, up, along]. On a wall `up` is y; on a floor the three are w, z and x.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

TEXELS_PER_CELL = 16
SIDE_TEXELS = 2 * TEXELS_PER_CELL
MIDDLE_TEXEL = 7  # the one that a slice through the middle of a cell shows
SHAPE = (SIDE_TEXELS,) * 3

Field: TypeAlias = NDArray[Any]
Size: TypeAlias = int | tuple[int, int, int]  # in texels: deep, up and along

DEEP, UP, ALONG = np.indices(SHAPE, sparse=True)
# A joint that lay across `deep` would fill a whole slice. One that lies across the sum of the
# level axes is a line in every aligned slice, and meets the edges of blocks in the middle one.
RUN = (ALONG + DEEP - MIDDLE_TEXEL) % SIDE_TEXELS
HEIGHT = UP % TEXELS_PER_CELL  # within a block


def uniform(seed: int, *places: Field) -> Field:
    """A value from -1 to 1 for each combination of up to three whole numbers, modulo the side."""
    return _random(seed)[(0,) * (3 - len(places)) + tuple(place % SIDE_TEXELS for place in places)]


def _random(seed: int) -> Field:
    return 2 * np.random.default_rng(seed).random(SHAPE, np.float32) - 1


def specks(seed: int, size: Size = 1) -> Field:
    """A value from -1 to 1 for each box of `size`."""
    deep, up, along = np.broadcast_to(size, 3)
    return uniform(seed, DEEP // deep, UP // up, ALONG // along)


def clouds(seed: int, size: Size) -> Field:
    """Smooth value noise with blobs of `size`, a mean of 0 and a standard deviation of 1."""
    counts = SIDE_TEXELS // np.broadcast_to(size, 3)
    field = _random(seed)[: counts[0], : counts[1], : counts[2]]
    for count in counts:
        apart = (np.arange(SIDE_TEXELS) + 0.5) * count / SIDE_TEXELS - np.arange(count)[:, None]
        weight = np.maximum(1 - np.abs((apart + count / 2) % count - count / 2), 0)
        field = np.einsum("nab,nc->abc", field, (weight**2 * (3 - 2 * weight)).astype(np.float32))
    normalised: Field = (field - field.mean()) / field.std()
    return normalised


class Voronoi(NamedTuple):
    tone: Field  # from -1 to 1, the same all over a cell
    rim: Field  # about twice the distance to the cell's boundary, in texels
    radius: Field  # the distance to the cell's seed, in texels
    rise: Field  # how far above the seed, in texels


@cache
def voronoi(seed: int, across: int, layers: int | None = None) -> Voronoi:
    """Cells round scattered seeds: `across` along each level axis, and `layers` up, if that differs."""
    counts = np.array([across, layers or across, across])
    random = np.random.default_rng(seed)
    boxes = np.indices(tuple(counts)).reshape(3, -1).T
    seeds = (boxes + random.uniform(-0.1, 1.1, boxes.shape)) * SIDE_TEXELS / counts
    offsets = (np.arange(SIDE_TEXELS) - seeds[..., None] + SIDE_TEXELS / 2) % SIDE_TEXELS - SIDE_TEXELS / 2
    squares = ((offsets * (counts / across)[:, None]) ** 2).astype(np.float32)
    first, second = np.full((2, *SHAPE), np.inf, np.float32)
    owner = np.zeros(SHAPE, np.int16)
    for number, (deep, up, along) in enumerate(squares):
        square = (deep[:, None] + up)[..., None] + along
        np.copyto(owner, number, where=square < first)
        np.minimum(second, np.maximum(first, square), out=second)
        np.minimum(first, square, out=first)
    tones = random.uniform(-1, 1, len(seeds))
    return Voronoi(tones[owner], np.sqrt(second) - np.sqrt(first), np.sqrt(first), offsets[owner, 1, UP])


class Bond(NamedTuple):
    tone: Field  # from -1 to 1, the same all over a piece
    across: Field  # texels from the piece's lower joint, which is at 0
    lengthwise: Field  # texels from the joint at its end
    row: Field


def bond(height: int, length: int, stagger: int, floor: bool) -> Bond:
    """Rows of bricks or boards. A floor's rows shift now and then, so that no joint fills a slice."""
    shifts = np.array([2, 0, 5, 0])[(DEEP + 4) % SIDE_TEXELS // 8]  # none through the middle of a cell
    up = (UP + shifts) % SIDE_TEXELS if floor else UP
    row = up // height
    run = (RUN + row * stagger) % SIDE_TEXELS
    return Bond(uniform(height + length, row, run // length), up % height, run % length, row)
