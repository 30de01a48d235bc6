"""The handles that turn the stage: rings seen at a slant, which are dragged along."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from game.render.palette import Colour, Palette
from game.render.stage.blocks import SHADOW
from game.render.stage.cards import LAYER, Cards, Shape, faded
from game.render.stage.lens import Lens
from game.space.axes import Matrix, Plane, Vector

QUARTER = math.pi / 2
SEGMENTS_A_QUARTER = 14
GRIP = 13  # layout units


@dataclass(frozen=True)
class Ring:
    """The points `centre + a cos + b sin`: a growing angle carries the plane's first axis to its second."""

    plane: Plane
    lens: Lens
    centre: Vector
    a: Vector
    b: Vector
    knob: float  # the angle of the knob at rest
    reach: float = math.pi  # how far the ring runs on each side of the knob

    def points(self, angles: ArrayLike) -> Matrix:
        column = np.asarray(angles)[..., None]
        return self.centre + np.cos(column) * self.a + np.sin(column) * self.b

    def gaps(self, angles: Vector, pointer: tuple[float, float]) -> Vector:
        gaps: Vector = np.linalg.norm(self.lens.place(self.points(angles)) - pointer, axis=1)
        return gaps

    def nearest(self, pointer: tuple[float, float]) -> tuple[float, float]:
        """How far the pointer is from the ring, and at what angle. The knob counts as nearer."""
        angles = self.knob + np.linspace(-self.reach, self.reach, 121)
        gaps = self.gaps(angles, pointer)
        gaps[60] -= GRIP
        return float(gaps.min()), float(angles[gaps.argmin()])

    def follow(self, grabbed: float, progress: float, pointer: tuple[float, float]) -> float:
        """The progress, from -1 to 1, that takes the point grabbed nearest to the pointer.

        Where the two sides of a narrow ring run close together, it keeps to the side that it is on.
        """
        options = np.linspace(-1, 1, 181)
        costs = self.gaps(grabbed + QUARTER * options, pointer) + 4 * np.abs(options - progress)
        return float(options[costs.argmin()])


def draw_ring(cards: Cards, ring: Ring, palette: Palette, progress: float, live: bool, lit: bool) -> None:
    """In the colours of its two axes, each strongest where the ring crosses that axis."""
    lens = ring.lens
    angles = (
        ring.knob + np.linspace(-1, 1, 1 + round(2 * SEGMENTS_A_QUARTER * ring.reach / QUARTER)) * ring.reach
    )
    points = ring.points(angles)
    first, second = (np.array(palette.axis(axis)) for axis in ring.plane.value)
    tones = first + np.sin(angles[1:, None]) ** 2 * (second - first)
    depths = lens.depth(points[1:] - ring.centre)
    if not live:
        cards.lines(points[:-1:2], points[1::2], Colour(1, 1, 1, 0.16), LAYER * 3, 0.8)
        return
    behind = np.clip(depths / np.linalg.norm(ring.a), 0, 1)[:, None] * (ring.reach == math.pi)
    tones = tones + (SHADOW - tones) * (0.65 * behind + (0 if lit else 0.12))
    order = np.where(behind[:, 0] > 0, 3 * LAYER, -3 * LAYER) + depths
    cards.lines(points[:-1], points[1:], tones, order, 4.5 if lit else 2.6)

    knob = ring.knob + progress * QUARTER
    at, ahead = lens.place(ring.points([knob, knob + 0.01]))
    along = (ahead - at) / max(float(np.linalg.norm(ahead - at)), 1e-9)
    across, size = along[::-1] * (1, -1), GRIP - 1 + 2 * lit
    cards.flat(Shape.DISC, at, (size, 0), (0, size), SHADOW, -4 * LAYER, faded(first, 1), 0.16)
    tips = at + np.array([[6.5], [6.5], [-6.5], [-6.5]]) * along
    tails = at + np.array([[3], [3], [-3], [-3]]) * along + np.array([[3.5], [-3.5]] * 2) * across
    cards.strokes(tips, tails, Colour(1, 1, 1), -4 * LAYER, 1)


def tip_rings(lens: Lens, body: Vector) -> list[Ring]:
    """Three arcs round a player on a gyro. w cannot be seen, so yw's arc simply faces the eye."""
    x, y, z = np.eye(3)
    reach = 0.8 * QUARTER
    radius = max(1.15, 78 / lens.scale)
    # The xy and yz arcs lean to opposite sides of the screen, so that their knobs never meet.
    lean_x, lean_z = (math.copysign(0.75, lens.axes[0, axis]) for axis in (0, 2))
    return [
        Ring(Plane.XY, lens, body, radius * x, radius * y, QUARTER + lean_x, reach / 2),
        Ring(Plane.YZ, lens, body, radius * y, radius * z, 1.3 * lean_z, reach / 2),
        Ring(Plane.YW, lens, body, -1.3 * radius * lens.axes[1], 1.3 * radius * lens.axes[0], 0, reach / 2.4),
    ]
