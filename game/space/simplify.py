"""Convex sections as the eye takes them in, with slivers merged.

A cut that nearly passes through a vertex, an edge or a face of a polytope splits it into a cluster of
corners, a hairline side, or two sides that lie almost in one plane. None of these can be seen.
"""

from typing import NamedTuple

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.cuts import CrossSection
from game.space.polytopes import Indices, group_sums

# Details under this fraction of the section's diameter are merged, as are bends under this many radians.
# A section that is itself so thin, or made of nothing but small details, is tried at the next tolerance.
TOLERANCES = (0.015, 1e-3, 1e-5)


class Solid(NamedTuple):
    corners: Matrix
    incidence: Indices  # rows of a corner and a side that it lies on

    def edge_vectors(self) -> Matrix:
        """Each edge, in both directions. Two corners are joined if they share two sides."""
        on_side = np.zeros(self.incidence.max(axis=0) + 1, int)
        on_side[tuple(self.incidence.T)] = 1
        joined = on_side @ on_side.T >= 2
        np.fill_diagonal(joined, False)
        tail, head = joined.nonzero()
        return self.corners[head] - self.corners[tail]


def simplified_solid(section: CrossSection) -> Solid:
    """The corners and sides of a convex section, less those that are too slight to see."""
    points, (tail, head) = section.points, section.segments.T
    side = np.unique(section.cells, return_inverse=True)[1]
    normals, widths = _normals_and_widths(section, side)
    diameter = _diameter(points)
    lengths = np.linalg.norm(points[head] - points[tail], axis=1)
    # Each edge is two segments, one in each of the sides that meet there.
    by_edge = np.argsort(np.minimum(tail, head) * len(points) + np.maximum(tail, head))
    neighbours = side[by_edge[: len(by_edge) // 2 * 2]].reshape(-1, 2)
    bends = np.linalg.norm(np.subtract(*normals[neighbours.T]), axis=1)
    for tolerance in TOLERANCES:
        cluster = _components(len(points), section.segments[lengths < tolerance * diameter])
        plane = _components(len(normals), neighbours[bends < 2 * tolerance])
        # A side that is half this wide and has no short edge is a flat triangle, and lies along an edge.
        visible = np.bincount(plane, widths > tolerance * diameter / 4)[plane[side]] > 0
        solid = _solid(points, cluster, cluster[tail[visible]], plane[side[visible]])
        if _is_polyhedron(solid):
            return solid
    return _solid(points, np.arange(len(points)), tail, side)


def visible_side_count(section: CrossSection) -> int:
    """How many sides of any section, convex or not, are more than slivers."""
    _, widths = _normals_and_widths(section, np.unique(section.cells, return_inverse=True)[1])
    return int((widths > TOLERANCES[0] * _diameter(section.points) / 2).sum())


def simplified_polygon(corners: Matrix) -> Matrix:
    """The corners of a convex polygon in order round it, less those that barely change its outline."""
    x, y = (corners - corners.mean(axis=0)).T
    loop = corners[np.argsort(np.arctan2(y, x))]
    thinnest = min(TOLERANCES[0] * _diameter(corners), np.linalg.svd([x, y], compute_uv=False)[1] / 4)
    while len(loop) > 3:
        (ax, ay), (bx, by) = (np.roll(loop, 1, axis=0) - loop).T, (np.roll(loop, -1, axis=0) - loop).T
        heights = np.abs(ax * by - ay * bx) / np.hypot(ax - bx, ay - by)  # above the neighbours' chord
        if heights.min() >= thinnest:
            break
        loop = np.delete(loop, heights.argmin(), axis=0)
    return loop


def _diameter(points: Matrix) -> float:
    return 2 * float(np.linalg.norm(points - points.mean(axis=0), axis=1).max())


def _normals_and_widths(section: CrossSection, side: Indices) -> tuple[Matrix, Vector]:
    """Each side's unit normal, and its area over half its perimeter, which is a thin strip's width."""
    middle, start, end = section.triangles.transpose(1, 0, 2)
    doubled_areas = np.cross(start - middle, end - middle)
    normals = group_sums(side, doubled_areas, side.max() + 1)
    perimeters = np.bincount(side, np.linalg.norm(end - start, axis=1))
    widths = np.bincount(side, np.linalg.norm(doubled_areas, axis=1)) / np.maximum(perimeters, 1e-300)
    return normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300), widths


def _components(count: int, pairs: Indices) -> Indices:
    """For each of `count` nodes, the number of its connected component."""
    if not len(pairs):
        return np.arange(count)
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(count, count))
    return connected_components(graph, directed=False)[1].astype(np.intp)


def _solid(points: Matrix, cluster: Indices, corner: Indices, side: Indices) -> Solid:
    """The solid in which each `corner`, a cluster of points, lies on its `side`."""
    stride = side.max(initial=0) + 1
    corner, side = np.divmod(np.unique(corner * stride + side), stride)
    while True:  # a corner has three sides or more, and a side three corners or more
        kept = (np.bincount(corner)[corner] >= 3) & (np.bincount(side)[side] >= 3)
        if kept.all():
            break
        corner, side = corner[kept], side[kept]
    centres = group_sums(cluster, points, cluster.max() + 1) / np.bincount(cluster)[:, None]
    used, corner = np.unique(corner, return_inverse=True)
    return Solid(centres[used], np.column_stack([corner, np.unique(side, return_inverse=True)[1]]))


def _is_polyhedron(solid: Solid) -> bool:
    """Whether Euler's formula holds. A side has as many edges as corners, and an edge has two sides."""
    sides = solid.incidence[:, 1].max(initial=-1) + 1
    return bool(sides >= 4 and len(solid.corners) - len(solid.incidence) / 2 + sides == 2)
