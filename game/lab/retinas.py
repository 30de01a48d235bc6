"""One still life, as eyes of two, three and four dimensions see it. Each is the middle of the next."""

from functools import cache
from typing import NamedTuple

import numpy as np

from game.space.axes import Matrix
from game.space.frames import ANA, FORWARD, RIGHT, UP, parse_turns
from game.space.polytopes import Indices
from game.space.regular import UNIT_BOX

SHAPE = (21, 45, 180)  # layers toward ana, rows upward, and rays along each row
HALF_VIEW = 0.4  # how far the outermost rays go aside, as they go 1 forward
TESSERACT_AT, TESSERACT_FRAME, TESSERACT_HALF_EDGE = (
    np.array([-0.5, 0, 5, 0]),
    parse_turns("xz=32,yz=-24,zw=28"),
    0.62,
)
CELLS = 8  # what a ray meets is a cell of the tesseract, in the order of `Face`, or this plus a ball's number
NOTHING = -1
# All three eyes see the first ball. The second lies above the flat world, and the third kata of ours.
BALLS = np.array([(1.3, 0, 5, 0), (1.1, 1.3, 5, 0), (1.2, -1.0, 5, -1.3)])
BALL_RADIUS = 0.45


class Runs(NamedTuple):
    """Stretches of a row whose rays all meet one thing. Places run from -1 to 1 across the retina."""

    lefts: Matrix  # right, up and ana
    rights: Matrix
    things: Indices


@cache
def retina() -> Indices:
    """What each ray of the 4D eye meets, indexed by layer, row and ray."""
    rays = np.ones((*SHAPE, 4))
    rays[..., ANA], rays[..., UP], rays[..., RIGHT] = np.ix_(
        *(HALF_VIEW * _middles(count) for count in SHAPE)
    )
    rays /= np.linalg.norm(rays, axis=-1, keepdims=True)
    along = rays @ TESSERACT_FRAME
    middles, spans = TESSERACT_AT @ TESSERACT_FRAME / along, TESSERACT_HALF_EDGE / np.abs(along)
    entries, axes = (middles - spans).max(axis=-1), (middles - spans).argmax(axis=-1, keepdims=True)
    cells = (2 * axes + (np.take_along_axis(along, axes, -1) < 0))[..., 0]
    met = np.where(entries < (middles + spans).min(axis=-1), cells, NOTHING)
    for number, ball in enumerate(BALLS):  # none of them hides another, or the tesseract
        met[ball @ ball - (rays @ ball) ** 2 < BALL_RADIUS**2] = CELLS + number
    return met


@cache
def runs() -> Runs:
    met = retina()
    layers, rows, firsts = np.nonzero((np.diff(met, prepend=NOTHING) != 0) & (met != NOTHING))
    lasts = np.nonzero((np.diff(met, append=NOTHING) != 0) & (met != NOTHING))[2]
    heights, depths = _middles(SHAPE[1])[rows], _middles(SHAPE[0])[layers]
    lefts, rights = (
        np.column_stack([2 * each / SHAPE[2] - 1, heights, depths]) for each in (firsts, lasts + 1)
    )
    return Runs(lefts, rights, met[layers, rows, firsts])


@cache
def tesseract_edges() -> Matrix:
    """The ends, on the retina, of those that the 4D eye can see."""
    ends = 2 * TESSERACT_HALF_EDGE * UNIT_BOX.vertices[UNIT_BOX.edges]
    # An edge lies in the three cells across whose axes its middle is displaced. One must face the eye.
    middles, eye = ends.mean(axis=1), -TESSERACT_AT @ TESSERACT_FRAME
    seen = ends[(middles * eye > TESSERACT_HALF_EDGE**2).any(axis=1)] @ TESSERACT_FRAME.T + TESSERACT_AT
    places: Matrix = seen[..., [RIGHT, UP, ANA]] / seen[..., [FORWARD]] / HALF_VIEW
    return places


def _middles(count: int) -> Matrix:
    """Of that many equal parts of the stretch from -1 to 1."""
    return (2 * np.arange(count) + 1 - count) / count
