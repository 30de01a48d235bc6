"""Points as plain tuples. A creature decides alone, and for one point at a time numpy is slower by far."""

import math
from typing import Annotated, TypeAlias

import msgspec

from game.space.axes import Cell, Vector

Coordinate: TypeAlias = Annotated[float, msgspec.Meta(ge=-2e9, le=2e9)]
Point: TypeAlias = tuple[Coordinate, Coordinate, Coordinate, Coordinate]

ZERO: Point = (0.0, 0.0, 0.0, 0.0)
UP: Point = (0.0, 1.0, 0.0, 0.0)


def point_of(vector: Vector) -> Point:
    x, y, z, w = vector.tolist()
    return x, y, z, w


def standing_in(cell: Cell) -> Point:
    """The middle of a cell's floor."""
    x, y, z, w = cell
    return x + 0.5, float(y), z + 0.5, w + 0.5


def plus(a: Point, b: Point, times: float = 1.0) -> Point:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2], a[3] + times * b[3]


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


def across(start: Point, end: Point) -> Point:
    """The offset along the ground."""
    return end[0] - start[0], 0.0, end[2] - start[2], end[3] - start[3]


def ground_distance(a: Point, b: Point) -> float:
    return math.hypot(a[0] - b[0], a[2] - b[2], a[3] - b[3])


def at_height(point: Point, y: float) -> Point:
    return point[0], y, point[2], point[3]


def unit(vector: Point, otherwise: Point = ZERO) -> Point:
    length = math.hypot(*vector)
    return plus(ZERO, vector, 1 / length) if length > 1e-6 else otherwise


def without(vector: Point, direction: Point) -> Point:
    """The part of a vector that is at right angles to a unit vector."""
    return plus(vector, direction, -dot(vector, direction))


def beside(a: Point, b: Point) -> Point:
    """The cross product of two level directions: the ground has three, so it is level too."""
    return a[2] * b[3] - a[3] * b[2], 0.0, a[3] * b[0] - a[0] * b[3], a[0] * b[2] - a[2] * b[0]


def middle(points: list[Point]) -> Point:
    x, y, z, w = (sum(parts) / len(points) for parts in zip(*points, strict=True))
    return x, y, z, w
