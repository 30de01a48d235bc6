"""The everyday names of sections as they look, each with its article."""

from collections import Counter

import numpy as np

from game.space.axes import Matrix
from game.space.cuts import CrossSection
from game.space.simplify import simplified_polygon, simplified_solid, visible_side_count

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
LENGTH_TOLERANCE = 0.015  # lengths that differ by a smaller fraction look equal


def solid_name(section: CrossSection) -> str:
    """The name of a convex section."""
    if len(np.unique(section.cells)) < 4:
        return graze_name(len(section.points))
    solid = simplified_solid(section)
    points = solid.corners
    tally = Counter(np.bincount(solid.incidence[:, 1]).tolist())
    sides = tally.total()
    key = (len(points), *sorted(tally.items()))
    around = sides - 2
    banded = around in PRISMS and tally == Counter([4] * around + [around] * 2)
    if key in SOLIDS or banded:
        edges = solid.edge_vectors()
        equilateral = _equal_lengths(edges)
        on_sphere = _equal_lengths(points - points.mean(axis=0))
        if key == (8, (4, 6)) and on_sphere and _centrally_symmetric(points):
            return "a cube" if equilateral else "a box"
        # A name would mislead for a lopsided solid with many corners.
        if key in SOLIDS and (len(points) <= 6 or on_sphere or equilateral):
            return _with_article(f"regular {SOLIDS[key]}" if equilateral and key in PLATONIC else SOLIDS[key])
        if banded and _parallel_edges(edges) >= around:
            return _with_article(f"{PRISMS[around]} prism")
    return f"a solid with {sides} sides"


def non_convex_name(section: CrossSection) -> str:
    visible = visible_side_count(section)
    return f"a solid with {visible if visible >= 4 else len(np.unique(section.cells))} sides"


def polygon_name(outline: Matrix) -> str:
    """The name of a convex polygon, given the two ends of each side."""
    corners = simplified_polygon(outline[:, 0])
    count = len(corners)
    equilateral = _equal_lengths(corners - np.roll(corners, 1, axis=0))
    on_circle = _equal_lengths(corners - corners.mean(axis=0))
    if count == 4 and on_circle and _centrally_symmetric(corners):
        return "a square" if equilateral else "a rectangle"
    if count not in POLYGONS:
        return f"a polygon with {count} sides"
    return _with_article(f"regular {POLYGONS[count]}" if equilateral and on_circle else POLYGONS[count])


def graze_name(corners: int) -> str:
    """The name of a cut that misses the shape, or only touches it."""
    return ("nothing", "a point", "a line", f"a flat {POLYGONS.get(corners, 'polygon')}")[min(corners, 3)]


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _equal_lengths(vectors: Matrix) -> bool:
    lengths = np.linalg.norm(vectors, axis=1)
    return bool(np.ptp(lengths) <= LENGTH_TOLERANCE * lengths.max())


def _centrally_symmetric(points: Matrix) -> bool:
    """Whether each point has another straight across the middle."""
    offsets = points - points.mean(axis=0)
    mismatch = np.abs(offsets[:, None] + offsets).max(axis=2).min(axis=1).max()
    return bool(mismatch <= LENGTH_TOLERANCE * offsets.max())


def _parallel_edges(edges: Matrix) -> int:
    """The largest number of these vectors that point the same way and are equally long."""
    differences = np.linalg.norm(edges[:, None] - edges, axis=2)
    return int((differences <= LENGTH_TOLERANCE * np.linalg.norm(edges, axis=1)).sum(axis=0).max())
