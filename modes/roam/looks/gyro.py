"""How a gyro looks: a globe in the colour of the floor that it leads to, in three rings, with an arrow."""

import colorsys
import math
from collections.abc import Iterable

import numpy as np

from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.entities.gyro import Gyro
from game.roam.entities.sign import Sign
from game.space.axes import Axis, Face, Plane, Vector
from game.space.frames import ANA, Pose
from game.ui import theme
from game.world.blocks import Block
from modes.roam.looks.colours import GOLD
from modes.roam.looks.look import GaugeMark, shaped

RING_RADII_CELLS = {Plane.XY: 0.72, Plane.YZ: 0.62, Plane.XZ: 0.52}  # one through w would be a stray ghost
CAPTION_RISE_CELLS = 1.15
ARROW = np.array([(0.35, 0), (1.4, 0), (1.1, 0.22), (1.4, 0), (1.1, -0.22)])  # toward the next floor, and up
CIRCLE = np.array([(math.cos(angle), math.sin(angle)) for angle in np.linspace(0, math.tau, 21)])


def _colour(gyro: Gyro) -> Colour:
    """The colour of the gyro's next floor, made vivid."""
    paint = PAINTS.get(gyro.next_floor_block or Block.AIR, theme.TEXT)
    hue, saturation, _ = colorsys.rgb_to_hsv(*paint[:3])
    return Colour(*colorsys.hsv_to_rgb(hue, min(1.6 * saturation, 1.0), 0.95))


def gyro_look(gyro: Gyro) -> Iterable[Drawable]:
    if not gyro.armed:  # the player is in it
        return
    if (floor := gyro.next_floor) is None:
        yield Solid(shaped("ball", 0.4), gyro.at, colour=theme.MUTED, opacity=0.4, ghost=False)
        return
    colour, metal = _colour(gyro), GOLD if gyro.ready else theme.MUTED
    glow, opacity = (0.2, 1.0) if gyro.ready else (0.0, 0.4)
    yield Solid(shaped("ball", 0.7), gyro.at, colour=colour, glow=glow, opacity=opacity)
    for plane, radius in RING_RADII_CELLS.items():
        yield Beam(gyro.at + radius * CIRCLE @ np.eye(4)[list(plane.value)], metal, 0.025)
    if gyro.ready:
        yield Beam(gyro.at + ARROW @ np.eye(4)[[floor.axis, Axis.Y]] * floor.sign, colour, 0.05)


def gyro_marks(gyro: Gyro) -> Iterable[GaugeMark]:
    if gyro.next_floor is not None:
        yield GaugeMark(gyro.at, _colour(gyro), "Gyro")


def _effect(direction: Vector, pose: Pose) -> str:
    hidden = float(direction @ pose.frame[:, ANA])
    if abs(hidden) < 0.7:
        return "The wall that it points to becomes the floor"
    return f"Turns {'ana' if hidden > 0 else 'kata'} into down"


def gyro_caption(gyro: Gyro, pose: Pose) -> Iterable[Sign]:
    if gyro.armed and (floor := gyro.next_floor) is not None:
        text = _effect(floor.normal, pose) if gyro.ready else "Asleep. Something must wake it."
        yield Sign(at=gyro.at + CAPTION_RISE_CELLS * Face.PLUS_Y.normal, text=text, colour=_colour(gyro)[:3])
