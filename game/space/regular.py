"""The six regular polytopes, and boxes. Each stands on a cell: one of its normals is -y."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations, product

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.polytopes import Polytope, hull

GOLDEN_RATIO = (1 + 5**0.5) / 2


def _signed_permutations(*numbers: float, even: bool = False) -> Matrix:
    """The numbers with every choice of signs, in every order or every even order."""
    orders = [
        list(order)
        for order in permutations(range(4))
        if not even or sum(a > b for a, b in combinations(order, 2)) % 2 == 0
    ]
    signed = np.array(list(product((-1.0, 1.0), repeat=4))) * numbers
    return np.unique(signed[:, orders].reshape(-1, 4) + 0.0, axis=0)


def _five_cell() -> Matrix:
    base = [(x, -(5**-0.5), z, x * z) for x, z in product((-1, 1), repeat=2)]
    return np.array([*base, (0, 4 * 5**-0.5, 0, 0)])


def _sixteen_cell() -> Matrix:
    corners = _signed_permutations(1, 1, 1, 1)
    return corners[corners.prod(axis=1) > 0]


@cache
def _icosians() -> Polytope:
    """The 600-cell with a vertex on each axis."""
    golden = _signed_permutations(GOLDEN_RATIO, 1, 1 / GOLDEN_RATIO, 0, even=True)
    return hull(np.vstack([_signed_permutations(2, 0, 0, 0), _signed_permutations(1, 1, 1, 1), golden]))


def _six_hundred_cell() -> Matrix:
    # Multiplying by the quaternions i, j and k maps it onto itself, so one normal gives four at right angles.
    a, b, c, d = _icosians().normals[0]
    return _icosians().vertices @ np.array([[a, b, c, d], [-b, a, d, -c], [-c, -d, a, b], [-d, c, -b, a]]).T


_VERTICES: dict[str, Callable[[], Matrix]] = {
    "5-cell": _five_cell,
    "tesseract": lambda: _signed_permutations(1, 1, 1, 1),
    "16-cell": _sixteen_cell,
    "24-cell": lambda: _signed_permutations(1, 1, 0, 0),
    "120-cell": lambda: _icosians().normals,
    "600-cell": _six_hundred_cell,
}
REGULAR = tuple(_VERTICES)


@cache
def regular(name: str) -> Polytope:
    """One of REGULAR, with its vertices at 1/2 from the origin."""
    vertices = _VERTICES[name]()
    return hull(vertices / (2 * np.linalg.norm(vertices[0])))


def box(edges: Vector) -> Polytope:
    """A box centred on the origin. Its cells are in the order of `Face`."""
    corners = np.array(list(product((-0.5, 0.5), repeat=4)))
    faces: list[tuple[int, ...]] = []
    cells: list[list[int]] = [[] for _ in range(8)]
    for (a, b), (high_a, high_b) in product(combinations(range(4), 2), product((0, 1), repeat=2)):
        square = np.flatnonzero(((corners[:, [a, b]] > 0) == (high_a, high_b)).all(axis=1))
        cells[2 * a + high_a].append(len(faces))
        cells[2 * b + high_b].append(len(faces))
        faces.append(tuple(square[[0, 1, 3, 2]].tolist()))
    return Polytope(corners * edges, tuple(faces), tuple(map(tuple, cells)))


UNIT_BOX = box(np.ones(4))
# The two ends of each edge of an ordinary cube, which runs from -1 to 1.
CUBE_EDGES = np.array(
    [
        ends
        for ends in combinations(product((-1.0, 1.0), repeat=3), 2)
        if np.abs(np.subtract(*ends)).sum() == 2
    ]
)
