"""The six regions and the summit. Each function draws one, and says how it is reached and crossed."""

from typing import NamedTuple

import numpy as np

from game.land.landmarks.cavern import dig_cavern
from game.land.landmarks.giant_tree import STAIR_RADIUS, grow_giant_tree
from game.land.landmarks.sketch import Place, Sketch, cell_at, curve, distance
from game.land.landmarks.trails import open_pass
from game.land.terrain import grid as g
from game.land.terrain.grid import SEA_LEVEL
from game.land.terrain.relief import MESA_TOP
from game.space.axes import Cell
from game.world.blocks import Block

START = np.zeros(3)
START_GROUND = SEA_LEVEL + 8
SUMMIT_GROUND = 122
PEN_DISTANCE = 15  # cells along -z, from the end of the pasture's trail to its middle
SHRINE_RADIUS = 7  # cells of level ground
# The meadow's path, as cells aside, forward and out of the first view's slice. Each leg needs one more move.
MEADOW_PATH = ((0, 0, 0), (4, 8, 0), (4, 8, 7), (13, 16, 7), (22, 16, 13), (22, 16, 36))


class Region(NamedTuple):
    approach: list[Place]  # the corners of its trail, from the start to where its task begins
    shrine: Cell  # where a walker's feet are, in the middle of it
    course: tuple[Cell, ...] = ()


def _climate(sketch: Sketch, place: Place, radius: float, warmth: float, woods: float) -> None:
    sketch.stroke(g.WARMTH, [place], warmth, radius, radius + 45, wobble=0.3 * radius)
    sketch.stroke(g.WOODS, [place], woods, radius, radius + 45, wobble=0.3 * radius)


def _lowland(sketch: Sketch, line: list[Place], radius: float) -> None:
    """No desert, marsh or mountain."""
    sketch.stroke(g.DRYNESS, line, -0.1, radius, radius + 70, wobble=15)
    sketch.stroke(g.RANGE, line, -0.1, radius, radius + 70)


def _shrine_ground(sketch: Sketch, place: Place, y: int, reach: float = 16) -> Cell:
    sketch.stroke(g.GROUND, [place], y + 0.5, SHRINE_RADIUS, reach)
    sketch.stroke(g.CLEARING, [place], 1.0, SHRINE_RADIUS + 9, SHRINE_RADIUS + 13)
    return cell_at(place, y)


def _approach(sketch: Sketch, end: Place) -> list[Place]:
    bends = [end * share + sketch.at(0, 0, sketch.between(-22, 22), stray=14) for share in (0.4, 0.7)]
    corners = [START, end * 0.12, *bends, end]
    open_pass(sketch, corners[2:])
    return corners


def meadow(sketch: Sketch) -> Region:
    """A knoll over a lake, with blossom on one hand, autumn on the other, and the summit beyond."""
    _lowland(sketch, [START, sketch.at(0, 70)], 60)
    _climate(sketch, START, 45, 0.0, -0.3)
    _climate(sketch, sketch.at(-62, 82, stray=10), 22, 1.3, 0.5)
    _climate(sketch, sketch.at(72, 92, stray=10), 20, 0.0, 1.1)
    sketch.stroke(g.BASIN, [sketch.at(0, 40)], -0.2, 80, 130)
    lake = [sketch.at(-36, 50, 8, stray=9), sketch.at(0, 56, stray=6), sketch.at(40, 58, -8, stray=12)]
    sketch.stroke(g.BASIN, lake, [-1.6, -2.4, -1.7], 3, 56, wobble=13)
    hand = sketch.rng.choice((-1, 1))
    headland = [sketch.at(38 * hand, 24, stray=3), sketch.at(24 * hand, 46, stray=4)]
    sketch.stroke(g.BASIN, headland, [0.0, -0.3], 5, 24, wobble=4)
    for side in (-1, 1):
        sketch.stroke(g.GROVE, [sketch.at(55 * side, 104, stray=8)], 1.2, 18, 36)
    for copse in (sketch.at(-19 * hand, 14), sketch.at(21 * hand, 20), sketch.at(30 * hand, 34), headland[1]):
        sketch.stroke(g.GROVE, [copse], 6.0, 6, 11)
    slope = [
        sketch.at(0, -24),
        sketch.at(0, -4),
        sketch.at(0, 10),
        sketch.at(-2 * hand, 26),
        sketch.at(-5 * hand, 40),
    ]
    heights = [START_GROUND - 1, START_GROUND + 1.6, SEA_LEVEL + 3.4, SEA_LEVEL + 0.2, SEA_LEVEL - 4]
    sketch.stroke(g.GROUND, slope, heights, 3, 24, wobble=3)
    sketch.stroke(g.CLEARING, [START, sketch.at(0, 30)], 1.0, 11, 13)
    sketch.stroke(g.SEALED, [START], 1.0, 40, 60)
    return Region([START], cell_at(sketch.at(*MEADOW_PATH[-1]), START_GROUND))


