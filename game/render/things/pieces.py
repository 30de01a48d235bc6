"""The parts of all solids, placed in the world, as arrays with a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.render.palette import Colour
from game.render.things.drawables import Solid
from game.space.axes import Matrix, Vector
from game.space.polytopes import Indices, Polytope


class Mirror(NamedTuple):
    """The hyperplane where one coordinate is `level`."""

    axis: int
    level: float


@dataclass(frozen=True, eq=False)
class Pieces:
    owners: Indices  # the solid that each belongs to
    polytopes: list[Polytope | None]  # None for a ball
    colours: list[Colour | None]
    at: Matrix
    frames: Matrix
    sizes: Matrix
    radii: Vector
    looks: Matrix  # opacity, glow and highlight
    mirror: Mirror | None = None  # in which these are the reflections

    @cached_property
    def balls(self) -> np.ndarray:
        return np.array([polytope is None for polytope in self.polytopes], bool)

    @cached_property
    def inradii(self) -> Vector:
        """The radius of the largest ball in each piece, or nearly."""
        shares = [each.offsets[0] if each else 0.5 for each in self.polytopes]
        inradii: Vector = self.sizes.min(axis=1) * shares
        return inradii

    def reflected(self, mirror: Mirror) -> "Pieces":
        at, frames = self.at.copy(), self.frames.copy()
        at[:, mirror.axis] = 2 * mirror.level - at[:, mirror.axis]
        frames[:, mirror.axis] *= -1
        return replace(self, at=at, frames=frames, mirror=mirror)

    def extents(self, directions: Matrix) -> Vector:
        """How far each extends from its centre along its own row of `directions`, which are unit vectors."""
        extents, local = self.radii.copy(), np.einsum("nij,ni->nj", self.frames, directions) * self.sizes
        for number, polytope in enumerate(self.polytopes):
            if polytope:
                extents[number] = (polytope.vertices @ local[number]).max()
        return extents


def pieces_of(solids: Sequence[Solid]) -> Pieces:
    owners = np.repeat(np.arange(len(solids)), [len(solid.parts) for solid in solids])
    parts = [part for solid in solids for part in solid.parts]
    frames = np.array([solid.frame for solid in solids])[owners]
    offsets = np.einsum("nij,nj->ni", frames, [part.at for part in parts])
    return Pieces(
        owners,
        [part.polytope for part in parts],
        [Colour(*part.colour) if part.colour else solid.colour for solid in solids for part in solid.parts],
        np.array([solid.at for solid in solids])[owners] + offsets,
        frames @ np.array([part.frame for part in parts]),
        np.array([part.size for part in parts], float),
        np.array([part.radius for part in parts]),
        np.array([(solid.opacity, solid.glow, solid.highlight) for solid in solids], float)[owners],
    )


def distances(points: Matrix, others: Matrix) -> Matrix:
    """The distance from each point, in a row, to each of the others."""
    squares = np.vecdot(points, points)[:, None] + np.vecdot(others, others) - 2 * points @ others.T
    apart: Matrix = np.sqrt(np.maximum(squares, 0))
    return apart
