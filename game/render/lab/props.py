"""Drawing the things that are not cut: nets, hands and rope."""

import numpy as np

from game.lab.nets import net
from game.lab.perspective import NET_EYE, in_perspective
from game.lab.rods import Capsules
from game.lab.specimens import normalised
from game.render.lab.drawing import (
    EYE_DISTANCE,
    LIGHT,
    WHITE,
    WIRE_RADIUS,
    LabDrawing,
    facets,
    lerp,
    polygon_edges,
    wires,
)
from game.render.palette import Palette
from game.space.axes import Face, Matrix

CORD, NAIL = np.array([1.0, 0.86, 0.62]), np.array([0.95, 0.33, 0.3])


def net_drawing(dimension: int, opened: float, view: Matrix, palette: Palette) -> LabDrawing:
    """A net. Folded, its cells are glass, since one encloses the rest; they turn opaque as it opens."""
    squares = net(dimension, opened)
    middles = squares.mean(axis=(1, 2), keepdims=True)
    squares = lerp(squares, middles, 0.07 * min(1, 4 * opened))
    colours = np.array(palette.faces)[: 2 * dimension, :3].repeat(squares.shape[1], axis=0)[:, None]
    squares = squares.reshape(-1, 4, dimension)
    if dimension == 4:
        squares = in_perspective(squares, NET_EYE)
    low, high = squares.min(axis=(0, 1)), squares.max(axis=(0, 1))
    squares = squares - (low + high) / 2
    squares /= np.linalg.norm(squares, axis=2).max()
    order = np.argsort(-np.linalg.norm(squares.mean(axis=1) + EYE_DISTANCE * view[2], axis=1))
    squares, colours = squares[order], colours[order]
    normals = normalised(np.cross(squares[:, 1] - squares[:, 0], squares[:, 3] - squares[:, 0]))
    normals *= -np.sign(normals @ view[2])[:, None]
    triangles = squares[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)
    opacity = 1.0 if dimension == 3 else min(1, 0.12 + opened**3)
    edges = wires(
        polygon_edges(squares), lerp(colours, WHITE, 0.55).repeat(4, axis=0), radii=1.2 * WIRE_RADIUS
    )
    if opacity == 1:
        solid = facets(triangles, colours.repeat(2, axis=0), normals=normals.repeat(2, axis=0)[:, None])
        return LabDrawing(view, solids=(solid,), wires=(edges,))
    light = 0.8 + 0.26 * normals @ view.T @ LIGHT
    glass = facets(triangles, (colours * light[:, None, None]).repeat(2, axis=0), opacity)
    return LabDrawing(view, glass=(glass,), wires=(wires(edges.ends, edges.colours[..., :3], 1.1 - opacity),))


def capsules_drawing(cord: Capsules, view: Matrix, palette: Palette, hidden: int = 3) -> LabDrawing:
    """A hand or a rope. What has left our space along `hidden` takes that direction's colour."""
    away = cord.ends[..., hidden, None]
    minus, plus = (np.array(palette.faces[Face.of(hidden, sign)][:3]) for sign in (-1, 1))
    own = np.where(cord.marked[:, None, None], NAIL, CORD)
    colours = lerp(own, np.where(away > 0, plus, minus), np.minimum(3.5 * np.abs(away), 1))
    return LabDrawing(view, tubes=(wires(cord.ends[..., :3], colours, radii=cord.radii),))
