"""Closed triangle meshes to print: sizing them, laying several out, and making one from voxels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix, Vector
from game.space.polytopes import Indices

LAYOUT_PITCH = 1.1  # of the largest mesh's size, from the middle of one to that of the next


class Mesh(NamedTuple):
    points: Matrix
    triangles: Indices  # each anticlockwise from outside

    @property
    def size(self) -> Vector:
        """The sides of its bounding box."""
        return np.ptp(self.points, axis=0)

    def standing(self) -> "Mesh":
        """The mesh centred over the origin, and resting on the plane z = 0."""
        low = self.points.min(axis=0)
        return Mesh(self.points - low - self.size * (0.5, 0.5, 0), self.triangles)

    def scaled_to(self, longest_side: float) -> "Mesh":
        return Mesh(self.standing().points * (longest_side / self.size.max()), self.triangles)


def side_by_side(meshes: Sequence[Mesh]) -> Mesh:
    """One mesh of them all, standing apart in rows that make nearly a square."""
    columns = math.ceil(math.sqrt(len(meshes)))
    pitch = LAYOUT_PITCH * np.max([mesh.size for mesh in meshes], axis=0)
    points, triangles = [], []
    first_point = 0
    for number, mesh in enumerate(meshes):
        row, column = divmod(number, columns)
        points.append(mesh.standing().points + pitch * (column, -row, 0))
        triangles.append(mesh.triangles + first_point)
        first_point += len(mesh.points)
    return Mesh(np.vstack(points), np.vstack(triangles))


def voxel_boundary(filled: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """The grid points and the triangles of the surface of some voxels, none of which is at the array's edge.

    Voxel (i, j, k) has grid point (i, j, k) as its lowest corner. The surface is a manifold unless two
    voxels of one kind, filled or empty, are joined only by an edge or a corner.
    """
    grid = tuple(side + 1 for side in filled.shape)
    squares = []
    for axis in range(3):
        ahead, across, up = np.roll(np.eye(3, dtype=np.intp), -axis, axis=0)
        before = np.argwhere(np.diff(filled, axis=axis))
        rings = before[:, None] + ahead + np.array([0 * up, across, across + up, up])
        numbers = np.ravel_multi_index(tuple(np.moveaxis(rings, 2, 0)), grid)
        squares.append(np.where(filled[tuple(before.T)][:, None], numbers, numbers[:, ::-1]))
    used, renumbered = np.unique(np.vstack(squares), return_inverse=True)
    triangles = renumbered.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    return np.transpose(np.unravel_index(used, grid)), triangles
