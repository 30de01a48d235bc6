"""A cube or a tesseract that unfolds to its net."""

import math
from itertools import product

import numpy as np

from game.space.axes import Axis, Face, Matrix, Plane
from game.space.turns import compose_rotations


def net(dimension: int, opened: float) -> Matrix:
    """For each cell in the order of `Face`, the corners of its squares, from shut at 0 to flat at 1.

    The cell at the far end of the hidden axis keeps still, and the others swing out on hinges round it.
    The one opposite it is a lid, which rides on the −y cell.
    """
    hidden = dimension - 1
    cells = []
    for face in list(Face)[: 2 * dimension]:
        squares = _squares(face, dimension)
        if face is Face.of(hidden, -1):
            squares = _hinged(_hinged(squares, Face.MINUS_Y, -0.5, opened), Face.MINUS_Y, 0.5, opened)
        elif face.axis != hidden:
            squares = _hinged(squares, face, 0.5, opened)
        cells.append(squares)
    return np.array(cells)


def _squares(cell: Face, dimension: int) -> Matrix:
    corners = np.array(list(product((-0.5, 0.5), repeat=dimension)))
    own = corners[corners[:, cell.axis] == cell.sign / 2]
    if dimension == 3:
        return own[None, [0, 1, 3, 2]]
    walls = (wall for wall in Face if wall.axis != cell.axis)
    return np.array([own[own[:, wall.axis] == wall.sign / 2][[0, 1, 3, 2]] for wall in walls])


def _hinged(points: Matrix, side: Face, depth: float, opened: float) -> Matrix:
    """The points swung about the hinge where that side is at this depth along the hidden axis."""
    dimension = points.shape[-1]
    hinge = side.normal[:dimension] / 2 + depth * np.eye(dimension)[-1]
    turn = compose_rotations(
        {Plane((side.axis, Axis(dimension - 1))): side.sign * opened * math.pi / 2}, dimension
    )
    return (points - hinge) @ turn.T + hinge
