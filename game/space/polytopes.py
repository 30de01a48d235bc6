"""Polytopes as lists of vertices, faces and cells, and their measures."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix, Vector

Indices: TypeAlias = NDArray[np.intp]
IndexLists: TypeAlias = tuple[tuple[int, ...], ...]

CONVEXITY_TOLERANCE = (
    5e-3  # of the radius: how far a convex shape's vertex may stand outside a cell in a rounded file
)


class HalfEdges(NamedTuple):
    """Every side of every face of every cell, in that order. Within a convex cell all faces wind alike."""

    cell: Indices
    face: Indices
    edge: Indices
    tail: Indices
    head: Indices


class Measures(NamedTuple):
    hypervolume: float
    centroid: Vector
    moments: Matrix  # the mean of the outer product of a point's offset from the centroid with itself


@dataclass(frozen=True, eq=False)
class Polytope:
    """A 4D polytope. Its lists are trusted as they stand, so it may be a star or a compound."""

    vertices: Matrix  # one to a row
    faces: IndexLists  # each a loop of vertices
    cells: IndexLists  # each a set of faces

    @cached_property
    def edges(self) -> Indices:
        """The two vertices of each edge."""
        tail, head = self._face_sides
        return np.transpose(np.divmod(np.unique(self._edge_codes(tail, head)), len(self.vertices)))

    @cached_property
    def face_centres(self) -> Matrix:
        return run_means(self.vertices[self._face_sides[0]], _lengths(self.faces))

    @cached_property
    def cell_centres(self) -> Matrix:
        return run_means(self.face_centres[_flattened(self.cells)], _lengths(self.cells))

    @cached_property
    def normals(self) -> Matrix:
        """The normal of each cell's best-fitting hyperplane, pointing away from the mean vertex."""
        cell, _, side = self._cell_sides
        offsets = self.vertices[self._face_sides[0][side]] - self.cell_centres[cell]
        covariance = run_means(offsets[:, :, None] * offsets[:, None, :], np.bincount(cell))
        normals = np.linalg.eigh(covariance).eigenvectors[:, :, 0]
        outward = np.vecdot(normals, self.cell_centres - self.vertices.mean(axis=0))
        return np.where(outward[:, None] < 0, -normals, normals)

    @cached_property
    def offsets(self) -> Vector:
        """Each cell lies where normal · point = offset."""
        return np.vecdot(self.normals, self.cell_centres)

    @cached_property
    def half_edges(self) -> HalfEdges:
        cell, face, side = self._cell_sides
        tail, head = (ends[side] for ends in self._face_sides)
        corners = np.stack([self.face_centres[face], self.vertices[tail], self.vertices[head]], axis=1)
        spans = np.concatenate([self.normals[cell, None], corners - self.cell_centres[cell, None]], axis=1)
        sides = _lengths(self.faces)[_flattened(self.cells)]
        backward = np.repeat(run_means(np.linalg.det(spans), sides) < 0, sides)
        edge = np.searchsorted(self._edge_codes(*self.edges.T), self._edge_codes(tail, head))
        return HalfEdges(cell, face, edge, np.where(backward, head, tail), np.where(backward, tail, head))

    @cached_property
    def convex(self) -> bool:
        """Whether the cells close up round some hypervolume, and no vertex lies outside any of them."""
        sharing = np.bincount(_flattened(self.cells), minlength=len(self.faces))
        euler = len(self.vertices) - len(self.edges) + len(self.faces) - len(self.cells)
        middle = self.vertices.mean(axis=0)
        radius = np.linalg.norm(self.vertices - middle, axis=1).max()
        if (sharing != 2).any() or euler or (self.offsets - self.normals @ middle).min() <= 1e-9 * radius:
            return False
        batches = (slice(first, first + 64) for first in range(0, len(self.cells), 64))
        beyond = ((self.normals[some] @ self.vertices.T).max(axis=1) - self.offsets[some] for some in batches)
        return all(heights.max() <= CONVEXITY_TOLERANCE * radius for heights in beyond)

    @cached_property
    def measures(self) -> Measures:
        """A convex polytope's mass properties, summed over the 5-cells from its middle to each half-edge."""
        half_edges = self.half_edges
        middle = self.vertices.mean(axis=0)
        centres = self.cell_centres[half_edges.cell], self.face_centres[half_edges.face]
        corners = (
            np.stack([*centres, self.vertices[half_edges.tail], self.vertices[half_edges.head]], axis=1)
            - middle
        )
        volumes = np.abs(np.linalg.det(corners)) / 24
        weights = volumes / volumes.sum()
        corner_sums = corners.sum(axis=1)
        centroid = weights @ corner_sums / 5
        # Over a 5-cell, the mean of p pᵀ is (Σ v vᵀ + (Σ v)(Σ v)ᵀ) / 30, summing over its corners v.
        terms = np.concatenate([corners, corner_sums[:, None]], axis=1).reshape(-1, 4)
        moments = (terms.T * np.repeat(weights, 5)) @ terms / 30 - np.outer(centroid, centroid)
        return Measures(float(volumes.sum()), middle + centroid, moments)

    def centred(self, diameter: float) -> "Polytope":
        """A convex polytope with its centroid at the origin, scaled to fit a ball round that point."""
        offsets = self.vertices - self.measures.centroid
        scale = diameter / 2 / np.linalg.norm(offsets, axis=1).max()
        return Polytope(offsets * scale, self.faces, self.cells)

    @cached_property
    def _face_sides(self) -> tuple[Indices, Indices]:
        """The two ends of each side of each face."""
        return _flattened(self.faces), _flattened(tuple((*loop[1:], loop[0]) for loop in self.faces))

    @cached_property
    def _cell_sides(self) -> tuple[Indices, Indices, Indices]:
        """The cell, the face and the place in `_face_sides` of each half-edge."""
        sizes = _lengths(self.faces)
        faces = _flattened(self.cells)
        cells = np.repeat(np.arange(len(self.cells)), _lengths(self.cells))
        counts = sizes[faces]
        side = np.arange(counts.sum()) + np.repeat(sizes.cumsum()[faces] - counts.cumsum(), counts)
        return np.repeat(cells, counts), np.repeat(faces, counts), side

    def _edge_codes(self, tail: Indices, head: Indices) -> Indices:
        return np.minimum(tail, head) * len(self.vertices) + np.maximum(tail, head)


