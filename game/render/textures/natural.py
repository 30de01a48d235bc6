"""Recipes for ground, rock and plants. Each docstring says what the material's accents colour."""

import numpy as np

from game.render.textures.fields import ALONG, DEEP, HEIGHT, RUN, UP, clouds, specks, uniform, voronoi
from game.render.textures.painting import Painting, Paintings, on_every_side, paint


def _earth(colour: int) -> Painting:
    clods = voronoi(1, 6)
    pebble = (clods.radius < 1.7) & (clods.tone > 0.1)
    shade = 0.06 * specks(2) + 0.05 * specks(3, 2) + 0.035 * clouds(4, 4) - 0.09 * (clods.rim < 0.45)
    return paint(shade + pebble * (0.2 + 0.06 * clods.rise), colour)


def _over_earth(top: Painting, depth: float, ragged: float) -> Paintings:
    """A cover whose fringe hangs `depth` texels down the sides, and shades the soil just under it."""
    hang = depth + ragged * (uniform(5, DEEP, ALONG) + 0.8 * uniform(6, DEEP // 2, ALONG // 2))
    below = 15 - HEIGHT - np.rint(hang)
    fringe = paint(
        0.05 * specks(7, (1, 4, 1)) + 0.03 * specks(8) - 0.13 * (below == -1) + 0.04 * (HEIGHT == 15)
    )
    soil = _earth(1)
    shadow = np.select([below == 0, below == 1], [8, 3]).astype(np.uint8)
    return Paintings(np.where(below < 0, fringe, soil - shadow), top, soil)


def soil() -> Paintings:
    return on_every_side(_earth(0))


def turf() -> Paintings:
    """The soil, and two kinds of flower."""
    blades = uniform(9, DEEP, (UP + 3 * ALONG + DEEP) % 32 // 2, ALONG)
    shade = 0.04 * blades + 0.022 * clouds(10, 4) + 0.012 * clouds(11, 8)
    shade += 0.09 * (blades > 0.86) - 0.08 * (blades < -0.88)
    bloom = specks(12)
    flower = np.select([bloom > 0.9982, bloom < -0.9988], [2, 3])
    return _over_earth(paint(np.where(flower, 0, shade), flower), 4.6, 1.3)


def litter() -> Paintings:
    """The soil, and fallen leaves or sprigs."""
    shade = 0.055 * specks(13) + 0.035 * clouds(14, 4)
    fallen = clouds(15, 2) + 0.45 * clouds(16, 8) + 0.5 * specks(17) > 1.55
    return _over_earth(paint(shade, 2 * fallen), 4, 1.5)


def powder() -> Paintings:
    shade = 0.012 * clouds(18, 8) + 0.014 * specks(19) + 0.05 * (specks(20) > 0.97)
    return on_every_side(paint(shade - 0.02))


def sand() -> Paintings:
    ripples = np.sin((RUN + 2 * UP) * np.pi / 8 + 1.3 * clouds(21, 8))
    grains = specks(22)
    return on_every_side(
        paint(0.014 * ripples + 0.024 * specks(23) + 0.05 * (grains > 0.95) - 0.06 * (grains < -0.96))
    )


def mottled() -> Paintings:
    return on_every_side(paint(0.01 * clouds(24, 8) + 0.008 * clouds(25, 2) + 0.02 * specks(26)))


def moss() -> Paintings:
    tufts = voronoi(1, 6)
    return on_every_side(paint(0.13 - 0.045 * tufts.radius + 0.05 * tufts.tone + 0.07 * specks(27)))


def gravel() -> Paintings:
    """Some of the pebbles."""
    pebbles = voronoi(1, 6)
    shade = 0.04 + 0.12 * pebbles.tone + 0.03 * pebbles.rise - 0.2 * (pebbles.rim < 0.5) + 0.03 * specks(28)
    return on_every_side(paint(shade, pebbles.tone * 7 % 1 < 0.25))


def stone() -> Paintings:
    slabs = voronoi(29, 3, 5)
    crack = (slabs.rim < 0.75) & (clouds(30, 8) > -0.35)
    shade = 0.02 + 0.055 * slabs.tone + 0.035 * specks(31, (2, 1, 2)) + 0.018 * clouds(32, 4)
    shade += 0.06 * np.roll(crack, -1, 1) - 0.1 * (specks(33) > 0.96)
    return on_every_side(paint(np.where(crack, shade - 0.2, shade)))


def granite() -> Paintings:
    """The flecks."""
    slabs = voronoi(29, 3, 5)
    shade = 0.05 * slabs.tone + 0.07 * specks(34) - 0.15 * (slabs.rim < 0.5) - 0.16 * (specks(35) > 0.9)
    return on_every_side(paint(shade + 0.02, clouds(36, 2) + 0.6 * specks(37) > 1.3))


def columns() -> Paintings:
    prisms = voronoi(38, 4, 1)
    side = 0.04 + 0.11 * prisms.tone - 0.26 * (prisms.rim < 0.8) + 0.05 * specks(39, (1, 2, 1))
    ends = voronoi(40, 4)
    top = paint(0.04 + 0.1 * ends.tone - 0.26 * (ends.rim < 0.8) + 0.04 * specks(39))
    return Paintings(paint(side), top, top)


def strata() -> Paintings:
    level = UP + np.rint(0.6 * clouds(41, (8, 16, 8))).astype(int)
    beds = uniform(42, level % 32 // 2)
    side = 0.07 * beds + 0.03 * uniform(43, level) + 0.025 * specks(44, (4, 1, 4)) + 0.015 * specks(45)
    plates = voronoi(29, 3, 5)
    top = paint(0.03 * plates.tone - 0.07 * (plates.rim < 0.6) + 0.025 * specks(45))
    return Paintings(paint(side), top, top)


def marble() -> Paintings:
    phase = (RUN + 2 * UP + 2.2 * clouds(47, 8) + 0.9 * clouds(48, 4)) % 16
    strength = np.clip(0.5 + 0.5 * clouds(46, 8), 0, 1)
    vein = strength * np.clip(1.6 - np.abs(phase - 8) / 1.2, 0, 1)
    return on_every_side(paint(0.008 * clouds(49, 4) + 0.012 * specks(50) - 0.075 * vein))


def ice() -> Paintings:
    floes = voronoi(51, 3)
    glint = (RUN + UP) % 16 < 2
    return on_every_side(
        paint(0.03 * floes.tone + 0.11 * (floes.rim < 0.6) + 0.04 * (glint & (floes.tone > 0)))
    )


def _end_grain(colour: int) -> Painting:
    radius = np.sqrt(sum((axis % 16 - 7.5) ** 2 for axis in (DEEP, UP, ALONG)))
    return paint(0.04 - 0.13 * (radius % 2.6 < 1) + 0.025 * specks(52), colour)


def bark() -> Paintings:
    """The cut ends."""
    ridges = clouds(53, (2, 16, 2))
    shade = (
        0.06 * ridges + 0.07 * specks(54, (1, 8, 1)) + 0.035 * specks(55, (1, 2, 1)) - 0.2 * (ridges < -0.9)
    )
    return Paintings(paint(shade + 0.03), _end_grain(1), _end_grain(1))


def birch_bark() -> Paintings:
    """The cut ends, and the dark marks."""
    mark = clouds(56, (4, 1, 4)) + 0.5 * clouds(57, (8, 4, 8)) > 1.45
    side = paint(0.03 * specks(58, (4, 1, 4)) + 0.02 * specks(59), 2 * mark)
    return Paintings(side, _end_grain(1), _end_grain(1))


def leaves() -> Paintings:
    """The leaves that catch the light."""
    clumps = voronoi(1, 6)
    leaf = specks(60)
    shade = 0.14 + 0.08 * clumps.tone + 0.035 * clumps.rise - 0.045 * clumps.radius + 0.07 * leaf
    gap = (clumps.radius > 3.7) & (specks(61) > -0.2)
    return on_every_side(paint(shade - 0.17 * gap, (shade > 0.13) & ~gap))


def blossom() -> Paintings:
    """The palest petals."""
    clumps = voronoi(1, 6)
    shade = 0.04 + 0.04 * clumps.tone + 0.014 * clumps.rise - 0.028 * clumps.radius + 0.04 * specks(60)
    petal = clumps.radius + specks(61) - 0.3 * clumps.rise < 1.7
    return on_every_side(paint(shade - 0.08 * (clumps.radius > 4), petal))


def needles() -> Paintings:
    """The new tips."""
    droop = (UP + np.abs(RUN % 8 - 4) + 3 * (RUN // 8)) % 8
    shade = 0.14 - 0.04 * droop + 0.08 * specks(62, (1, 2, 1)) + 0.04 * clouds(63, 4)
    top = paint(0.11 * specks(62) + 0.06 * clouds(63, 4), specks(64) > 0.85)
    return Paintings(paint(shade, shade > 0.17), top, top)


def cactus() -> Paintings:
    """The spines."""
    rib = RUN % 4
    spine = (rib == 2) & ((UP + RUN // 4 * 3) % 8 == 0)
    top = paint(0.04 * specks(65), specks(66) > 0.95)
    return Paintings(
        paint(np.array([-0.2, 0, 0.09, 0.02])[rib] + 0.03 * specks(65, (1, 4, 1)), spine), top, top
    )


def ripples() -> Paintings:
    """Still on top, and falling at the sides."""
    pools = voronoi(51, 3)
    glint = np.clip(1.5 - pools.rim - 0.4 * clouds(67, 4), 0, 1)
    top = paint(0.025 * clouds(69, 8) + 0.08 * glint)
    streaks = clouds(68, (2, 8, 2))
    return Paintings(paint(0.08 + 0.045 * streaks + 0.14 * (streaks > 1.3)), top, paint(0.1 + 0.14 * glint))


def embers() -> Paintings:
    """The seams between the glowing stones."""
    stones = voronoi(40, 4)
    return on_every_side(
        paint(0.1 + 0.06 * stones.tone - 0.03 * stones.radius + 0.02 * specks(70), stones.rim < 0.8)
    )


def crystal() -> Paintings:
    """The edges of the facets."""
    facets = voronoi(51, 3)
    return on_every_side(paint(0.15 * facets.tone + 0.025 * facets.rise, facets.rim < 0.6))


def spores() -> Paintings:
    """The bright specks."""
    tufts = voronoi(1, 6)
    return on_every_side(paint(0.2 - 0.1 * tufts.radius + 0.08 * specks(71), tufts.radius < 1.6))
