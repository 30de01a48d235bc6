"""A section as a closed surface of triangles, fit to print."""

from typing import NamedTuple

import numpy as np

from game.space.axes import Matrix
from game.space.cuts import CrossSection
from game.space.polytopes import Indices

WELD_TOLERANCE = 2e-6  # of the size: nearer points than this could fall together in an STL's 32-bit numbers


class Surface(NamedTuple):
    points: Matrix
    triangles: Indices  # each anticlockwise from outside
    cells: Indices  # the one that each triangle is cut from


def surface(section: CrossSection) -> Surface:
    """A watertight triangle mesh of the section. A flat section has no triangles."""
    points = list(section.points)
    triangles, cells = [], []
    for cell, loop in _welded(section).polygons():
        ears = _clip_ears(section.points[loop])
        if ears is None:  # it crosses itself, so a fan is the best that can be done
            points.append(section.points[loop].mean(axis=0))
            ears = [(len(loop), n, (n + 1) % len(loop)) for n in range(len(loop))]
            loop = [*loop, len(points) - 1]
        triangles += [[loop[corner] for corner in ear] for ear in ears]
        cells += [cell] * len(ears)
    if len(set(cells)) < 3:
        triangles, cells = [], []
    used, renumbered = np.unique(np.array(triangles, np.intp), return_inverse=True)
    return Surface(np.reshape(points, (-1, 3))[used], renumbered.reshape(-1, 3), np.array(cells, np.intp))


def _welded(section: CrossSection) -> CrossSection:
    """The section with clusters of points merged. A cut that passes very near a vertex leaves one."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    if not (count := len(section.points)):
        return section
    near = KDTree(section.points).query_pairs(
        WELD_TOLERANCE * np.abs(section.points).max(), output_type="ndarray"
    )
    graph = coo_array((np.ones(len(near)), (near[:, 0], near[:, 1])), shape=(count, count))
    clusters = connected_components(graph, directed=False)[1]
    segments = np.unique(clusters, return_index=True)[1][clusters][section.segments]
    # What runs both ways within one side has no area between. So has a segment of no length.
    rows = list(zip(section.cells.tolist(), *segments.T.tolist(), strict=True))
    present = set(rows)
    kept = np.array([(cell, head, tail) not in present for cell, tail, head in rows], bool)
    return CrossSection(section.points, segments[kept], section.cells[kept])


def _clip_ears(corners: Matrix) -> list[tuple[int, int, int]] | None:
    """Triangles that fill a polygon, found by cutting off corners that hold no other."""
    if len(corners) == 3:
        return [(0, 1, 2)]
    offsets = corners - corners.mean(axis=0)
    x, y = np.linalg.svd(offsets, full_matrices=False).Vh[:2] @ offsets.T
    flat = x + 1j * y
    area = (flat.conj() * np.roll(flat, -1)).imag.sum()
    points: list[complex] = (flat if area > 0 else flat.conj()).tolist()
    epsilon = 1e-9 * abs(area)

    def cross(a: int, b: int, c: int) -> float:
        return ((points[b] - points[a]).conjugate() * (points[c] - points[a])).imag

    rest = list(range(len(points)))
    ears = []
    failures = 0
    while len(rest) > 2:
        a, b, c, *others = rest
        inside = (min(cross(a, b, p), cross(b, c, p), cross(c, a, p)) > -epsilon for p in others)
        if cross(a, b, c) > epsilon and not any(inside):
            ears.append((a, b, c))
            rest = [c, *others, a]
            failures = 0
        elif (failures := failures + 1) > len(rest):
            return None
        else:
            rest = [b, c, *others, a]
    return ears
