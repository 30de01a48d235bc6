"""The tables of vertices and cells that all parts share. Each polytope is in them once."""

from typing import NamedTuple

import numpy as np

from game.jit import Array
from game.physics.records import CELL
from game.space.polytopes import Polytope


class Hulls(NamedTuple):
    vertices: Array
    cells: Array
    pairs: Array  # for each cell: the two vertices of each edge, then each neighbouring cell


NO_HULLS = Hulls(np.zeros((0, 4)), np.zeros(0, CELL), np.zeros((0, 2), np.int64))


def with_polytope(hulls: Hulls, polytope: Polytope) -> Hulls:
    half_edges, count = polytope.half_edges, len(polytope.cells)
    edge_cell, edge = np.divmod(
        np.unique(half_edges.cell * len(polytope.edges) + half_edges.edge), len(polytope.edges)
    )
    # Each face of a convex polytope joins two cells.
    joined = (np.unique(half_edges.face * count + half_edges.cell) % count).reshape(-1, 2)
    cell, neighbour = np.vstack([joined, joined[:, ::-1]]).T
    edges = polytope.edges[edge] + len(hulls.vertices)
    neighbours = np.column_stack([neighbour, neighbour]) + len(hulls.cells)
    pairs = np.vstack([edges, neighbours])[np.argsort(np.concatenate([edge_cell, cell]), kind="stable")]

    cells = np.zeros(count, CELL)
    cells["normal"], cells["offset"] = polytope.normals, polytope.offsets
    cells["end"] = len(hulls.pairs) + (np.bincount(edge_cell) + np.bincount(cell)).cumsum()
    cells["first_neighbour"] = cells["end"] - np.bincount(cell)
    cells["first_edge"] = cells["first_neighbour"] - np.bincount(edge_cell)
    return Hulls(
        np.vstack([hulls.vertices, polytope.vertices]),
        np.concatenate([hulls.cells, cells], dtype=CELL),
        np.vstack([hulls.pairs, pairs]),
    )