def lay_meadow_path(sketch: Sketch) -> list[Place]:
    """Lay the meadow's path, and return its sharp corners.

    It is nearly level, so that whoever leads along it stays in view.
    """
    corners = [sketch.at(*corner) for corner in MEADOW_PATH]
    sketch.stroke(g.GROUND, corners[2:], [START_GROUND + rise for rise in (-0.5, -1.5, -0.5, 0.5)], 4, 12)
    sketch.stroke(g.GROUND, corners[:3], [START_GROUND + rise for rise in (0.9, -0.5, -0.5)], 1.5, 8)
    sketch.stroke(g.CLEARING, corners, 1.0, 10, 13)
    sketch.stroke(g.TRAIL, corners, 1.0, 0, 5.5)
    sketch.stroke(g.SEALED, corners, 1.0, 14, 24)
    _shrine_ground(sketch, corners[-1], START_GROUND)
    return corners


def level_start(sketch: Sketch) -> None:
    """Drawn over the trails, so that nothing hides the shore."""
    sketch.stroke(g.GROUND, [START, sketch.at(0, 11)], [START_GROUND - 0.2, SEA_LEVEL + 2.6], 5, 13)


def open_first_slide(sketch: Sketch) -> None:
    """Drawn last, so that nothing is in the way of a slide along w from the start."""
    sketch.stroke(g.GROUND, [sketch.at(0, 0, -8), sketch.at(0, 0, 8)], START_GROUND + 0.1, 1.5, 3)
    sketch.stroke(g.CLEARING, [sketch.at(0, 0, -16), sketch.at(0, 0, 16)], 1.0, 12, 13)


def river(sketch: Sketch) -> Region:
    """From a pool, a stream winds through all three directions of the ground, and up to its spring."""
    pool = sketch.at(-125, -5, 135, stray=10)
    bends = ((0, 0, 0), (-42, 0, 0), (-62, 26, 8), (-66, 40, 44), (-98, 30, 62), (-112, 58, 84))
    corners = [pool + sketch.at(*bend, stray=4 if n > 1 else 0) for n, bend in enumerate(bends)]
    line = curve(corners, 7)
    levels = [SEA_LEVEL + 0.5 + max(0, min(n, len(line) - 3) - 7) for n in range(len(line))]
    _lowland(sketch, [pool, line[-1]], 45)
    _climate(sketch, corners[3], 70, 0.1, -1.3)
    sketch.stroke(g.GROUND, line, [level + 5 for level in levels], 16, 60, wobble=10)
    sketch.stroke(g.GROUND, line, [level + 0.9 for level in levels], 7, 20)
    onward = (line[-1] - line[-2]) / distance(line[-1], line[-2])
    shrine = _shrine_ground(sketch, np.rint(line[-1] + 14 * onward), int(levels[-1]) + 1)
    sketch.stroke(g.GROUND, [pool], SEA_LEVEL - 4, 4, 24, wobble=4)
    sketch.stroke(g.GROUND, line, [level - 2.4 for level in levels], 1, 6)
    sketch.stroke(g.WATER, line, levels, 6, 6.01)
    sketch.stroke(g.CHANNEL, line, 1.0, 6, 6.01)
    sketch.stroke(g.CLEARING, line, 1.0, 11, 15)
    sketch.stroke(g.SEALED, line, 1.0, 14, 24)
    course = tuple(cell_at(place, level) for place, level in zip(line, levels, strict=True))
    return Region(_approach(sketch, pool + sketch.at(24, 0)), shrine, course)


