"""Where a puzzle's camera stands. It has no perspective, so a cell is the same size wherever it lies."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix

YAW, PITCH = math.radians(30), math.radians(32)  # no two cells of a stage line up from here
MIN_SCALE = 0.01  # for a room that has shrunk to nothing

Bounds: TypeAlias = tuple[float, float, float, float]  # left, top, width and height, in layout units


@lru_cache(16)
def axes_at(yaw: float, pitch: float) -> Matrix:
    """Rows: rightward and upward on the screen, and away from the eye."""
    cos, sin = math.cos(pitch), math.sin(pitch)
    right = np.array([math.cos(yaw), 0, math.sin(yaw)])
    ahead, up = np.array([-right[2], 0, right[0]]), np.array([0, 1, 0])
    return np.array([right, cos * up + sin * ahead, cos * ahead - sin * up])


@dataclass(frozen=True)
class Framing:
    """Shows the point `focus` at `centre`, at `scale` layout units to a cell."""

    yaw: float = YAW
    pitch: float = PITCH
    centre: tuple[float, float] = (0.0, 0.0)
    scale: float = 1.0
    focus: tuple[float, ...] = (0.0, 0.0, 0.0)

    @property
    def axes(self) -> Matrix:
        return axes_at(self.yaw, self.pitch)

    def fitting(self, cells: Matrix, room: Bounds, largest: float) -> "Framing":
        """The framing at these angles that fits cubes about `cells` into `room`."""
        x, y, width, height = room
        seen = cells @ self.axes.T
        margin = np.abs(self.axes).sum(axis=1) / 2
        low, high = seen.min(axis=0) - margin, seen.max(axis=0) + margin
        scale = float(max(MIN_SCALE, min(largest, width / (high - low)[0], height / (high - low)[1])))
        focus = tuple(((low + high) / 2 @ self.axes).tolist())
        return replace(self, centre=(x + width / 2, y + height / 2), scale=scale, focus=focus)

    def hidden(self, points: Matrix, cubes: Matrix) -> NDArray[np.bool_]:
        """Which points lie in or behind one of the unit cubes about `cubes`."""
        toward_eye = np.where(np.abs(self.axes[2]) < 1e-9, 1e-9, -self.axes[2])
        middles, half = (cubes - points[:, None]) / toward_eye, 0.5 / np.abs(toward_eye)
        enters, leaves = (middles - half).max(axis=2), (middles + half).min(axis=2)
        hit: NDArray[np.bool_] = (np.maximum(enters, 0) < leaves).sum(axis=1) > 0
        return hit

    def toward(self, other: "Framing", amount: float) -> "Framing":
        """`other`, with only part of the way gone in focus and scale."""
        focus = tuple(a + (b - a) * amount for a, b in zip(self.focus, other.focus, strict=True))
        return replace(other, focus=focus, scale=self.scale + (other.scale - self.scale) * amount)
