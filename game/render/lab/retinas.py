"""Drawing a retina that is a line, a sheet of lines, or a solid of sheets."""

import math

import numpy as np

from game.lab.retinas import SHAPE, runs, tesseract_edges
from game.render.lab.drawing import GOLD, WHITE, WIRE_RADIUS, LabDrawing, facets, polygon_edges, wires
from game.render.palette import Palette
from game.space.axes import Plane
from game.space.regular import CUBE_EDGES
from game.space.rotations import ease
from game.space.turns import compose_rotations

HALF_SIZE = 0.66
BALL_COLOURS = np.array([GOLD, WHITE, (1.0, 0.42, 0.45)])
LAYER_OPACITY, MIDDLE_OPACITY = 0.2, 0.85
SQUARE = np.array([(-1.0, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])


def retina_drawing(height: float, depth: float, palette: Palette) -> LabDrawing:
    """`height` and `depth` are the shares of its rows and of its layers that show, out from the middle."""
    lefts, rights, things = runs()
    row_height = 1 / SHAPE[1]
    height = max(height, 1.5 * row_height)
    shown = np.flatnonzero((np.abs(lefts[:, 1]) <= height) & (np.abs(lefts[:, 2]) <= depth))[::-1]
    lefts, rights = lefts[shown], rights[shown]
    up = np.array([0, row_height * (0.86 + 0.14 * min(4 * depth, 1)), 0])
    triangles = np.stack([lefts - up, rights - up, rights + up, lefts - up, rights + up, lefts + up], axis=1)
    colours = np.vstack([np.array(palette.faces)[:, :3], BALL_COLOURS])[things[shown]]
    opacities = np.where(lefts[:, 2] == 0, 1 - (1 - MIDDLE_OPACITY) * depth, LAYER_OPACITY)
    glass = facets(
        HALF_SIZE * triangles.reshape(-1, 3, 3),
        colours.repeat(2, axis=0)[:, None],
        opacities.repeat(2)[:, None],
    )
    # The gold frame is round the picture of the eye with one dimension fewer.
    old = SQUARE * (1, 1 if depth else 1.5 * row_height, 1)
    lines = (
        wires(HALF_SIZE * CUBE_EDGES * (1, height, depth), WHITE, 0.35),
        wires(HALF_SIZE * tesseract_edges(), WHITE, 0.8 * ease(3 * depth - 1.2)),
        wires(HALF_SIZE * polygon_edges(old), GOLD, radii=1.6 * WIRE_RADIUS),
    )
    turn = ease(2 * depth)
    view = compose_rotations({Plane.YZ: math.radians(-14) * turn, Plane.XZ: math.radians(-38) * turn}, 3)
    return LabDrawing(view, 0.75 + 0.3 * turn, glass=(glass,), wires=lines)
