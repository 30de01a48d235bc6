"""The small things that make a stage a place. They are thin or round, so none can be taken for a block."""

from functools import lru_cache

import numpy as np

from game.render.palette import Colour
from game.render.stage.drawing import Drawing, Shape, Y, faded
from game.render.stage.themes import Ornament, StageTheme
from game.space.axes import Matrix, Vector

STEM, HEAD = 0, 1
ORNAMENT_FRACTION = 0.7  # of the blocks that have room for one
MOTES, STARS, LANTERNS = 10, 26, 18
LANTERN_FLAME, LANTERN_PAPER = Colour.of("ffe8d8"), Colour.of("ff6f7f")

# A part is its shape, its place across and up, its u and its v (each across and up), and its colour.
Part = tuple[float, ...]


def _oval(across: float, up: float, wide: float, high: float, tone: int, shape: Shape = Shape.BALL) -> Part:
    return shape, across, up, wide, 0, 0, high, tone


def _spike(up: float, wide: float, high: float, tone: int) -> Part:
    """A triangle on a level base."""
    return Shape.FACET, 0, up, wide / 2, -high / 2, -wide / 2, -high / 2, tone


def _pole(across: float, high: float) -> Part:
    return _oval(across, high / 2, 0.008, abs(high) / 2, STEM, Shape.PANEL)


def _blade(across: float, high: float) -> Part:
    """A leaf from the root to this point."""
    return Shape.BALL, across / 2, high / 2, 0.016, 0, across / 2, high / 2, STEM


def _bud(across: float, up: float, radius: float) -> Part:
    return _oval(across, up, radius, radius, HEAD)


def _halo(up: float, radius: float) -> Part:
    return _oval(0, up, radius, radius, HEAD, Shape.GLOW)


PARTS = {
    Ornament.FLOWER: (
        _blade(-0.08, 0.14),
        _blade(0.09, 0.11),
        _pole(0, 0.2),
        _bud(0, 0.22, 0.05),
        _bud(0.09, 0.11, 0.03),
    ),
    Ornament.REEDS: (_blade(-0.1, 0.22), _blade(0.1, 0.26), _pole(0, 0.3), _oval(0, 0.33, 0.022, 0.07, HEAD)),
    Ornament.CYPRESS: (_pole(0, 0.1), _oval(0, 0.28, 0.07, 0.23, HEAD), _oval(0.09, 0.12, 0.05, 0.13, STEM)),
    Ornament.FIR: (
        _pole(0, 0.1),
        _spike(0.05, 0.13, 0.26, STEM),
        _spike(0.18, 0.1, 0.24, STEM),
        _spike(0.32, 0.045, 0.11, HEAD),
    ),
    Ornament.LANTERN: (_pole(0, 0.34), _halo(0.37, 0.2), _oval(0, 0.37, 0.045, 0.058, HEAD)),
    Ornament.PENNANT: (_pole(0, 0.5), (Shape.FACET, 0, 0.43, -0.11, 0.05, -0.11, -0.03, HEAD)),
    Ornament.TOADSTOOL: (
        _pole(0, 0.14),
        _halo(0.15, 0.17),
        _oval(0, 0.15, 0.08, 0.042, HEAD),
        _oval(0.09, 0.04, 0.04, 0.025, HEAD),
    ),
}


def cell_hash(cells: Matrix) -> Vector:
    """A number from 0 to 1 that looks random, and is always the same for a cell."""
    return np.sin(cells @ (12.9898, 78.233, 37.719, 51.437) + 1) * 437.585 % 1


def draw_ornaments(
    drawing: Drawing, centres: Matrix, variation: Vector, things: Matrix, floors: Matrix, look: StageTheme
) -> None:
    """Decorate the tops of some of the blocks about `centres`.

    An ornament ducks where it would cover one of `things`, and none stands before the middle of `floors`.
    """
    roll = 7 * variation % 1
    side = np.where(31 * variation % 1 < 0.5, -1, 1)[:, None]
    far = np.sign(drawing.away) * (1, 0, 1)
    # Corners leave the middle of each block to the player.
    corners = 0.37 * np.where(side < 0, far, far * (-1, 0, 1))
    if not drawing.framing.pitch:
        corners = side * (0.37, 0, 0)
    roots = centres + corners + 0.5 * Y
    sizes = (
        drawing.settled
        * (0.95 + 0.4 * (13 * variation % 1))
        * drawing.clearance(roots + 0.25 * Y, things, 0.62)
    )
    chosen = (
        (roll < ORNAMENT_FRACTION) & (sizes > 0) & (drawing.clearance(roots + 0.25 * Y, floors, 0.36) > 0)
    )
    _draw(drawing, PARTS[look.ornament], roots[chosen], sizes[chosen], look)


