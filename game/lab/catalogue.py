"""The shapes that the lab and `anakata slice` know by name. Edges are 1 long, and radii are 1."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from game.errors import BadInputError, nearest
from game.lab import curved
from game.lab.specimens import LabShape
from game.space.axes import Matrix, Plane
from game.space.polytopes import Polytope
from game.space.products import Polyhedron, duoprism, polygon, prism, revolve
from game.space.regular import GOLDEN_RATIO, REGULAR, regular
from game.space.rotations import quarter_turn
from game.space.shape_names import SHAPE_ALIASES
from game.space.turns import rotation_leading_with

MAX_DUOPRISM_SIDES = 100  # of each polygon of a duoprism


class Listing(NamedTuple):
    about: str
    counterpart: str = ""  # the 3D shape that is most like it


SHAPES = {
    "5-cell": Listing("Five tetrahedra: the simplest shape that four dimensions allow.", "tetrahedron"),
    "tesseract": Listing("A 4D cube, walled in by eight ordinary cubes, its cells.", "cube"),
    "16-cell": Listing("Sixteen tetrahedra, four round every edge: the octahedron’s cousin.", "octahedron"),
    "24-cell": Listing("Twenty-four octahedra. No other dimension has a shape like it."),
    "120-cell": Listing("A hundred and twenty dodecahedra, three round every edge.", "dodecahedron"),
    "600-cell": Listing("Six hundred tetrahedra, five round every edge.", "icosahedron"),
    "hypersphere": Listing("Every point within the same distance of a centre, in four directions.", "ball"),
    "spherinder": Listing("A ball drawn out along w, as a cylinder is a disc drawn out.", "cylinder"),
    "duocylinder": Listing("A disc times a disc: it can roll in two ways at once.", "cylinder"),
    "torus": Listing("A ball carried round a circle, as a doughnut is a disc carried round.", "doughnut"),
    "tetrahedral-prism": Listing("A tetrahedron drawn out along w.", "triangular-prism"),
    "octahedral-prism": Listing("An octahedron drawn out along w.", "cube"),
    "dodecahedral-prism": Listing("A dodecahedron drawn out along w.", "pentagonal-prism"),
    "icosahedral-prism": Listing("An icosahedron drawn out along w.", "pentagonal-prism"),
    "3-3-duoprism": Listing("A triangle times a triangle: two linked rings of three prisms."),
    "6-6-duoprism": Listing("A hexagon times a hexagon: two linked rings of six prisms."),
}
ALIASES = {
    **{alias: name for name, aliases in SHAPE_ALIASES.items() for alias in aliases},
    "spheritorus": "torus",
    "duoprism": "3-3-duoprism",
    "prism": "tetrahedral-prism",
}
DUOPRISM = re.compile(r"(?:duoprism[-:]?)?([0-9]{1,9})[-x×,]([0-9]{1,9})(?:-duoprism)?")


def shape_name(text: str) -> str:
    """The catalogue's name for what was typed."""
    name = re.sub(r"[\s_]+", "-", text.strip().lower())
    name = re.sub(r"(?<=[0-9])cell$", "-cell", name)
    if match := DUOPRISM.fullmatch(name):
        if not all(3 <= int(sides) <= MAX_DUOPRISM_SIDES for sides in match.groups()):
            raise BadInputError(f"{text}: a duoprism's polygons have 3 to {MAX_DUOPRISM_SIDES} sides.")
        return f"{int(match[1])}-{int(match[2])}-duoprism"
    if (name := ALIASES.get(name, name)) not in SHAPES:
        raise BadInputError(
            f"{text!r} is neither a file nor a shape{nearest(name, SHAPES)}.\n"
            f"The shapes are {', '.join(SHAPES)}."
        )
    return name


@cache
def specimen(name: str) -> LabShape:
    """The shape with this name in the catalogue, or a 3D counterpart by its name."""
    return replace(_build(name), key=name)


def _build(name: str) -> LabShape:
    title = name.capitalize() if name in REGULAR else re.sub("-(?=[a-z])", " ", name).capitalize()
    if name in _CURVED:
        return _CURVED[name]()
    if name in _SOLIDS:
        return LabShape(title, curved.slab(_SOLIDS[name]()), 3)
    if name in REGULAR:
        whole = regular(name)
        edge = np.linalg.norm(np.subtract(*whole.vertices[whole.edges[0]]))
        cell_first = whole.vertices @ quarter_turn(Plane.YW, 1).T / edge
        return LabShape(title, Polytope(cell_first, whole.faces, whole.cells))
    if match := DUOPRISM.fullmatch(name):
        return LabShape(title, duoprism(*(_unit_polygon(int(sides)) for sides in match.groups())))
    return LabShape(title, prism(_SOLIDS[name.replace("al-prism", "on")]()))


def _unit_polygon(sides: int) -> Matrix:
    return polygon(sides, 0.5 / np.sin(np.pi / sides))


def _cyclic_permutations(*numbers: float) -> Matrix:
    """The numbers with every choice of signs, in each cyclic order."""
    points = np.array(list(product((-1.0, 1.0), repeat=3))) * numbers + 0.0
    return np.unique(np.vstack([np.roll(points, shift, axis=1) for shift in range(3)]), axis=0)


def _platonic(vertices: Matrix, normals: Matrix) -> Polyhedron:
    """A Platonic solid, face first, with edges of 1. The vertices of its dual are its normals."""
    faces = []
    for normal in normals:
        corners = np.flatnonzero(np.isclose(vertices @ normal, (vertices @ normal).max()))
        x, y, _ = rotation_leading_with(normal) @ vertices[corners].T
        faces.append(tuple(corners[np.arctan2(y, x).argsort()].tolist()))
    edge = np.linalg.norm(vertices[faces[0][0]] - vertices[faces[0][1]])
    return Polyhedron(
        vertices @ rotation_leading_with(normals[normals[:, 2].argmin()]).T / edge, tuple(faces)
    )


def _polygonal_prism(sides: int) -> Polyhedron:
    return revolve(curved.CYLINDER_PROFILE * (1, 0.5), _unit_polygon(sides))


_CUBE, _OCTAHEDRON, _ICOSAHEDRON = (
    _cyclic_permutations(1, 1, 1),
    _cyclic_permutations(1, 0, 0),
    _cyclic_permutations(0, 1, GOLDEN_RATIO),
)
_TETRAHEDRON = _CUBE[_CUBE.prod(axis=1) > 0]
_DODECAHEDRON = np.vstack([_CUBE, _cyclic_permutations(0, GOLDEN_RATIO, 1 / GOLDEN_RATIO)])
_SOLIDS: dict[str, Callable[[], Polyhedron]] = {
    "tetrahedron": partial(_platonic, _TETRAHEDRON, -_TETRAHEDRON),
    "cube": partial(_platonic, _CUBE, _OCTAHEDRON),
    "octahedron": partial(_platonic, _OCTAHEDRON, _CUBE),
    "dodecahedron": partial(_platonic, _DODECAHEDRON, _ICOSAHEDRON),
    "icosahedron": partial(_platonic, _ICOSAHEDRON, _DODECAHEDRON),
    "triangular-prism": partial(_polygonal_prism, 3),
    "pentagonal-prism": partial(_polygonal_prism, 5),
}
_CURVED: dict[str, Callable[[], LabShape]] = {
    **{"ball": curved.ball, "cylinder": curved.cylinder, "doughnut": curved.doughnut},
    **{"hypersphere": curved.hypersphere, "spherinder": curved.spherinder},
    **{"duocylinder": curved.duocylinder, "torus": curved.torus},
}
