"""A small picture of each polytope: its edges, seen along the direction that shows most of its symmetry."""

from functools import reduce

import numpy as np
from PIL import Image, ImageDraw

from game.expedition.regions import Region
from game.render.palette import Colour
from game.space.axes import Matrix
from game.space.polytopes import Polytope
from game.space.regular import regular
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Rect

OVERSAMPLING = 4


def coxeter_plane(polytope: Polytope) -> Matrix:
    """Two columns that span the plane which a regular polytope's four mirrors, taken in turn, turn least."""
    vertices, normals = polytope.vertices, polytope.normals
    cell, neighbour = np.argsort(-(normals @ normals[0]))[:2]
    face = vertices[np.isclose(vertices @ normals[[cell, neighbour]].T, polytope.offsets[0]).all(axis=1)]
    edge = face[np.argsort(np.linalg.norm(face - face[0], axis=1))[:2]]
    flag = np.array([edge[0], edge.mean(axis=0), face.mean(axis=0), normals[cell]])
    mirrors = [np.eye(4) - 2 * np.outer(each, each) / (each @ each) for each in np.linalg.inv(flag).T]
    values, vectors = np.linalg.eig(reduce(np.matmul, mirrors))
    plane = vectors[:, values.real.argmax()]
    return np.column_stack([plane.real, plane.imag])


def _picture(name: str, colour: Colour, side: int) -> Image.Image:
    polytope, large = regular(name), OVERSAMPLING * side
    points = polytope.vertices @ coxeter_plane(polytope)
    points = large * (0.5 + 0.46 * points / np.linalg.norm(points, axis=1).max())
    lines = Image.new("L", (large, large))
    pen = ImageDraw.Draw(lines)
    width = max(1, round(large * 0.09 / len(polytope.edges) ** 0.5))
    for edge in polytope.edges:
        pen.line(points[edge].ravel().tolist(), 255, width)
    picture = Image.new("RGB", (side, side), colour.levels[:3])
    picture.putalpha(lines.reduce(OVERSAMPLING))
    return picture


def draw_emblem(ui: Ui, rect: Rect, region: Region, lit: bool) -> None:
    colour = Colour.of(region.colour) if lit else theme.FAINT
    if region.polytope:
        ui.canvas.sprite(rect, (region.key, lit), lambda side: _picture(region.polytope, colour, side))
    else:
        icons.star(ui.canvas, rect.centre, 0.3 * min(rect.width, rect.height), colour, filled=lit)
