"""Free-standing hyperspheres and boxes, at any real position."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix, Vector
from game.world.blocks import Block


@dataclass(frozen=True, eq=False)
class Sphere:
    centre: Vector
    radius: float
    material: Block = Block.WALL

    @property
    def reach(self) -> Vector:
        """Half the size of the axis-aligned box around it."""
        return np.full(4, self.radius)

    @cached_property
    def bounds(self) -> tuple[list[float], list[float]]:
        """The low and high corners of that box."""
        return (self.centre - self.reach).tolist(), (self.centre + self.reach).tolist()

    def distance(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """The distance from each point to the surface; negative inside."""
        away: NDArray[np.float64] = np.linalg.norm(points - self.centre, axis=-1) - self.radius
        return away

    def normal(self, point: Vector) -> Vector:
        return _unit(point - self.centre)

    def entry(self, start: Vector, direction: Vector) -> float:
        """How far along the unit vector `direction` a ray enters it, or infinity."""
        offset = self.centre - start
        along = float(offset @ direction)
        room = self.radius**2 - float(offset @ offset) + along**2
        return along - room**0.5 if room >= 0 and along >= room**0.5 else np.inf


@dataclass(frozen=True, eq=False)
class Box:
    centre: Vector
    half: Vector  # half its size along each of its own axes
    material: Block = Block.WALL
    axes: Matrix = field(default_factory=lambda: np.eye(4))  # its own axes, as columns

    @cached_property
    def reach(self) -> Vector:
        return np.abs(self.axes) @ self.half

    @cached_property
    def bounds(self) -> tuple[list[float], list[float]]:
        return (self.centre - self.reach).tolist(), (self.centre + self.reach).tolist()

    def distance(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        beyond = np.abs((points - self.centre) @ self.axes) - self.half
        outside = np.linalg.norm(np.maximum(beyond, 0), axis=-1)
        away: NDArray[np.float64] = outside + np.minimum(beyond.max(axis=-1), 0)
        return away

    def normal(self, point: Vector) -> Vector:
        local = (point - self.centre) @ self.axes
        beyond = np.abs(local) - self.half
        outward = np.maximum(beyond, 0) if beyond.max() > 0 else np.eye(4)[beyond.argmax()]
        return self.axes @ _unit(np.copysign(outward, local))

    def entry(self, start: Vector, direction: Vector) -> float:
        local, along = (start - self.centre) @ self.axes, direction @ self.axes
        along = np.where(along == 0, 1e-30, along)
        sides = (np.array([-self.half, self.half]) - local) / along
        near, far = sides.min(axis=0).max(), sides.max(axis=0).min()
        return float(near) if 0 <= near <= far else np.inf


Shape = Sphere | Box


def _unit(vector: Vector) -> Vector:
    length = float(np.linalg.norm(vector))
    return vector / length if length else np.array([0.0, 1, 0, 0])


def cells_around(shape: Shape) -> tuple[tuple[slice, ...], NDArray[np.float64]]:
    """The box of cells that holds `shape`, and the distance to it from the centre of each."""
    low = np.floor(shape.centre - shape.reach).astype(int)
    high = np.floor(shape.centre + shape.reach).astype(int) + 1
    offsets = np.moveaxis(np.indices(tuple(high - low)[1:]), 0, -1) + low[1:] + 0.5
    # One layer at a time, so that a huge shape needs no huge table of points.
    layers = [shape.distance(np.insert(offsets, 0, x + 0.5, axis=-1)) for x in range(low[0], high[0])]
    return tuple(map(slice, low.tolist(), high.tolist())), np.array(layers)
