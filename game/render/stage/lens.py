"""The puzzle's camera. It has no perspective, so a cell is the same size wherever it lies."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from game.space.axes import Matrix, Vector

YAW, PITCH = math.radians(28), math.radians(33)  # no two cells of a stage line up from here
CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


@dataclass(frozen=True)
class Lens:
    """Shows the point `focus` at `centre`, at `scale` layout units to a cell."""

    yaw: float = YAW
    pitch: float = PITCH
    centre: tuple[float, float] = (0.0, 0.0)
    scale: float = 1.0
    focus: tuple[float, ...] = (0.0, 0.0, 0.0)

    @cached_property
    def axes(self) -> Matrix:
        """Rows: rightward and downward on the screen, and away from the eye."""
        cos, sin = math.cos(self.pitch), math.sin(self.pitch)
        right = np.array([math.cos(self.yaw), 0, math.sin(self.yaw)])
        ahead, up = np.array([-right[2], 0, right[0]]), np.array([0, 1, 0])
        return np.array([right, -cos * up - sin * ahead, cos * ahead - sin * up])

    def span(self, vectors: ArrayLike) -> Matrix:
        return self.scale * (np.asarray(vectors) @ self.axes[:2].T)

    def place(self, points: ArrayLike) -> Matrix:
        return self.span(np.subtract(points, self.focus)) + self.centre

    def depth(self, points: ArrayLike) -> Vector:
        return np.asarray(points, float) @ self.axes[2]

    def framing(self, cells: Matrix, room: tuple[float, ...], largest: float) -> "Lens":
        """The lens at these angles that fits the cells into the rectangle `room`."""
        x, y, width, height = room
        seen = cells @ self.axes.T
        margin = np.abs(self.axes).sum(axis=1) / 2
        low, high = seen.min(axis=0) - margin, seen.max(axis=0) + margin
        scale = min(largest, width / (high - low)[0], height / (high - low)[1])
        focus = tuple(((low + high) / 2 @ self.axes).tolist())
        return replace(self, centre=(x + width / 2, y + height / 2), scale=scale, focus=focus)

    def toward(self, other: "Lens", amount: float) -> "Lens":
        """`other`, with only part of the way gone in focus and scale."""
        focus = tuple(a + (b - a) * amount for a, b in zip(self.focus, other.focus, strict=True))
        return replace(other, focus=focus, scale=self.scale + (other.scale - self.scale) * amount)

    def struck(self, cells: Matrix, pointer: tuple[float, float]) -> list[int]:
        """The indices of the cells that lie under the pointer, nearest first."""
        eye = self.focus + np.subtract(pointer, self.centre) / self.scale @ self.axes[:2]
        ray = np.where(np.abs(self.axes[2]) < 1e-9, 1e-9, self.axes[2])
        middles, half = (cells - eye) / ray, 0.5 / np.abs(ray)
        enters, leaves = (middles - half).max(axis=1), (middles + half).min(axis=1)
        return [int(index) for index in np.argsort(enters) if enters[index] < leaves[index]]
