"""All that can be drawn in a section besides the world. These are plain values that know no rules."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from game.render.palette import Colour
from game.space.axes import Matrix, Vector
from game.space.polytopes import Indices
from game.world.rigid import BodyPart


@dataclass(frozen=True, eq=False)
class Solid:
    """Balls and convex polytopes that move as one. Keep the same `parts` from frame to frame."""

    parts: tuple[BodyPart, ...]  # such as (part_of("ball", 0.5),)
    at: Vector
    frame: Matrix = field(default_factory=lambda: np.eye(4))
    colour: Colour | None = None  # None leaves each cell the colour of its direction
    glow: float = 0.0  # at 1 it shines by its own light alone
    opacity: float = 1.0
    ghost: bool = True  # whether it leaves one when it is outside the slice
    highlight: float = 0.0  # up to 1, for what is aimed at or in hand

    @property
    def radius(self) -> float:
        """The radius of a ball round `at` that holds the solid."""
        return max(math.hypot(*part.at) + part.radius for part in self.parts)

    @property
    def key(self) -> Hashable:
        look = self.colour, self.glow, self.opacity, self.ghost, self.highlight
        return self.parts, self.at.tobytes(), self.frame.tobytes(), look


@dataclass(frozen=True, eq=False)
class GhostBoxes:
    """Like boxes that are only ever outlines: in `colour` where the slice cuts them, and else as ghosts."""

    centres: Matrix  # one to a row
    size: Vector = field(default_factory=lambda: np.ones(4))  # the four edges, or a row of them for each box
    frame: Matrix = field(default_factory=lambda: np.eye(4))
    colour: Colour = field(default_factory=lambda: Colour(1, 1, 1))  # its opacity holds for the ghosts too
    keeps_colour: bool = False  # as a ghost, rather than take that of ana or kata

    @property
    def key(self) -> Hashable:
        return (
            self.centres.tobytes(),
            self.size.tobytes(),
            self.frame.tobytes(),
            self.colour,
            self.keeps_colour,
        )


@dataclass(frozen=True, eq=False)
class Beam:
    """A glowing line through some points: solid where it is in the slice, and a dashed ghost elsewhere."""

    points: Matrix  # one to a row
    colour: Colour
    radius: float = 0.04

    @property
    def key(self) -> Hashable:
        return self.points.tobytes(), self.colour, self.radius


@dataclass(frozen=True, eq=False)
class Capsules:
    """Many capsules, as arrays with a row for each. One whose ends are the same is a ball."""

    starts: Matrix
    ends: Matrix
    radii: Vector
    colours: Matrix  # sRGB, from 0 to 1
    glows: Vector  # at 1 it shines by its own light alone
    ghosts: Vector  # the opacity of its ghost while it is outside the slice; 0 for none
    shadows: Matrix  # a row for each body: x, y, z and w of the ground under it, and the body's radius
    bodies: Indices | None = None  # the number of each one's body, whose rows lie together and share a ghost


Drawable: TypeAlias = Solid | GhostBoxes | Beam | Capsules


def moved(drawable: Drawable, by: Vector) -> Drawable:
    match drawable:
        case Solid():
            return replace(drawable, at=drawable.at + by)
        case GhostBoxes():
            return replace(drawable, centres=drawable.centres + by)
        case Beam():
            return replace(drawable, points=drawable.points + by)
        case Capsules():
            shadows = drawable.shadows + np.append(by, 0)
            return replace(drawable, starts=drawable.starts + by, ends=drawable.ends + by, shadows=shadows)
