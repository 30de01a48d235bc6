"""A small picture of each material, for the builder's hotbar and palette."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.render.palette import STANDARD
from game.render.textures.atlas import texture_atlas
from game.render.textures.fields import MIDDLE_TEXEL, TEXELS_PER_CELL
from game.space.axes import Axis, Face
from game.world.blocks import Block

SUPERSAMPLING = 3
# The three faces that show, with the light on each and the axes of the cube that are its texture's.
FACES = {
    Face.PLUS_Y: (1.0, (Axis.Z, Axis.X)),
    Face.PLUS_Z: (0.84, (Axis.Y, Axis.X)),
    Face.PLUS_X: (0.66, (Axis.Y, Axis.Z)),
}
# Where a step along x, y and z goes in the picture, which runs from -1 to 1 rightward and downward.
PROJECTION = np.array([[0.87, 0.0, -0.87], [0.45, -1.04, 0.45]])
SEE_THROUGH_OPACITY = 0.45


@cache
def block_picture(block: Block, side_pixels: int = 48) -> Image.Image:
    """A lit cube in the block's texture, as RGBA on nothing. It is shared, so never draw on it."""
    properties = block.properties
    bottom, top = (properties.bottom, properties.top) if properties.solid else (0.0, 1.0)
    low = np.array([0, bottom, 0])
    high = np.array([1, top, 1])
    ticks = np.linspace(-1, 1, side_pixels * SUPERSAMPLING)
    screen = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    pixels = np.zeros((*screen.shape[:2], 4))
    for face, (light, axes) in FACES.items():
        plane = list(axes)
        start = PROJECTION[:, face.axis] * (high[face.axis] - 0.5)
        place = (screen - start) @ np.linalg.inv(PROJECTION[:, plane]).T + 0.5
        inset = np.minimum(place - low[plane], high[plane] - place).min(axis=-1)
        shown = inset >= 0
        colour = _texture(block, face, place[shown]) * (max(light, 0.9) if properties.lamp else light)
        pixels[shown] = np.column_stack([colour, 255 * _opacity(block, face, place[shown], inset[shown])])
    return Image.fromarray(np.minimum(pixels, 255).astype(np.uint8)).reduce(SUPERSAMPLING)


def _texture(block: Block, face: Face, places: NDArray[np.float64]) -> NDArray[np.float64]:
    atlas = texture_atlas()
    up, along = np.minimum(places * TEXELS_PER_CELL, TEXELS_PER_CELL - 1).astype(int).T
    deep = MIDDLE_TEXEL + (TEXELS_PER_CELL if face is Face.PLUS_X else 0)  # so the sides differ
    words = atlas.texels[atlas.layers[block, face], deep, up, along]
    colours: NDArray[np.float64] = (words[:, None] >> np.array([0, 8, 16]) & 255).astype(float)
    if not block.look.albedo and len(colours):
        colours *= np.array(STANDARD.faces[face][:3]) * 255 / colours.mean()
    if block.properties.mirror:
        colours *= np.where(np.abs((places[:, 0] - places[:, 1]) % 0.6 - 0.2) < 0.08, 1.2, 0.92)[:, None]
    return colours


def _opacity(
    block: Block, face: Face, places: NDArray[np.float64], inset: NDArray[np.float64]
) -> NDArray[np.float64]:
    if block is Block.AIR:
        return np.zeros(len(places))
    if block.properties.ladder:
        rungs = np.abs(places[:, 0] * 3 % 1 - 0.5) < 0.13
        rails = np.abs(places[:, 1] - 0.5) > 0.4
        return np.where((rungs | rails) & (face is not Face.PLUS_Y), 1.0, 0.0)
    if block.properties.stops_light:
        return np.ones(len(places))
    return np.where(inset < 0.05, 1.0, SEE_THROUGH_OPACITY)
