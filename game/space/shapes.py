"""The everyday names of the shapes that a cut through a cube or a tesseract can have."""

import numpy as np

from game.space.axes import Matrix
from game.space.tesseract import Section

POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
PRISMS = {3: "triangular", 4: "four-sided", 5: "pentagonal", 6: "hexagonal"}
GRAZES = {0: "nothing", 1: "a point", 2: "a line", 4: "a flat square"}
# By the number of corners of each side.
SOLIDS = {(3,) * 4: "tetrahedron", (3,) * 8: "octahedron", (3,) * 4 + (6,) * 4: "truncated tetrahedron"}


def shape_name(section: Section) -> str:
    """With its article, such as "a regular octahedron"."""
    count, flat = len(section.sides), section.corners.shape[1] == 2
    if count <= section.corners.shape[1]:
        return GRAZES.get(len(section.corners), "a point")
    lengths = np.concatenate([_edge_lengths(side.corners) for side in section.sides])
    even = np.ptp(lengths) < 1e-6 * lengths.max()
    normals = np.array([side.normal for side in section.sides])
    square_on = np.sum(np.abs(normals @ normals.T) < 1e-6, axis=1)  # how many sides meet each at 90°
    if np.all(square_on == count - 2) and count == (4 if flat else 6):
        name = ("square" if even else "rectangle") if flat else ("cube" if even else "box")
    elif flat:
        name = f"{'regular ' if even and count != 4 else ''}{POLYGONS[count]}"
    elif np.sum(square_on == count - 2) >= 2 and len(section.corners) == 2 * (count - 2):
        name = f"{PRISMS[count - 2]} prism"
    elif name := SOLIDS.get(tuple(sorted(len(side.corners) for side in section.sides)), ""):
        name = f"{'regular ' if even and ' ' not in name else ''}{name}"
    else:
        name = f"solid with {count} sides"
    return f"{'an' if name[0] == 'o' else 'a'} {name}"


def _edge_lengths(ring: Matrix) -> Matrix:
    lengths: Matrix = np.linalg.norm(ring - np.roll(ring, 1, axis=0), axis=1)
    return lengths