def run_means(rows: Matrix, lengths: Indices) -> Matrix:
    """The mean of each run of rows. No run is empty."""
    return (np.add.reduceat(rows, lengths.cumsum() - lengths).T / lengths).T


def group_sums(groups: Indices, rows: Matrix, count: int) -> Matrix:
    """The sum of the rows in each of `count` groups."""
    return np.array([np.bincount(groups, column, count) for column in rows.T], float).T


def _lengths(lists: IndexLists) -> Indices:
    return np.fromiter(map(len, lists), np.intp)


def _flattened(lists: IndexLists) -> Indices:
    return np.fromiter(chain.from_iterable(lists), np.intp)


def hull(vertices: Matrix) -> Polytope:
    """The convex polytope with exactly these vertices, which must not be rounded."""
    from scipy.spatial import ConvexHull

    planes = ConvexHull(vertices).equations
    planes = planes[np.unique(planes.round(7), axis=0, return_index=True)[1]]
    in_cell = np.unique(np.abs(planes[:, :4] @ vertices.T + planes[:, 4:]) < 1e-9, axis=0)
    shared = in_cell.astype(np.float32) @ in_cell.T.astype(np.float32)
    pairs = np.argwhere(np.triu(shared >= 3, 1))  # two cells with three vertices in common meet in a face
    faces = tuple(_ordered_polygon(vertices, np.flatnonzero(in_cell[a] & in_cell[b])) for a, b in pairs)
    cells = tuple(tuple(np.nonzero(pairs == cell)[0].tolist()) for cell in range(len(in_cell)))
    return Polytope(vertices, faces, cells)


def _ordered_polygon(vertices: Matrix, corners: Indices) -> tuple[int, ...]:
    """The corners of a convex polygon, in order round it."""
    if len(corners) > 3:
        flat = np.linalg.svd(vertices[corners] - vertices[corners].mean(axis=0)).U
        corners = corners[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]
    return tuple(corners.tolist())
