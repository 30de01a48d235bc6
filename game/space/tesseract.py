"""A unit tesseract, or a cube, about the origin: its parts, its sections and its projection.

A *pose* is the rotation that the shape has been given, and its size tells the dimension. The last axis
is the hidden one, and the cut lies across it: the hyperplane w = offset, or for a cube the plane z = offset.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from game.space.axes import Face, Matrix, Plane, Vector
from game.space.rotations import rotation

TOUCHING = 1e-9


@dataclass(frozen=True)
class Side:
    """What the cut leaves of one hyperface: a polygon, or for a cube a line."""

    face: Face
    corners: Matrix  # in order round the polygon
    normal: Vector
    area: float


@dataclass(frozen=True)
class Section:
    """In the coordinates of the cut. Where it only grazes the shape there are corners but no sides."""

    corners: Matrix
    sides: tuple[Side, ...]

    @property
    def volume(self) -> float:
        """The sum of the pyramids from the origin to each side. For a cube's section it is an area."""
        signed = sum(side.area * float(side.normal @ side.corners[0]) for side in self.sides)
        return signed / int(self.corners.shape[1])

    @property
    def polygons(self) -> list[Matrix]:
        """The sides of a solid section, or else the flat section itself, with corners in order."""
        if self.sides and self.corners.shape[1] == 3:
            return [side.corners for side in self.sides]
        return [self.corners[_ring(self.corners)[0]]] if len(self.corners) else []


@cache
def corners(dimension: int) -> Matrix:
    return np.array(list(product((-0.5, 0.5), repeat=dimension)))


@cache
def edges(dimension: int) -> Matrix:
    """The two ends of each edge."""
    return np.array([(a, b) for a, b in combinations(corners(dimension), 2) if np.sum(a != b) == 1])


@cache
def squares(face: Face, dimension: int) -> Matrix:
    """The corners, in order, of each square in a hyperface: six for a tesseract, one for a cube."""
    every = corners(dimension)
    own = every[every[:, face.axis] == face.sign / 2]
    if dimension == 3:
        return np.array([own[[0, 1, 3, 2]]])
    across = [other for other in faces(dimension) if other.axis != face.axis]
    return np.array([own[own[:, other.axis] == other.sign / 2][[0, 1, 3, 2]] for other in across])


def faces(dimension: int) -> list[Face]:
    return list(Face)[: 2 * dimension]


def planes(dimension: int) -> list[Plane]:
    """The planes of rotation, with those that reach into the hidden axis last."""
    return sorted((plane for plane in Plane if plane.value[1] < dimension), key=lambda plane: plane.value[1])


def section(pose: Matrix, offset: float) -> Section:
    dimension = len(pose)
    # A tilt as slight as TOUCHING would leave only some corners of a level face in the cut.
    own = _crossings(np.where(np.abs(pose[-1]) < 1000 * TOUCHING, 0.0, pose[-1]), offset)
    points = own @ pose[:-1].T
    sides: dict[bytes, Side] = {}
    for face in faces(dimension):
        on_face = own[:, face.axis] == face.sign / 2
        # A cut along the join of two hyperfaces meets both in the same side, which must count once.
        if dimension - 1 <= on_face.sum() < len(own) and on_face.tobytes() not in sides:
            sides[on_face.tobytes()] = _side(face, points[on_face], face.sign * pose[:-1, face.axis])
    return Section(points, tuple(sides.values()))


def _crossings(normal: Vector, offset: float) -> Matrix:
    """Where the cut meets the edges, in the shape's own axes."""
    every, ends = corners(len(normal)), edges(len(normal))
    heights = ends @ normal - offset
    crossed = (heights.min(axis=1) < -TOUCHING) & (heights.max(axis=1) > TOUCHING)
    (a, b), (from_a, from_b) = ends[crossed].swapaxes(0, 1), heights[crossed].T
    through = a + (b - a) * (from_a / (from_a - from_b))[:, None]
    return np.vstack([every[np.abs(every @ normal - offset) <= TOUCHING], through])


def _side(face: Face, points: Matrix, outward: Vector) -> Side:
    normal = outward / np.linalg.norm(outward)
    if len(normal) == 2:
        return Side(face, points, normal, math.dist(*points))
    order, area = _ring(points)
    return Side(face, points[order], normal, area)


def _ring(points: Matrix) -> tuple[list[int], float]:
    """The order round a flat convex polygon of its corners, and its area."""
    spokes = points - points.mean(axis=0)
    x, y = np.linalg.svd(spokes)[2][:2] @ spokes.T  # coordinates in the polygon's own plane
    order = np.argsort(np.arctan2(y, x))
    following = np.roll(order, -1)
    return order.tolist(), float(x[order] @ y[following] - y[order] @ x[following]) / 2


def beyond(ring: Matrix, offset: float) -> Matrix:
    """The part of a convex polygon, or of a line, on the far side of the cut. It may have no corners."""
    kept = []
    for a, b in zip(ring, np.roll(ring, -1, axis=0), strict=True):
        from_a, from_b = a[-1] - offset, b[-1] - offset
        if from_a >= 0:
            kept.append(a)
        if from_a * from_b < 0:
            kept.append(a + (b - a) * from_a / (from_a - from_b))
    return np.reshape(kept, (-1, ring.shape[1]))


def project(points: Matrix, distance: float) -> Matrix:
    """Drop the last axis in perspective, for an eye `distance` back along it: what is farther is smaller."""
    return points[..., :-1] * (distance / (distance + points[..., -1:]))


def turned(angles: Mapping[Plane, float], dimension: int) -> Matrix:
    """The product of these rotations, from left to right."""
    pose = np.eye(4)
    for plane, angle in angles.items():
        pose = pose @ rotation(plane, angle)
    return pose[:dimension, :dimension]


def angles_of(pose: Matrix) -> dict[Plane, float]:
    """The inverse of `turned`. Shrinking all these angles together is a smooth way back to no turn at all."""
    angles, dimension = {}, len(pose)
    for plane in Plane:
        a, b = plane.value
        if b < dimension and (abs(pose[b, a]) > TOUCHING or pose[a, a] < -TOUCHING):
            angles[plane] = math.atan2(pose[b, a], pose[a, a])  # clears one entry below the diagonal
            pose = turned({plane: -angles[plane]}, dimension) @ pose
    return angles


def leading_with(part: int, dimension: int) -> Matrix:
    """The pose that meets the cut with a part of this dimension first: 0 a vertex, 1 an edge, and so on.

    The hidden axis must lean equally on each of the shape's axes that the part does not run along.
    """
    hidden = dimension - 1
    leaning = {Plane((axis, hidden)): math.asin((dimension - axis) ** -0.5) for axis in range(part, hidden)}
    return turned(leaning, dimension)


def is_double(rates: Mapping[Plane, float]) -> bool:
    """Whether turning in these planes at once leaves no plane fixed: the Pfaffian of the rates is not 0."""
    xy, xz, xw, yz, yw, zw = (rates.get(plane, 0.0) for plane in Plane)
    return abs(xy * zw - xz * yw + xw * yz) > TOUCHING