def pasture(sketch: Sketch) -> Region:
    """Level grass, 60 cells across in every direction of the ground."""
    middle = sketch.at(-35, -55, -160, stray=10)
    _lowland(sketch, [middle], 50)
    _climate(sketch, middle, 50, 0.0, -0.3)
    sketch.stroke(g.GROUND, [middle], SEA_LEVEL + 6.5, 36, 70, wobble=5)
    sketch.stroke(g.CLEARING, [middle], 1.0, 44, 52)
    sketch.stroke(g.SEALED, [middle], 1.0, 40, 55)
    return Region(
        _approach(sketch, middle + np.array([0, PEN_DISTANCE, 0])),
        cell_at(middle + np.array([17, -3, 0]), SEA_LEVEL + 6),
        (cell_at(middle, SEA_LEVEL + 6),),
    )


def old_forest(sketch: Sketch) -> Region:
    """Pines round a glade, in which the giant tree stands."""
    root, ground = sketch.at(-150, -125, stray=12), SEA_LEVEL + 14
    _lowland(sketch, [root], 65)
    _climate(sketch, root, 90, -1.4, 1.0)
    sketch.stroke(g.BASIN, [root], 0.5, 60, 110)
    sketch.stroke(g.GROUND, [root], ground + 0.5, 34, 80)
    sketch.stroke(g.CLEARING, [root], 1.0, 44, 54)
    sketch.stroke(g.SEALED, [root], 1.0, 30, 45)
    foot = root + np.array([STAIR_RADIUS + 6, 34, 0])  # from where boughs float on both sides of the trunk
    approach = _approach(sketch, foot + np.array([4, 12, -4]))
    climb = grow_giant_tree(sketch, root, ground)
    return Region([*approach, foot], climb[-1], climb)


def _hoodoos(sketch: Sketch, line: list[Place]) -> None:
    """Pillars of rock with caps, beside the ridge. They swell and dwindle as one slides along it."""
    for place in line[1:-2]:
        for _ in range(3):
            spot = place + sketch.at(0, 0, stray=9)
            if not 5.5 < min(distance(spot, each) for each in line) < 8.5:
                continue
            top = MESA_TOP + int(sketch.between(3, 9))
            sketch.blob(Block.RED_ROCK, spot, 3.0, (MESA_TOP - 6, MESA_TOP), (0, 2))
            sketch.blob(Block.OCHRE_ROCK, spot, 1.7, (MESA_TOP, top))
            sketch.blob(Block.PALE_ROCK, spot, 2.8, (top, top + 1), (0, 1.6))


