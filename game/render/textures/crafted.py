"""Recipes for what is built and woven. Each docstring says what the material's accents colour."""

from collections.abc import Callable

import numpy as np

from game.render.textures.fields import ALONG, DEEP, HEIGHT, RUN, UP, bond, clouds, specks, uniform, voronoi
from game.render.textures.natural import bark
from game.render.textures.painting import SHADES, Painting, Paintings, on_every_side, paint


def _laid(lay: Callable[[bool], Painting]) -> Paintings:
    """`lay` is told whether it is laying a floor."""
    floor = lay(True)
    return Paintings(lay(False), floor, floor)


def bricks() -> Paintings:
    """The mortar."""

    def lay(floor: bool) -> Painting:
        brick = bond(4, 8, 4, floor)
        mortar = (brick.across == 0) | (brick.lengthwise == 0)
        shade = 0.085 * brick.tone + 0.035 * (brick.across - 2)
        return paint(np.where(mortar, 0, shade) + 0.035 * specks(80), mortar)

    return _laid(lay)


def ashlar() -> Paintings:
    def lay(floor: bool) -> Painting:
        block = bond(8, 16, 8, floor)
        joint = (block.across == 0) | (block.lengthwise == 0)
        bevel = 0.07 * ((block.across == 7) | (block.lengthwise == 1)) - 0.04 * (block.across == 1)
        shade = np.where(joint, -0.26, 0.02 + 0.05 * block.tone + bevel)
        return paint(shade + 0.025 * specks(81) + 0.018 * clouds(82, 4))

    return _laid(lay)


def tiles() -> Paintings:
    """The grout."""

    def lay(floor: bool) -> Painting:
        tile = bond(8, 8, 0, floor)
        grout = (tile.across == 0) | (tile.lengthwise == 0)
        glaze = 0.045 * tile.tone + 0.05 * ((tile.across == 7) | (tile.lengthwise == 1))
        return paint(np.where(grout, 0, glaze) + 0.015 * specks(83), grout)

    return _laid(lay)


def planks() -> Paintings:
    def lay(floor: bool) -> Painting:
        board = bond(4, 32, 13, floor)
        grain = uniform(84, board.row, board.across, (board.lengthwise + 3 * board.across) // 6)
        shade = 0.04 + 0.06 * board.tone + 0.04 * grain + 0.012 * specks(85)
        nail = (board.across == 2) & np.isin(board.lengthwise, (2, 30))
        return paint(shade - 0.22 * ((board.across == 0) | (board.lengthwise == 0)) - 0.14 * nail)

    return _laid(lay)


def timber() -> Paintings:
    """Bark round the sides and boards on the ends, so that it serves for trunks and floors. The boards."""
    boards = planks().top + np.uint8(SHADES)
    return Paintings(bark().side, boards, boards)


def shingles() -> Paintings:
    def lay(floor: bool) -> Painting:
        tile = bond(8, 8, 4, floor)
        above_lip = tile.across - np.array([8, 2, 1, 0, 0, 0, 1, 2])[tile.lengthwise]
        shade = np.where(above_lip < 0, -0.24, 0.15 - 0.04 * tile.across + 0.06 * tile.tone)
        return paint(shade + 0.02 * specks(86))

    return _laid(lay)


def cobbles() -> Paintings:
    stones = voronoi(40, 4)
    shade = 0.03 + 0.1 * stones.tone + 0.018 * stones.rise + 0.02 * np.minimum(stones.rim, 3)
    return on_every_side(paint(np.where(stones.rim < 0.8, -0.27, shade) + 0.035 * specks(87)))


def thatch() -> Paintings:
    course = UP + np.rint(1.4 * uniform(88, DEEP, ALONG)).astype(int)
    straw = uniform(89, DEEP, course % 32 // 8, ALONG)
    return on_every_side(paint(0.1 - 0.03 * (course % 8) + 0.09 * straw + 0.02 * specks(90)))


def plates() -> Paintings:
    def lay(floor: bool) -> Painting:
        plate = bond(16, 16, 0, floor)
        rivet = np.isin(plate.across, (3, 13)) & np.isin(plate.lengthwise, (3, 13))
        sheen = 0.04 * np.sin((plate.across + plate.lengthwise) * 0.45) + 0.016 * specks(91, (4, 1, 4))
        shade = sheen + 0.1 * ((plate.across == 15) | (plate.lengthwise == 1)) + 0.16 * rivet
        seam = (plate.across == 0) | (plate.lengthwise == 0) | np.roll(rivet, -1, 1)
        return paint(shade - 0.18 * seam)

    return _laid(lay)


def patina() -> Paintings:
    """The bare metal."""
    bare = clouds(92, 8) + 0.6 * clouds(93, 2) > 1.5
    seam = (HEIGHT == 0) | (RUN % 16 == 0)
    shade = 0.03 * clouds(94, (2, 8, 2)) + 0.02 * specks(95)
    top = paint(shade, bare)
    return Paintings(paint(shade - 0.14 * seam, bare), top, top)


def wool() -> Paintings:
    stitch = (UP + np.array([0, 1, 1, 0])[RUN % 4]) % 4
    return on_every_side(paint(0.035 - 0.028 * stitch - 0.035 * (RUN % 4 == 0) + 0.022 * specks(96)))


def lantern() -> Paintings:
    """The lattice."""
    lattice = ((RUN + UP) % 8 == 0) | ((RUN - UP) % 8 == 0)
    return on_every_side(paint(0.02 * specks(97), lattice))
