"""The eight patterns that tell the directions apart, on blocks that have no colour of their own."""

import numpy as np

from game.render.textures.fields import ALONG, DEEP, HEIGHT, SHAPE, TEXELS_PER_CELL, Field, uniform
from game.render.textures.painting import Painting, paint

CONTRAST = 0.06
NOISE = 0.018


def direction_paintings() -> list[Painting]:
    """A pattern for each `Face`, in order. No two are alike, so colour is never the only cue.

    Each shows in every upright section, and repeats in every cell.
    """
    along = ALONG % TEXELS_PER_CELL
    deep = DEEP % TEXELS_PER_CELL
    up = HEIGHT
    run = along + deep
    bricks = (up % 4 != 0) & ((run + up // 4 * 4) % 8 != 0)
    stairs = (up // 2 + run // 2) % 4 < 2
    coffers = np.maximum(_ring(along), _ring(up)) // 2 % 2 == _ring(deep) // 4
    chequers = (along // 8 + up // 8 + (deep + 4) // 8) % 2 == 0
    boards = up % 4 != 2
    studs = ((run + 1) % 4 < 2) & ((up + 1) % 4 > 1)
    flutes = run // 2 % 2 == 0
    diamonds = (_ring((run + 8) % TEXELS_PER_CELL) + _ring(up)) // 3 % 2 == 0
    speckle = NOISE * uniform(0, deep, up, along)
    return [
        paint(CONTRAST * (np.broadcast_to(pattern, SHAPE) - pattern.mean()) + speckle)
        for pattern in (bricks, stairs, coffers, chequers, boards, studs, flutes, diamonds)
    ]


def _ring(texels: Field) -> Field:
    """How many texels from the middle of the cell."""
    return np.abs(2 * texels - (TEXELS_PER_CELL - 1)) // 2
