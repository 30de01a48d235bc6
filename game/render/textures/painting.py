"""A texture before it has colours: for each texel, which of a material's colours it takes, and how light."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.palette import Colour
from game.render.textures.fields import SHAPE, Field

SHADES = 40
DARKEST = -0.84  # the natural logarithm of the brightness on the screen
SHADE_STEP = 0.035
# Shadows lean to blue and highlights to yellow, as a painter's would.
CHANNEL_CONTRAST = np.array([1.1, 1.0, 0.82])

Painting = NDArray[np.uint8]  # indices into `ramp`


class Paintings(NamedTuple):
    side: Painting
    top: Painting
    bottom: Painting


def paint(shade: Field, colour: Field | int = 0) -> Painting:
    """`shade` is about the share by which a texel is lighter. Colour 0 is the albedo; accents follow."""
    steps = np.clip(np.rint((shade - DARKEST) / SHADE_STEP), 0, SHADES - 1)
    return np.broadcast_to(steps + SHADES * colour, SHAPE).astype(np.uint8)


def on_every_side(painting: Painting) -> Paintings:
    return Paintings(painting, painting, painting)


def ramp(colours: list[Colour]) -> NDArray[np.float64]:
    """Every shade of each colour, in linear light."""
    shades = DARKEST + SHADE_STEP * np.arange(SHADES)
    gains = np.exp(2.2 * shades[:, None] * CHANNEL_CONTRAST)
    linear = np.array([colour.linear for colour in colours])
    return np.minimum(linear[:, None] * gains, 1).reshape(-1, 3)
