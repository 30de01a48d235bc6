"""The giant tree, whose stair of boughs winds round its trunk through w."""

import math

import numpy as np

from game.land.landmarks.sketch import Place, Sketch, cell_at
from game.space.axes import Cell
from game.world.blocks import Block

CLIMB = 54  # cells from the ground to the platform in the crown
STAIR_RADIUS = 10.0
STAIR_WIDTH = 3.2  # from the middle of a tread to its edge
COS, SIN = 84 / 85, 13 / 85  # of the turn from one tread to the next: two treads climb a cell
LIMB_EVERY = 9  # treads


def _turns(count: int) -> list[Place]:
    """Unit directions that go round in the plane of x and w."""
    x, w = 1.0, 0.0
    directions = []
    for _ in range(count):
        directions.append(np.array([x, 0.0, w]))
        x, w = x * COS - w * SIN, x * SIN + w * COS
    return directions


def _foliage(sketch: Sketch, place: Place, y: float, radius: float) -> None:
    sketch.blob(Block.LEAVES, place, radius, (y, y + 1), (0.2 * radius, 0.5 * radius), ragged=0.25)


def _limb(sketch: Sketch, start: Place, y: float, reach: Place, rise: float, foliage: float) -> None:
    _foliage(sketch, start + reach, y + rise + 1, foliage)
    for n in range(17):
        out = n / 16
        level = y + rise * out * out
        sketch.blob(Block.WOOD, start + reach * out, 3.0 - 1.3 * out, (level - 1, level), (2.5 - out, 0))


def grow_giant_tree(sketch: Sketch, root: Place, ground: int) -> tuple[Cell, ...]:
    """Returns the way up: the cells in which a climber's feet are, from the ground to the platform."""
    turns = _turns(2 * CLIMB)
    top = ground + CLIMB
    across = np.array([0.0, 1.0, 0.0])
    for n in range(30, len(turns), LIMB_EVERY):
        reach = turns[n] * sketch.between(17, 24) + across * sketch.between(-14, 14)
        _limb(sketch, root + turns[n] * 4, ground + n // 2 - 2, reach, 4, sketch.between(8, 11))
    for x, z, w in np.ndindex(3, 3, 3):  # the crown, under the platform: toward a cube's faces and edges
        direction = np.array([x, z, w]) - 1.0
        if (axes := np.count_nonzero(direction)) in (1, 2):
            reach = direction * (sketch.between(19, 31) / math.sqrt(axes))
            _limb(
                sketch,
                root,
                top - sketch.between(17, 24),
                reach,
                sketch.between(3, 8),
                sketch.between(10, 14),
            )
            for out, height in ((7, 6), (10, 3), (13, 1)):  # and a buttress under each
                place = root + direction * (out / math.sqrt(axes))
                if x < 2:  # the stair begins toward +x
                    sketch.blob(Block.WOOD, place, 2.4, (ground - 2, ground), (0, height))
    _foliage(sketch, root, top + 8, 15)
    for n in range(0, CLIMB, 3):
        girth = 6.4 + 26 / (n + 9) - 0.02 * n
        sketch.blob(Block.WOOD, root + turns[2 * n] * 1.5, girth, (ground + n - 2, ground + n + 2))
    treads = [(root + turn * STAIR_RADIUS, ground + 1 + n // 2) for n, turn in enumerate(turns)]
    for place, y in [*treads, (root, top)]:
        sketch.blob(Block.AIR, place, STAIR_WIDTH if y < top else 9, (y, y + 4))
    for place, y in treads:
        sketch.blob(Block.BIRCH_WOOD, place, STAIR_WIDTH, (y - 1, y), (1.8, 0))
    sketch.blob(Block.WOOD, root, 7.5, (top - 1, top))
    sketch.blob(Block.WOOD, root + np.array([5, -5, 5]), 1.8, (top, top + 9))  # holds up the highest leaves
    return tuple(cell_at(place, y) for place, y in [*treads, (root, top)])
