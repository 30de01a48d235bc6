"""Bodies as rows of the kernels' arrays."""

import math

import numpy as np

from game.jit import Array, Record
from game.physics.hulls import NO_HULLS, with_polytope
from game.physics.motion import refresh
from game.physics.records import BLOCKS, BODY, FIRST_BODY, PART, PLAYER, WORLD
from game.space.axes import Matrix, Vector
from game.space.polytopes import Polytope
from game.space.regular import UNIT_BOX
from game.world.rigid import BodyPart, RigidBody
from game.world.shapes import Shape, Sphere


class BodyStore:
    """The rows of the world and the player, and then one for each body."""

    def __init__(self, shapes: tuple[Shape, ...]) -> None:
        self.hulls = NO_HULLS
        self._spans: dict[Polytope, tuple[int, int, int, int]] = {}
        box = BodyPart(UNIT_BOX, np.ones(4))
        self.parts: Array = self._rows((box, box, *map(_as_part, shapes)), np.eye(4))
        self.parts["radius"][BLOCKS] = math.inf
        self.parts["axes"] = np.eye(4)
        self.bodies: Array = np.zeros(FIRST_BODY, BODY)
        self.bodies["axes"] = np.eye(4)
        self.bodies["isotropic"] = True
        self.bodies["island"] = -1
        world, player = self.bodies
        world["first_part"], world["end_part"] = FIRST_BODY, len(self.parts)
        world["radius"] = math.inf
        player["first_part"], player["end_part"] = PLAYER, PLAYER + 1
        self.principal = np.zeros((FIRST_BODY, 4, 4))  # each body's principal axes, as columns in its frame
        self.refresh(WORLD)

    def append(self, body: RigidBody) -> None:
        moments, principal = np.linalg.eigh(body.moments)
        isotropic = np.ptp(moments) < 1e-9 * moments[0]
        if isotropic:
            principal = np.eye(4)
        parts = self._rows(body.parts, principal)
        rows = np.zeros(1, BODY)
        row: Record = rows[0]
        row["first_part"], row["end_part"] = len(self.parts), len(self.parts) + len(parts)
        row["radius"] = body.radius
        row["friction"] = body.friction
        row["restitution"] = body.bounce
        row["isotropic"] = isotropic
        row["ball"] = len(parts) == 1 and not body.parts[0].polytope
        row["island"] = -1
        row["inertia_scale"] = 1
        if not body.fixed:
            row["inverse_mass"] = 1 / body.mass
            row["moments"] = body.mass * moments
        self.bodies = np.concatenate([self.bodies, rows], dtype=BODY)
        self.parts = np.concatenate([self.parts, parts], dtype=PART)
        self.principal = np.concatenate([self.principal, [principal]])
        self.pose(len(self.bodies) - 1, body.at, body.frame)
        self.set_motion(len(self.bodies) - 1, body.velocity, body.spin)

    def delete(self, index: int) -> None:
        first, end = self.bodies[["first_part", "end_part"]][index].tolist()
        self.parts = np.delete(self.parts, np.arange(first, end))
        self.parts["last_contact"] = -1
        self.bodies = np.delete(self.bodies, index)
        self.principal = np.delete(self.principal, index, axis=0)
        self.bodies["first_part"][index:] -= end - first
        self.bodies["end_part"][index:] -= end - first
        self.bodies["island"] -= self.bodies["island"] > index

    def frames(self, rows: int | slice) -> Matrix:
        return (self.principal[rows] @ self.bodies["axes"][rows]).mT

    def pose(self, index: int, at: Vector, frame: Matrix) -> None:
        row = self.bodies[index]
        row["position"], row["axes"] = at, (frame @ self.principal[index]).T
        row["lost"] = False
        self.refresh(index)

    def set_motion(self, index: int, velocity: Vector, spin: Vector) -> None:
        row = self.bodies[index]
        if row["inverse_mass"]:
            row["velocity"], row["spin"] = velocity, spin

    def refresh(self, index: int) -> None:
        refresh(self.bodies, self.parts, index)

    def _rows(self, parts: tuple[BodyPart, ...], principal: Matrix) -> Array:
        rows: Array = np.zeros(len(parts), PART)
        rows["last_contact"] = -1
        for row, part in zip(rows, parts, strict=True):
            row["local_position"], row["local_axes"] = part.at @ principal, part.frame.T @ principal
            row["size"], row["rounding"] = (part.size, 0) if part.polytope else (0, part.radius)
            row["radius"] = part.radius
            row["thickness"] = part.thickness
            span = self._span(part.polytope or UNIT_BOX)
            row["first_vertex"], row["end_vertex"], row["first_cell"], row["end_cell"] = span
        return rows

    def _span(self, polytope: Polytope) -> tuple[int, int, int, int]:
        if polytope not in self._spans:
            old, new = self.hulls, with_polytope(self.hulls, polytope)
            self._spans[polytope] = len(old.vertices), len(new.vertices), len(old.cells), len(new.cells)
            self.hulls = new
        return self._spans[polytope]


def shape_as_upright_box(part: Record, low: Vector, high: Vector) -> None:
    part["position"] = (low + high) / 2
    part["size"] = high - low
    part["extent"] = (high - low) / 2
    part["radius"] = math.dist(low, high) / 2


def _as_part(shape: Shape) -> BodyPart:
    if isinstance(shape, Sphere):
        return BodyPart(None, np.full(4, 2 * shape.radius), shape.centre)
    return BodyPart(UNIT_BOX, 2 * shape.half, shape.centre, shape.axes)
