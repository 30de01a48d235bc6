"""Turning a whole scene by quarter turns, so that another of its sides is the floor."""

import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.frames import Pose
from game.world.blocks import Blocks
from game.world.grid import DenseGrid
from game.world.rigid import RigidBody
from game.world.shapes import Box, Shape

if TYPE_CHECKING:
    from game.world.scene import Scene


@dataclass(frozen=True, eq=False)
class Reorientation:
    """A rotation that maps axes onto axes, and the shift that keeps the grid's low corner at the origin."""

    matrix: Matrix = field(default_factory=lambda: np.eye(4))
    shift: Vector = field(default_factory=lambda: np.zeros(4))

    @classmethod
    def of(cls, matrix: Matrix, scene: "Scene") -> "Reorientation":
        return cls(matrix, -np.minimum(matrix, 0) @ scene.blocks.bounds.size)

    def then(self, other: "Reorientation") -> "Reorientation":
        return Reorientation(other.matrix @ self.matrix, other.point(self.shift))

    def point(self, points: Vector) -> Vector:
        """Where a point goes, or one in each row."""
        return points @ self.matrix.T + self.shift

    def point_before(self, points: Vector) -> Vector:
        """The inverse of `point`."""
        return (points - self.shift) @ self.matrix

    def pose(self, pose: Pose) -> Pose:
        return Pose(self.point(pose.eye), self.matrix @ pose.frame)

    def body(self, body: RigidBody) -> RigidBody:
        """The body after the turn. It is at rest, however it began."""
        at, frame = self.pose(Pose(body.at, body.frame))
        return replace(body, at=at, frame=frame, velocity=np.zeros(4), spin=np.zeros(6))

    def blocks(self, blocks: Blocks) -> Blocks:
        sources = np.abs(self.matrix).argmax(axis=1)
        reversed_axes = np.flatnonzero(self.matrix.sum(axis=1) < 0)
        return np.ascontiguousarray(np.flip(blocks.transpose(sources), tuple(reversed_axes)))

    def shape(self, shape: Shape) -> Shape:
        if isinstance(shape, Box):
            shape = replace(shape, axes=self.matrix @ shape.axes)
        return replace(shape, centre=self.point(shape.centre))

    def scene(self, scene: "Scene") -> "Scene":
        entities = tuple(map(copy.copy, scene.entities))
        for entity in entities:
            entity.reorient(self)
        return replace(
            scene,
            blocks=DenseGrid(self.blocks(scene.blocks.read(scene.blocks.bounds))),
            start=None if scene.start is None else self.point(scene.start),
            shapes=tuple(map(self.shape, scene.shapes)),
            spotlights=tuple(light._replace(at=self.point(light.at)) for light in scene.spotlights),
            bodies=tuple(map(self.body, scene.bodies)),
            entities=entities,
        )