def _draw(drawing: Drawing, parts: tuple[Part, ...], roots: Matrix, sizes: Vector, look: StageTheme) -> None:
    table = np.tile(parts, (len(roots), 1))
    plane = drawing.framing.axes[:2]
    scale = np.repeat(sizes, len(parts))[:, None]
    place, u, v = (scale * table[:, first : first + 2] @ plane for first in (1, 3, 5))
    fills = np.array(look.growth)[table[:, 7].astype(int)]
    depth_biases = 0.4 + 0.001 * (np.arange(len(table)) % len(parts))
    centres = np.repeat(roots, len(parts), axis=0) + place
    rims = np.where(table[:, :1] == Shape.BALL, fills * (0.7, 0.7, 0.82, 1), fills)
    drawing.patches(table[:, 0], centres, u, v, fills, rims, depth_bias=depth_biases)


def draw_specks(drawing: Drawing, look: StageTheme, clock: float) -> None:
    """Stars, and motes that drift in the air behind the stage. They keep their places on the screen."""
    framing = drawing.framing
    spots, radii, tones = _specks(look, round(clock, 1))
    places = framing.focus + spots @ framing.axes[:2] / framing.scale
    drawing.sprites(Shape.GLOW, places, radii / framing.scale, tones, depth_bias=-20)
    if look.lanterns:
        _draw_lanterns(drawing, clock)


def _draw_lanterns(drawing: Drawing, clock: float) -> None:
    """Paper lanterns, which rise out of the clouds behind the stage."""
    framing = drawing.framing
    index = np.arange(LANTERNS)
    nearness = 0.5 + 0.5 * (0.37 * index % 1)
    rise = (0.618 * index + 0.016 * clock * nearness) % 1
    across = 1240 * (0.414 * index % 1 - 0.5) + 16 * np.sin(0.3 * clock + index)
    places = framing.focus + np.stack([across, 430 * rise - 200], axis=1) @ framing.axes[:2] / framing.scale
    sizes = 11 * nearness / framing.scale
    shine = np.minimum(2.5 * np.sin(np.pi * rise), 1)
    drawing.sprites(Shape.GLOW, places, 2.6 * sizes, faded(LANTERN_PAPER, 0.6 * shine), depth_bias=-20)
    u, v = np.outer(0.72 * sizes, drawing.right), np.outer(sizes, drawing.up)
    drawing.patches(
        Shape.BALL, places, u, v, faded(LANTERN_FLAME, shine), faded(LANTERN_PAPER, shine), depth_bias=-19.9
    )
    drawing.patches(
        Shape.PANEL, places - 0.95 * v, 0.42 * u, 0.07 * v, faded(LANTERN_FLAME, shine), depth_bias=-19.5
    )


@lru_cache(1)
def _specks(look: StageTheme, clock: float) -> tuple[Matrix, Vector, Matrix]:
    """The specks' places and radii in layout units, and colours. They move under a unit in a tick."""
    index = np.arange(MOTES + round(STARS * look.stars))
    star = index >= MOTES
    rise = (0.618 * index + 0.008 * clock * (1 + index % 3) * ~star) % 1
    across = (0.414 * index % 1 - 0.5) * np.where(star, 1200, 760) + 12 * np.sin(0.4 * clock + index) * ~star
    spots = np.stack([across, np.where(star, 130 + 290 * rise, 420 * (rise - 0.5))], axis=1)
    shine = np.where(star, 0.6 + 0.3 * np.sin(1.3 * clock + index), 0.7 * np.sin(np.pi * rise))
    tones = faded(np.where(star[:, None], 1.0, look.growth[HEAD]), shine)
    return spots, np.where(star, 1.4 + 0.5 * (index % 3), 2.5 + index % 3), tones
