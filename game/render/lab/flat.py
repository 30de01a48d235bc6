"""Collecting the strokes of a flat picture, as the canvas takes them, into a drawing."""

import numpy as np

from game.render.lab.drawing import FACE_ON, Facets, LabDrawing, Wires, facets, polygon_edges, wires
from game.render.palette import Colour
from game.space.axes import Matrix

Point = tuple[float, float]
LAYER_DEPTH = 1e-6  # by which each line lies in front of the one before, so that they are drawn in order


class FlatSketch:
    """A square with sides of that many units, measured from the top left. Lines lie over boxes."""

    def __init__(self, side: float) -> None:
        self._half_side = side / 2
        self._boxes: list[Facets] = []
        self._lines: list[Wires] = []

    def box(
        self, rect: tuple[float, float, float, float], colour: Colour, radius: float = 0, stroke: float = 0
    ) -> None:
        """A filled rectangle, or with `stroke` only its rim. Its corners are sharp, whatever the radius."""
        x, y, width, height = rect
        corners = self._placed(
            np.array([(0, 0), (width, 0), (width, height), (0, height)]) + np.array([x, y])
        )
        if stroke:
            self._add_lines(polygon_edges(corners), colour, stroke)
        else:
            self._boxes.append(facets(corners[[[0, 1, 2], [0, 2, 3]]], colour[:3], colour.alpha))

    def line(self, a: Point, b: Point, colour: Colour, width: float = 2) -> None:
        self._add_lines(self._placed(np.array([[a, b]])), colour, width)

    def circle(self, centre: Point, radius: float, colour: Colour) -> None:
        self.line(centre, centre, colour, 2 * radius)

    def drawing(self) -> LabDrawing:
        return LabDrawing(FACE_ON, glass=tuple(self._boxes), wires=tuple(self._lines))

    def _placed(self, points: Matrix) -> Matrix:
        return np.insert((points / self._half_side - 1) * (1, -1), 2, 0, axis=-1)

    def _add_lines(self, ends: Matrix, colour: Colour, width: float) -> None:
        ends = ends - (0, 0, LAYER_DEPTH * len(self._lines))
        self._lines.append(wires(ends, colour[:3], colour.alpha, width / 2 / self._half_side))
