"""A polytope as triangles in the slice: its section, or for a ghost its projection; and its cells' colours.

A triangle is twenty numbers, all in the world: the middle of its side, the two ends of one of that
side's edges, the side's normal, and the normal of the side across that edge.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np

from game.render.palette import Colour, Palette
from game.space.axes import Matrix, Vector
from game.space.cuts import cut_all
from game.space.frames import ANA, Pose
from game.space.polytopes import Indices, Polytope

GOLDEN = 0.618034  # its multiples spread evenly, so cells with near numbers get unlike tints
# The eight directions in the order of `Face`, skewed a little to settle ties evenly.
DIRECTIONS = np.kron(np.eye(4) + 0.02 * np.cos(np.arange(16).reshape(4, 4) ** 2), [[-1], [1]])


Placed: TypeAlias = tuple[Polytope, Vector, Matrix]  # with its centre, and its stretched frame


def sections_of(placed: Sequence[Placed], pose: Pose) -> list[tuple[Matrix, Indices]]:
    """Each polytope's triangles, and the cell that each lies in.

    One cut of them all saves most of the time.
    """
    polytopes = [polytope for polytope, _, _ in placed]
    section = cut_all(polytopes, pose.to_view(np.concatenate([p.vertices @ m.T + at for p, at, m in placed])))
    corners = section.triangles @ pose.frame.T[:3] + pose.eye
    tail, head = section.segments.T
    edges = np.minimum(tail, head) * len(section.points) + np.maximum(tail, head)
    matrices = np.array([matrix for _, _, matrix in placed])
    inverses = (matrices / (matrices * matrices).sum(axis=1, keepdims=True)).mT
    normals = np.concatenate(
        [each.normals @ inverse for each, inverse in zip(polytopes, inverses, strict=True)]
    )
    rows = _with_normals_across(corners, _unit(normals.take(section.cells, axis=0)), edges)
    firsts = [0, *accumulate(len(polytope.cells) for polytope in polytopes)]
    runs = pairwise(section.cells.searchsorted(firsts).tolist())
    return [(rows[a:b], section.cells[a:b] - first) for (a, b), first in zip(runs, firsts, strict=False)]


def projection_of(polytope: Polytope, at: Vector, matrix: Matrix, pose: Pose) -> Matrix:
    """What a polytope would cover if pressed flat into the slice.

    That is bounded by the faces at which a cell that is turned toward ana meets one that is not.
    """
    ana, half_edges, across = pose.frame[:, ANA], polytope.half_edges, _cells_across(polytope)
    normals = _normals(polytope, matrix)
    toward_ana = normals @ ana
    faces_ana = toward_ana > 1e-3
    chosen = np.flatnonzero(faces_ana[half_edges.cell] & ~faces_ana[across])
    near, far = half_edges.cell[chosen], across[chosen]
    ends = polytope.vertices[half_edges.tail[chosen]], polytope.vertices[half_edges.head[chosen]]
    corners = (
        np.hstack([polytope.face_centres[half_edges.face[chosen]], *ends]).reshape(-1, 4) @ matrix.T + at
    )
    corners -= np.outer((corners - pose.eye) @ ana, ana)
    outward = normals[far] * toward_ana[near, None] - normals[near] * toward_ana[far, None]
    return _with_normals_across(corners, _unit(outward), half_edges.edge[chosen])


def _with_normals_across(corners: Matrix, normals: Matrix, edges: Indices) -> Matrix:
    """Add the normal of the side across each edge. An edge's two sides are brought together by sorting."""
    rows, order = np.empty((len(edges), 20)), edges.argsort()
    rows[:, :12], rows[:, 12:16] = corners.reshape(-1, 12), normals
    rows[order, 16:] = normals.take(order.take(np.arange(len(order)) ^ 1, mode="clip"), axis=0)
    return rows


def _normals(polytope: Polytope, matrix: Matrix) -> Matrix:
    """The columns of `matrix` are at right angles, so dividing each by its square inverts it."""
    return _unit(polytope.normals @ (matrix / (matrix * matrix).sum(axis=0)).T)


@lru_cache(64)
def _cells_across(polytope: Polytope) -> Indices:
    """For each half-edge, the other of the two cells that share its face."""
    half_edges = polytope.half_edges
    both = 2 * np.bincount(half_edges.face, half_edges.cell) / np.bincount(half_edges.face)
    return np.rint(both).astype(np.intp)[half_edges.face] - half_edges.cell


@lru_cache(256)
def cell_colours(polytope: Polytope, colour: Colour | None, palette: Palette) -> Matrix:
    """Each cell's linear colour: a tint of `colour`, or else of the direction that it most nearly faces."""
    count = len(polytope.cells)
    hues = np.array(palette.faces)[(polytope.normals @ DIRECTIONS.T).argmax(axis=1), :3]
    tints = (np.arange(count)[:, None] * GOLDEN + 0.3) % 1 - 0.35
    if colour:
        hues = 0.9 * np.array(colour[:3]) + 0.1 * hues
    elif count <= len(DIRECTIONS):
        tints *= 0
    tinted: Matrix = hues + 0.55 * tints * np.where(tints > 0, 1 - hues, hues)
    return tinted**2.2


def _unit(rows: Matrix) -> Matrix:
    return rows / np.sqrt(np.vecdot(rows, rows))[:, None]
