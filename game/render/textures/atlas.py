"""Every material's solid texture, in the colours of its row of the material table."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.palette import Colour
from game.render.textures import crafted, natural
from game.render.textures.directions import direction_paintings
from game.render.textures.painting import Painting, ramp
from game.space.axes import Face
from game.world.blocks import BLOCK_NUMBERS, Block, Recipe

UNPAINTED_ALBEDO = "c8c8c8"  # a grey, which the colours of the directions replace where they are shown


class Atlas(NamedTuple):
    texels: NDArray[np.uint32]  # [layer, deep, up, along]: a byte for the root of red, green and blue
    means: NDArray[np.float64]  # [layer, channel], in linear light
    layers: NDArray[np.uint8]  # [block number, face]


def paintings_by_face(recipe: Recipe) -> list[Painting]:
    """Every other recipe is the function of its name."""
    if recipe is Recipe.DIRECTIONS:
        return direction_paintings()
    name = recipe.name.lower()
    side, top, bottom = (getattr(natural, name, None) or getattr(crafted, name))()
    return [{Face.PLUS_Y: top, Face.MINUS_Y: bottom}.get(face, side) for face in Face]


def packed(colours: NDArray[np.float64]) -> NDArray[np.uint32]:
    """Colours in linear light as words, with a byte for the root of each channel."""
    red, green, blue = np.rint(255 * np.sqrt(colours)).astype(np.uint32).T
    words: NDArray[np.uint32] = red | green << 8 | blue << 16
    return words


@cache
def texture_atlas() -> Atlas:
    paintings = {recipe: paintings_by_face(recipe) for recipe in Recipe}
    texels: list[NDArray[np.uint32]] = []
    means = []
    layers = np.zeros((BLOCK_NUMBERS, len(Face)), np.uint8)
    made: dict[tuple[int, str], int] = {}
    for block in Block:
        codes = f"{block.look.albedo or UNPAINTED_ALBEDO} {block.look.accents}"
        colours = ramp([Colour.of(code) for code in codes.split()])
        words = packed(colours)
        for face, painting in enumerate(paintings[block.look.recipe]):
            key = (id(painting), codes)
            if key not in made:
                made[key] = len(texels)
                texels.append(words.take(painting))
                means.append(np.bincount(painting.ravel(), minlength=len(colours)) @ colours / painting.size)
            layers[block, face] = made[key]
    return Atlas(np.array(texels), np.array(means), layers)
