"""Polytopes made by carrying a polyhedron or a polygon along a line or round a circle."""

from itertools import product
from typing import NamedTuple

import numpy as np

from game.space.axes import Matrix
from game.space.polytopes import IndexLists, Polytope


class Polyhedron(NamedTuple):
    vertices: Matrix
    faces: IndexLists


def polygon(sides: int, radius: float) -> Matrix:
    """The corners of a regular polygon that stands on a side."""
    angles = np.pi * (2 * np.arange(sides) + 1) / sides
    return radius * np.column_stack([np.sin(angles), -np.cos(angles)])


def circle(sides: int, radius: float) -> Matrix:
    """The polygon with that circle's area."""
    return polygon(sides, radius * np.sqrt(2 * np.pi / sides / np.sin(2 * np.pi / sides)))


def revolve(profile: Matrix, path: Matrix, closed: bool = False) -> Polyhedron:
    """A line of (radius, z) pairs swung round the z axis. Unless it is closed, a polygon caps each end."""
    count, rows = len(path), len(profile)
    vertices = np.array([(*(radius * point), z) for radius, z in profile for point in path])
    caps = () if closed else (tuple(range(count)), tuple(range(len(vertices) - count, len(vertices))))
    return Polyhedron(vertices, _grid_quads(rows, count)[: (rows - 1 + closed) * count] + caps)


def uv_sphere(sides: int, radius: float) -> Polyhedron:
    """A polyhedron with very nearly that ball's volume."""
    meridian = circle(sides, radius)[: sides // 2]
    return revolve(meridian, circle(sides, 1))


def prism(base: Polyhedron, height: float = 1) -> Polytope:
    """The base extruded along w. The cells are one for each of its faces, and then the two ends."""
    ends = [np.insert(base.vertices, 3, w, axis=1) for w in (-height / 2, height / 2)]
    faces, cells = _extruded(base, 2, 1)
    count = len(base.faces)
    return Polytope(np.vstack(ends), faces, (*cells, tuple(range(count)), tuple(range(count, 2 * count))))


def ring(base: Polyhedron, path: Matrix) -> Polytope:
    """The base carried round the origin in xy, with its x as the distance. Its y and z become z and w."""
    distances, rest = base.vertices[:, :1], base.vertices[:, 1:]
    vertices = np.vstack([np.hstack([distances * point, rest]) for point in path])
    return Polytope(vertices, *_extruded(base, len(path), len(path)))


def duoprism(first: Matrix, second: Matrix) -> Polytope:
    """Every point of one polygon in xy, with every point of another in zw."""
    p, q = len(first), len(second)
    grid = np.arange(p * q).reshape(p, q)  # the numbers of the vertices, and of the squares
    faces = (*_grid_quads(p, q), *map(tuple, grid.tolist()), *map(tuple, grid.T.tolist()))
    cells = [(*grid[a].tolist(), p * q + a, p * q + (a + 1) % p) for a in range(p)]
    cells += [(*grid[:, b].tolist(), p * q + p + b, p * q + p + (b + 1) % q) for b in range(q)]
    return Polytope(np.array([(*a, *b) for a, b in product(first, second)]), faces, tuple(cells))


def _grid_quads(rows: int, columns: int) -> IndexLists:
    """The squares of a grid that wraps both ways."""
    steps = (0, 0), (0, 1), (1, 1), (1, 0)
    return tuple(
        tuple((row + down) % rows * columns + (column + across) % columns for down, across in steps)
        for row, column in product(range(rows), range(columns))
    )


def _extruded(base: Polyhedron, layers: int, gaps: int) -> tuple[IndexLists, IndexLists]:
    """The faces of each copy of the base, then the squares between copies; and the prisms that they bound."""
    size, count = len(base.vertices), len(base.faces)
    edges: dict[frozenset[int], int] = {}
    borders = [
        [edges.setdefault(frozenset((loop[n - 1], loop[n])), len(edges)) for n in range(len(loop))]
        for loop in base.faces
    ]
    faces = [
        tuple(vertex + layer * size for vertex in loop) for layer in range(layers) for loop in base.faces
    ]
    cells = []
    for here in range(gaps):
        there = (here + 1) % layers
        first = len(faces)
        faces += [(a + here * size, b + here * size, b + there * size, a + there * size) for a, b in edges]
        cells += [
            (here * count + face, there * count + face, *(first + edge for edge in border))
            for face, border in enumerate(borders)
        ]
    return tuple(faces), tuple(cells)
