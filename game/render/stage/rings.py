"""The globe's rings, which are seen at a slant and dragged along to turn the stage."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.render.palette import Colour
from game.render.stage.draw_options import INK, WHITE
from game.render.stage.drawing import IN_FRONT, Drawing, Shape
from game.render.stage.scene import StageScene
from game.space.axes import Matrix, Plane, Vector

QUARTER = math.pi / 2
SEGMENTS_PER_QUARTER = 12
KNOB_RADIUS = 13  # layout units


@dataclass(frozen=True)
class Ring:
    """The points `centre + a cos + b sin`: a growing angle carries the plane's first axis to its second."""

    plane: Plane
    scene: StageScene
    centre: Vector
    a: Vector
    b: Vector
    knob: float  # the angle of the knob at rest

    def points(self, angles: ArrayLike) -> Matrix:
        column = np.asarray(angles)[..., None]
        return self.centre + np.cos(column) * self.a + np.sin(column) * self.b

    def distances(self, angles: Vector, pointer: tuple[float, float]) -> Vector:
        distances: Vector = np.linalg.norm(self.scene.project(self.points(angles)) - pointer, axis=1)
        return distances

    def nearest(self, pointer: tuple[float, float]) -> tuple[float, float]:
        """How far the pointer is from the ring, and at what angle. The knob counts as nearer."""
        angles = self.knob + np.linspace(-math.pi, math.pi, 121)
        distances = self.distances(angles, pointer)
        distances[60] -= KNOB_RADIUS
        return float(distances.min()), float(angles[distances.argmin()])

    def follow(self, grabbed: float, progress: float, pointer: tuple[float, float]) -> float:
        """The progress, from -1 to 1, that takes the point grabbed nearest to the pointer.

        Where the two sides of a narrow ring run close together, it keeps to the side that it is on.
        """
        options = np.linspace(-1, 1, 181)
        costs = self.distances(grabbed + QUARTER * options, pointer) + 4 * np.abs(options - progress)
        return float(options[costs.argmin()])


@dataclass(frozen=True)
class RingState:
    live: frozenset[Plane]  # those that can be turned; the others are dashed
    lit: Plane | None = None  # the one that is being handled
    progress: float = 0.0  # how far that one's knob is dragged, from -1 to 1


def draw_rings(drawing: Drawing, rings: list[Ring], colours: list[Colour], state: RingState) -> None:
    for ring in rings:
        lit = ring.plane is state.lit
        _draw_ring(drawing, ring, colours, state.progress if lit else 0.0, ring.plane in state.live, lit)


@lru_cache(16)
def _circle(knob: float, first: Colour, second: Colour) -> tuple[Matrix, Matrix]:
    """The cosine and sine at each joint of a ring, and the colour of each piece."""
    angles = knob + np.linspace(-math.pi, math.pi, 4 * SEGMENTS_PER_QUARTER + 1)
    tones = first + np.sin(angles[1:, None]) ** 2 * np.subtract(second, first)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1), tones


def _draw_ring(
    drawing: Drawing, ring: Ring, colours: list[Colour], progress: float, live: bool, lit: bool
) -> None:
    """Draw a ring in the `colours` of its two axes, each strongest where the ring crosses that axis."""
    first, second = (colours[axis] for axis in ring.plane.value)
    circle, tones = _circle(ring.knob, first, second)
    points = ring.centre + circle @ (ring.a, ring.b)
    if not live:
        drawing.strokes(points[:-1:2], points[1::2], tones[::2] * (1, 1, 1, 0.45), 1.2)
        return
    behind = np.clip((points[1:] - ring.centre) @ drawing.away / np.linalg.norm(ring.a), 0, 1)
    tones = tones + (INK - tones) * (0.55 * behind[:, None] + (0 if lit else 0.1))
    drawing.strokes(points[:-1], points[1:], tones, 4.5 if lit else 2.6, depth_bias=0)

    knob, unit = ring.knob + progress * QUARTER, 1 / drawing.framing.scale
    at, ahead = ring.points([knob, knob + 0.01])
    drawing.sprites(
        Shape.DISC, at, (KNOB_RADIUS if lit else KNOB_RADIUS - 2) * unit, INK, first, 0.16, 2 * IN_FRONT
    )
    along = ahead - at - (ahead - at) @ drawing.away * drawing.away
    directions = np.outer([1, -1], along / max(float(np.linalg.norm(along)), 1e-9))
    drawing.arrowheads(at + 7 * unit * directions, directions, 5, WHITE, 2 * IN_FRONT + 0.1)
