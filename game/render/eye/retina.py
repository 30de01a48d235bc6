"""The retina of a 4D camera. Its rays fan out toward ana and kata too, so its picture is a solid.

The camera stays level. To look up or down it shifts its retina, as an architect's camera does, and so the
rays of each column stay in one vertical plane.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.eye.contents import Ground, finite_ground, things_and_colours
from game.render.eye.kernels.layer import Layer, Lens
from game.render.eye.kernels.painting import fill_retina
from game.render.eye.kernels.picture import Picture
from game.render.palette import STANDARD, Palette
from game.render.section.uniforms import snapped
from game.render.things.drawables import Drawable
from game.space.frames import Pose

SHAPE = (25, 256, 152)  # layers, columns and rows
HALF_WIDTH = 0.9  # how far the last column's rays go to the right, as they go 1 forward
HALF_DEPTH = 0.6  # and the last layer's toward ana
MAX_PITCH_RADIANS = math.radians(55)

Shape = tuple[int, int, int]


class Sight(NamedTuple):
    """All that decides one picture."""

    ground: Ground
    pose: Pose  # level
    pitch: float  # upward
    drawables: Sequence[Drawable] = ()
    palette: Palette = STANDARD
    starry: bool = False

    def picture(self, shape: Shape = SHAPE) -> Picture:
        """Cast the picture. Any thread may call this."""
        return _cast(self, shape, kept_layers=1)[0]

    def depths(self, shape: Shape) -> NDArray[np.float32]:
        """How far forward each of the picture's rays goes."""
        depths: NDArray[np.float32] = _cast(self, shape, kept_layers=shape[0])[1].depths
        return depths


def lens_of(shape: Shape, pitch: float) -> Lens:
    layers, columns, _ = shape
    rise = math.tan(min(max(pitch, -MAX_PITCH_RADIANS), MAX_PITCH_RADIANS))
    return Lens(2 * HALF_WIDTH / columns, rise, 2 * HALF_DEPTH / (layers - 1))


def load_kernels() -> None:
    """Compile them, or read them from the cache. Any thread may call it."""
    ground = finite_ground(np.zeros((1, 1, 1, 1), np.uint8), np.zeros(4))
    Sight(ground, Pose(np.zeros(4), np.eye(4)), 0.0).picture((3, 1, 1))


def _cast(sight: Sight, shape: Shape, kept_layers: int) -> tuple[Picture, Layer]:
    ground, (eye, frame), pitch, drawables, palette, starry = sight
    things, colours = things_and_colours(drawables, sight.pose, palette, starry)
    kinds = np.float32, np.int32, np.int32, np.float32
    layers = Layer(*(np.zeros((kept_layers, *shape[1:]), kind) for kind in kinds))
    picture = Picture(np.empty(shape, np.uint32), np.empty((2, shape[0], 2, 2), np.int64))
    frame = np.ascontiguousarray(snapped(frame))
    fill_retina(
        ground.columns, eye - ground.origin, frame, things, lens_of(shape, pitch), colours, layers, *picture
    )
    return picture, layers
