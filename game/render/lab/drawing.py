"""What a viewport shows: triangles and wires in three dimensions, within about 1 of the origin."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.render.palette import GOAL, Palette
from game.space.axes import Matrix, Plane, Vector
from game.space.turns import compose_rotations

VIEW = compose_rotations({Plane.YZ: math.radians(-21), Plane.XZ: math.radians(-27)}, 3)
# From farther round, so that a plane is seen to stand across a 3D shape.
SIDE_VIEW = compose_rotations({Plane.YZ: math.radians(-20), Plane.XZ: math.radians(-60)}, 3)
FACE_ON = np.eye(3)
EYE_DISTANCE = 7.0  # how far back the camera is
LIGHT = np.array([-0.42, 0.66, -0.62])  # toward it, in the camera's axes
WIRE_RADIUS = 0.0035  # the radius of an ordinary wire

GOLD = np.array(GOAL[:3])
WHITE = np.array([0.96, 0.96, 1.0])
HAZE = np.array([0.55, 0.62, 0.92])


class Facets(NamedTuple):
    """Triangles to draw. Each array has a row for each triangle, of a row for each corner."""

    corners: Matrix
    normals: Matrix
    colours: Matrix


class Wires(NamedTuple):
    """Lines to draw. Each array has a row for each wire, of a row for each end."""

    ends: Matrix
    colours: Matrix
    radii: Matrix


class Label(NamedTuple):
    text: str
    at: Vector
    room: float  # how wide the side that it names looks
    colour: Vector | None = None  # by default dark, for a light side


@dataclass(frozen=True, eq=False)
class LabDrawing:
    view: Matrix = field(default_factory=lambda: VIEW)  # its rows are the camera's right, up and away
    radius: float = 1.05  # of the ball that must fit the picture
    solids: tuple[Facets, ...] = ()
    tubes: tuple[Wires, ...] = ()  # thick and round
    glass: tuple[Facets, ...] = ()
    hidden_wires: tuple[Wires, ...] = ()  # they show through solids
    wires: tuple[Wires, ...] = ()
    labels: tuple[Label, ...] = ()
    cut_at: float = -1e9  # solids are cut away before this z


def facets(corners: Matrix, colours: ArrayLike, opacity: ArrayLike = 1.0, normals: ArrayLike = 0.0) -> Facets:
    """Triangles with these corners, over which the other arguments are broadcast."""
    return Facets(corners, np.broadcast_to(normals, corners.shape), _rgba(corners, colours, opacity))


def wires(
    ends: Matrix, colours: ArrayLike, opacity: ArrayLike = 1.0, radii: ArrayLike = WIRE_RADIUS
) -> Wires:
    return Wires(ends, _rgba(ends, colours, opacity), np.broadcast_to(radii, ends.shape[:2]))


def _rgba(points: Matrix, colours: ArrayLike, opacity: ArrayLike) -> Matrix:
    rgba = np.empty((*points.shape[:2], 4), np.float32)
    rgba[..., :3], rgba[..., 3] = colours, opacity
    return rgba.astype(float)


def lerp(first: Matrix, second: Matrix, fraction: float | Matrix) -> Matrix:
    return first + (second - first) * fraction


def direction_colours(normals: Matrix, palette: Palette, smooth: bool = False) -> Matrix:
    """A colour for each normal: its axis's, or between axes a blend that is kept from going grey.

    On a `smooth` surface it is let go greyer, or opposite hues would meet in a harsh seam.
    """
    table = np.array(palette.faces)[: 2 * normals.shape[-1], :3]
    leaning = np.maximum(normals.repeat(2, axis=-1) * np.resize((-1, 1), len(table)), 0)
    weights = leaning * leaning * leaning
    weights /= (weights @ np.ones((len(table), 1))) + 1e-12
    greys = table.mean(axis=1, keepdims=True)
    tint, wanted = weights @ (table - greys), weights @ np.linalg.norm(table - greys, axis=1)
    slack = 0.25 if smooth else 0.002
    boost = wanted * np.sqrt((1 + slack) / (np.vecdot(tint, tint) + slack * wanted**2 + 1e-12))
    return weights @ greys + tint * boost[..., None]


def polygon_edges(rings: Matrix) -> Matrix:
    """The ends of each side of these polygons."""
    return np.stack([rings, np.roll(rings, 1, axis=-2)], axis=-2).reshape(-1, 2, rings.shape[-1])
