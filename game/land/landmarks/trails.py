"""Trails: lines of dry, gently graded ground, which make sure that every region can be reached on foot."""

from collections.abc import Sequence

from game.land.landmarks.sketch import Place, Sketch, cell_at, curve
from game.land.terrain import grid as g
from game.space.axes import Cell

SPACING = 8.0  # cells between a trail's points
MAX_CLIMB = 4.4  # cells from one point to the next
LOWEST = g.SEA_LEVEL + 1.5


def open_pass(sketch: Sketch, corners: Sequence[Place]) -> None:
    """Lower the mountains along a way, so that a trail there needs no deep cutting."""
    sketch.stroke(g.RANGE, curve(corners, 60), 0.2, 4, 55)


def lay_trail(sketch: Sketch, corners: Sequence[Place]) -> tuple[Cell, ...]:
    """Returns the cells over it in which a walker's feet are, every few steps."""
    line = curve(corners, SPACING)
    natural = [max(height, LOWEST) for height in sketch.ground(line)]
    last = len(line) - 1
    heights = []
    for n in range(len(line)):
        cut = min(height + MAX_CLIMB * abs(n - m) for m, height in enumerate(natural))
        heights.append(max(cut, natural[0] - MAX_CLIMB * n, natural[last] - MAX_CLIMB * (last - n)))
    sketch.stroke(g.GROUND, line, heights, 2.5, 10)
    sketch.stroke(g.TRAIL, line[2:], 1.0, 0, 8)
    sketch.stroke(g.CLEARING, line, 1.0, 9, 12)
    return tuple(cell_at(place, height) for place, height in zip(line, heights, strict=True))
