"""What a rigid body is: its parts, where it begins, and what it is made of. `game.physics` moves it."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.polytopes import Measures, Polytope
from game.space.regular import UNIT_BOX, regular

Colour: TypeAlias = tuple[float, float, float]  # red, green and blue from 0 to 1, as on a screen

GRAVITY = 9.8  # cells a second squared
MAX_SPEED = 200.0  # cells a second
MAX_SPIN = math.radians(7200)  # a second: a quarter of a radian in each substep of the solver
MAX_BODIES = 1000  # in one scene
MAX_ALL_PARTS = 4000  # of all its bodies
BALL = Measures(math.pi**2 / 32, np.zeros(4), np.eye(4) / 24)  # of diameter 1


@dataclass(frozen=True, eq=False)
class BodyPart:
    """A ball or a convex polytope, placed in its body's frame."""

    polytope: Polytope | None  # None for a ball; else UNIT_BOX, or centred with a diameter of 1
    size: Vector  # how far it is stretched along its own axes; only a box has four different numbers
    at: Vector = field(default_factory=lambda: np.zeros(4))
    frame: Matrix = field(default_factory=lambda: np.eye(4))
    colour: Colour | None = None  # None takes the body's

    @cached_property
    def matrix(self) -> Matrix:
        """A vertex v of the polytope lies at matrix @ v + at."""
        return self.frame * self.size

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.size) if self.polytope is UNIT_BOX else self.size[0]) / 2

    @cached_property
    def thickness(self) -> float:
        """The diameter of the largest ball round its centre that it holds."""
        return 2 * float(self._offsets(self.polytope).min() if self.polytope else self.radius)

    @cached_property
    def measures(self) -> Measures:
        unit = self.polytope.measures if self.polytope else BALL
        hypervolume = unit.hypervolume * float(self.size.prod())
        return Measures(hypervolume, self.at, self.matrix @ unit.moments @ self.matrix.T)

    def depth(self, points: Matrix) -> Vector:
        """How far inside it each point of the body's frame is; negative outside."""
        local = (points - self.at) @ self.frame
        if not self.polytope:
            return self.radius - np.linalg.norm(local, axis=-1)
        return (self._offsets(self.polytope) - local @ self.polytope.normals.T).min(axis=-1)

    def raycast(self, start: Vector, direction: Vector) -> tuple[float, Vector] | None:
        """Where a ray in the body's frame enters it, which is at 0 from inside, and the normal there."""
        local, along = (start - self.at) @ self.frame, direction @ self.frame
        if self.polytope:
            room = self._offsets(self.polytope) - self.polytope.normals @ local
            slopes = self.polytope.normals @ along
            reached = room / np.where(slopes == 0, 1e-30, slopes)
            side = np.where(slopes < 0, reached, -np.inf).argmax()
            near, far, normal = reached[side], reached[slopes >= 0].min(), self.polytope.normals[side]
        else:
            middle = -float(local @ along)
            room = self.radius**2 - local @ local + middle**2
            if room < 0:
                return None
            near, far = middle - room**0.5, middle + room**0.5
            normal = (local + near * along) / self.radius
        # A ray that leaves the surface, as a reflection does, is already clear of it.
        return (max(0.0, float(near)), self.frame @ normal) if max(1e-6, near) <= far else None

    def _offsets(self, polytope: Polytope) -> Vector:
        return polytope.offsets * np.linalg.norm(polytope.normals * self.size, axis=1)


def part_of(shape: str, size: float | Vector = 1.0) -> BodyPart:
    """`shape` is "ball", "box" or a regular polytope. `size` is a box's edges, or else a diameter."""
    polytope = None if shape == "ball" else UNIT_BOX if shape == "box" else regular(shape)
    return BodyPart(polytope, np.ones(4) * size)


def balanced(parts: tuple[BodyPart, ...]) -> tuple[BodyPart, ...]:
    """The parts, moved together so that their centre of mass is the origin."""
    volumes = [part.measures.hypervolume for part in parts]
    centre = np.average([part.at for part in parts], axis=0, weights=volumes)
    return tuple(replace(part, at=part.at - centre) for part in parts)


@dataclass(frozen=True, eq=False)
class RigidBody:
    parts: tuple[BodyPart, ...]  # balanced
    at: Vector  # the centre of mass
    frame: Matrix = field(default_factory=lambda: np.eye(4))  # its own axes, as columns
    velocity: Vector = field(default_factory=lambda: np.zeros(4))
    spin: Vector = field(default_factory=lambda: np.zeros(6))  # radians a second in each of the world's Plane
    fixed: bool = False
    density: float = 1.0
    friction: float = 0.6
    bounce: float = 0.2
    colour: Colour | None = None  # None leaves each cell its own
    name: str = ""

    @cached_property
    def hypervolume(self) -> float:
        """Where parts overlap, each counts."""
        return sum(part.measures.hypervolume for part in self.parts)

    @property
    def mass(self) -> float:
        return self.density * self.hypervolume

    @cached_property
    def moments(self) -> Matrix:
        """The mean of p pᵀ over its points p, in its own frame."""
        about_centre = [part.measures.moments + np.outer(part.at, part.at) for part in self.parts]
        return np.average(about_centre, axis=0, weights=[part.measures.hypervolume for part in self.parts])

    @cached_property
    def radius(self) -> float:
        """The radius of a ball round the centre of mass that holds the body."""
        return max(float(np.linalg.norm(part.at)) + part.radius for part in self.parts)
