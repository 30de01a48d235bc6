"""How a gyro looks: a globe in the colour of the floor that it leads to, in a ring that shows the turn."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.entities.gyro import FACES, Gyro
from game.roam.entities.sign import Sign
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA, Pose
from game.ui import theme
from game.world.rigid import BodyPart, part_of
from modes.roam.looks.colours import GOLD
from modes.roam.looks.look import GaugeMark, shaped

RING_RADIUS_CELLS = 0.72
CAPTION_RISE_CELLS = 1.15
CIRCLE = np.array([(math.cos(angle), math.sin(angle)) for angle in np.linspace(0, math.tau, 21)])


def _colour(gyro: Gyro) -> Colour:
    return PAINTS.get(gyro.next_floor_block, theme.TEXT) if gyro.next_floor_block else theme.TEXT


@cache
def _arrow(floor: Face) -> tuple[BodyPart, ...]:
    """Beads that shrink toward the next floor."""
    return tuple(
        replace(part_of("ball", 0.3 - 0.07 * n), at=(0.6 + 0.3 * n) * floor.normal) for n in range(3)
    )


def gyro_look(gyro: Gyro) -> Iterable[Drawable]:
    if not gyro.armed:  # the player is in it
        return
    if (floor := gyro.next_floor) is None:
        yield Solid(shaped("ball", 0.4), gyro.at, colour=theme.MUTED, opacity=0.4, ghost=False)
        return
    colour, glow = _colour(gyro), 0.4 if gyro.ready else 0.0
    yield Solid(shaped("ball", 0.85), gyro.at, colour=colour, glow=glow, opacity=1.0 if gyro.ready else 0.4)
    if gyro.ready:
        yield Solid(_arrow(floor), gyro.at, colour=colour, glow=glow, ghost=False)
    turning = [FACES[side].axis for side in gyro.floors]
    still = [axis for axis in Axis if axis not in turning]
    for plane, radius in ((turning, RING_RADIUS_CELLS), (still, 0.8 * RING_RADIUS_CELLS)):
        yield Beam(gyro.at + radius * CIRCLE @ np.eye(4)[plane], GOLD if gyro.ready else theme.MUTED, 0.03)


def gyro_marks(gyro: Gyro) -> Iterable[GaugeMark]:
    if gyro.next_floor is not None:
        yield GaugeMark(gyro.at, _colour(gyro), "Gyro")


def _way(direction: Vector, pose: Pose) -> str:
    hidden = float(direction @ pose.frame[:, ANA])
    return "that wall" if abs(hidden) < 0.7 else "ana" if hidden > 0 else "kata"


def gyro_caption(gyro: Gyro, pose: Pose) -> Iterable[Sign]:
    if gyro.armed and (floor := gyro.next_floor) is not None:
        text = f"Makes {_way(floor.normal, pose)} down" if gyro.ready else "Asleep"
        yield Sign(at=gyro.at + CAPTION_RISE_CELLS * Face.PLUS_Y.normal, text=text, colour=_colour(gyro)[:3])
