"""A polytope as a prize: its true section, inside a glowing cage that is the shadow of its edges."""

from collections.abc import Iterator

import numpy as np

from game.expedition.regions import Region
from game.render.palette import Colour
from game.render.things.drawables import Capsules, Drawable, Solid
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA
from game.space.regular import regular
from game.space.rotations import rotation
from game.ui import theme
from game.world.entity import TICKS_PER_SECOND
from modes.roam.looks.look import shaped

MAX_EDGES = 110  # of a cage: those that lie farthest toward ana
LAMP_DISTANCE = 2.6  # radii toward ana, from which the shadow is cast
CORE_SHARE = 0.42


def tumbling(tick: float) -> Matrix:
    """A slow turn in two planes, so that the section is never the same."""
    seconds = tick / TICKS_PER_SECOND
    return rotation(Plane.XZ, 0.4 * seconds) @ rotation(Plane.YW, 0.31 * seconds) @ rotation(Plane.XW, 0.4)


def rods(
    starts: Matrix, ends: Matrix, radii: Vector | float, colour: Colour, glow: float, ghost: float = 0
) -> Capsules:
    """Capsules of one colour, with no shadows."""
    count = len(starts)
    looks = np.tile(colour[:3], (count, 1)), np.full(count, glow), np.full(count, ghost)
    return Capsules(starts, ends, np.broadcast_to(radii, count), *looks, np.empty((0, 5)), np.arange(count))


def section_of(region: Region, at: Vector, tick: float, size: float) -> Solid:
    shape, size = ("box", size / 2) if region.polytope == "tesseract" else (region.polytope, size)
    return Solid(
        shaped(shape, max(round(size, 1), 0.1)), at, tumbling(tick), Colour.of(region.colour), glow=0.3
    )


def prize(region: Region, at: Vector, tick: float, size: float, view: Matrix) -> Iterator[Drawable]:
    polytope, ana = regular(region.polytope), view[:, ANA]
    corners = polytope.vertices @ tumbling(tick).T
    corners /= np.linalg.norm(corners[0])
    depths = corners @ ana
    edges = polytope.edges[np.argsort(-depths[polytope.edges].sum(axis=1))[:MAX_EDGES]]
    shadow = (corners - np.outer(depths, ana)) / (1 - depths / LAMP_DISTANCE)[:, None]
    if len(polytope.edges) > MAX_EDGES:
        shadow /= np.linalg.norm(shadow[edges[-1]], axis=1).mean()
    starts, ends = at + size / 2 * shadow[edges.T]
    colour = Colour.of(region.colour).toward(theme.TEXT, 0.3)
    yield rods(starts, ends, size * 0.05 / len(edges) ** 0.35, colour, 0.5)
    if len(polytope.edges) <= MAX_EDGES:
        joints = at + size / 2 * shadow
        yield rods(joints, joints, size * 0.026, colour, 1)
    yield section_of(region, at, tick, CORE_SHARE * size)