def mesas(sketch: Sketch) -> Region:
    """Three tops that stand apart in the start's slice, and are joined on either side of it."""
    first = sketch.at(172, 100, stray=8)
    bends = ((0, 0, 0), (0, 0, 34), (14, 44, 34), (14, 44, -34), (60, 52, -34), (60, 52, 0))
    corners = [first + sketch.at(*bend) for bend in bends]
    middle = first + sketch.at(28, 26)
    approach = _approach(sketch, first + sketch.at(-42, -36, -14))
    sketch.stroke(g.DRYNESS, [middle], 1.7, 72, 135, wobble=22)
    sketch.stroke(g.RANGE, [middle], 0.45, 75, 120, wobble=22)
    sketch.stroke(g.BUTTE, [middle], -0.7, 55, 80)
    line = curve(corners, 6)
    sketch.stroke(g.BUTTE, line, 0.85, 7, 19)
    for top in (line[0], line[len(line) // 2], line[-1]):
        sketch.stroke(g.BUTTE, [top], 0.85, 11, 22)
    sketch.stroke(g.GROUND, line, MESA_TOP + 0.5, 4, 7)
    sketch.stroke(g.CLEARING, line, 1.0, 10, 14)
    _hoodoos(sketch, line)
    shrine = _shrine_ground(sketch, line[-1], MESA_TOP, reach=9)
    return Region([*approach, first], shrine, tuple(cell_at(place, MESA_TOP) for place in line))


def caves(sketch: Sketch) -> Region:
    """A heathery hill with a mouth in its side."""
    mouth, ground = sketch.at(95, -85, 110, stray=10), SEA_LEVEL + 6
    bends = (
        (0, 0, 0),
        (0, -34, 0),
        (26, -52, 10),
        (30, -58, 52),
        (-8, -76, 62),
        (-30, -60, 30),
        (-34, -100, 8),
    )
    corners = [mouth + sketch.at(*bend, stray=4 if n > 1 else 0) for n, bend in enumerate(bends)]
    hill = mouth + sketch.at(0, -58, 25)
    _lowland(sketch, [hill], 70)
    _climate(sketch, hill, 75, -1.3, -0.9)
    sketch.stroke(g.GROUND, corners[1:], ground + 15, 22, 62, wobble=6)
    sketch.stroke(g.GROUND, [mouth, mouth + sketch.at(0, 14)], ground + 0.5, 7, 15)
    sketch.stroke(g.CLEARING, [mouth], 1.0, 18, 24)
    sketch.stroke(g.SEALED, corners, 1.0, 26, 36)
    approach = _approach(sketch, mouth + sketch.at(0, 30))
    tunnel = dig_cavern(sketch, corners, ground)
    return Region([*approach, mouth], tunnel[-1], tunnel)


def summit(sketch: Sketch) -> Region:
    """The highest ground of all. It is sheer in the start's slice, and has a long shoulder along w."""
    peak = sketch.at(0, 186, stray=9)
    shoulder = peak + sketch.at(0, -10, -150)
    sketch.stroke(g.DRYNESS, [peak, shoulder], -0.2, 75, 125)
    sketch.stroke(g.RANGE, [peak, shoulder], 0.45, 70, 125)
    sketch.stroke(g.RANGE, [peak + sketch.at(-80, 25, stray=14)], 1.9, -30, 80, wobble=8)
    sketch.stroke(g.RANGE, [peak, shoulder], [2.1, 0.8], -60, 125)
    sketch.stroke(g.RIDGE, [peak, shoulder], 0.0, -10, 45)
    sketch.stroke(g.BUTTE, [peak], 0.0, -10, 30)
    sketch.stroke(g.RIVER_A, [peak, shoulder], 1.0, 30, 70)
    sketch.stroke(g.GROUND, [peak], SUMMIT_GROUND + 14, -60, 70)
    shrine = _shrine_ground(sketch, peak, SUMMIT_GROUND, reach=18)
    for n in range(20, 38):  # take off any crag that would hide the peak from the start
        place, sight = np.rint(peak * (n / 40)), START_GROUND + (SUMMIT_GROUND - START_GROUND) * n / 40
        if sketch.ground([place])[0] > sight - 4:
            sketch.stroke(g.GROUND, [place], sight - 5, 3, 9)
    corners = [START, sketch.at(4, 12, -14), sketch.at(10, 40, -75), shoulder + sketch.at(0, -55, -10)]
    open_pass(sketch, corners[2:])
    return Region([*corners, shoulder, peak + sketch.at(0, 0, -SHRINE_RADIUS)], shrine)
