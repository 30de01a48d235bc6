"""The everyday names of sections, each with its article."""

from collections import Counter

import numpy as np

from game.space.axes import Matrix
from game.space.cuts import CrossSection

POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon", 8: "octagon", 10: "decagon"}
PRISMS = {3: "triangular", 4: "four-sided", 5: "pentagonal", 6: "hexagonal", 8: "octagonal", 10: "decagonal"}
# By the number of corners, and how many sides there are of each size.
PLATONIC: dict[tuple[object, ...], str] = {
    (4, (3, 4)): "tetrahedron",
    (6, (3, 8)): "octahedron",
    (20, (5, 12)): "dodecahedron",
    (12, (3, 20)): "icosahedron",
}
SOLIDS: dict[tuple[object, ...], str] = {
    **PLATONIC,
    (5, (3, 4), (4, 1)): "pyramid",
    (5, (3, 6)): "double pyramid",
    (12, (3, 4), (6, 4)): "truncated tetrahedron",
    (12, (3, 8), (4, 6)): "cuboctahedron",
    (14, (4, 12)): "rhombic dodecahedron",
    (24, (4, 6), (6, 8)): "truncated octahedron",
    (24, (3, 8), (8, 6)): "truncated cube",
    (30, (3, 20), (5, 12)): "icosidodecahedron",
}
ALIKE = 1e-4


def solid_name(section: CrossSection) -> str:
    sizes = np.bincount(section.cells)
    tally = Counter(sizes[sizes > 0].tolist())
    corners, sides = len(section.points), tally.total()
    if sides < 4:
        return graze_name(corners)
    key = (corners, *sorted(tally.items()))
    even = _alike(np.subtract(*section.points[section.segments.T]))
    round_ = _alike(section.points - section.points.mean(axis=0))  # its corners lie on one sphere
    if key == (8, (4, 6)) and round_ and _symmetric(section.points):
        return "a cube" if even else "a box"
    if key in SOLIDS and (corners <= 6 or round_ or even):  # a name would mislead for a lopsided one
        return _a(f"{'regular ' * (even and key in PLATONIC)}{SOLIDS[key]}")
    around = sides - 2
    banded = around in PRISMS and tally == Counter([4] * around + [around] * 2)
    if banded and _parallel_edges(section) >= around:
        return _a(f"{PRISMS[around]} prism")
    return f"a solid with {sides} sides"


def polygon_name(outline: Matrix) -> str:
    """`outline` holds the two ends of each side."""
    count, corners = len(outline), outline[:, 0]
    even, round_ = _alike(outline[:, 1] - corners), _alike(corners - corners.mean(axis=0))
    if count == 4 and round_ and _symmetric(corners):
        return "a square" if even else "a rectangle"
    if count not in POLYGONS:
        return f"a polygon with {count} sides"
    return _a(f"{'regular ' * (even and round_)}{POLYGONS[count]}")


def graze_name(corners: int) -> str:
    """Of a cut that misses the shape, or only touches it."""
    return ("nothing", "a point", "a line", f"a flat {POLYGONS.get(corners, 'polygon')}")[min(corners, 3)]


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _alike(vectors: Matrix) -> bool:
    lengths = np.linalg.norm(vectors, axis=1)
    return bool(np.ptp(lengths) <= ALIKE * lengths.max())


def _symmetric(points: Matrix) -> bool:
    """Whether each point has another straight across the middle."""
    offsets = points - points.mean(axis=0)
    return bool(np.abs(offsets[:, None] + offsets).max(axis=2).min(axis=1).max() <= ALIKE * offsets.max())


def _parallel_edges(section: CrossSection) -> int:
    """The most edges that run one way and are equally long."""
    along = np.subtract(*section.points[section.segments.T])
    return int((np.abs(along[:, None] - along).max(axis=2) <= ALIKE * along.max()).sum(axis=1).max())
