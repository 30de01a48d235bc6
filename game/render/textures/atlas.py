"""Every material's solid texture, in the colours of its row of the material table."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.palette import Colour
from game.render.textures import crafted, natural
from game.render.textures.painting import Paintings, ramp
from game.space.axes import Face
from game.world.blocks import BLOCK_NUMBERS, Block, Recipe

UNPAINTED_ALBEDO = "c9c6c2"  # where the colours of the directions are not shown


class Atlas(NamedTuple):
    texels: NDArray[np.uint32]  # [layer, deep, up, along]: a byte for the root of red, green and blue
    means: NDArray[np.float64]  # [layer, channel], in linear light
    layers: NDArray[np.uint8]  # [block number, face]


def recipe_function(recipe: Recipe) -> Callable[[], Paintings]:
    """A recipe is the function of its name."""
    name = recipe.name.lower()
    function: Callable[[], Paintings] = getattr(natural, name, None) or getattr(crafted, name)
    return function


@cache
def texture_atlas() -> Atlas:
    paintings = {recipe: recipe_function(recipe)() for recipe in Recipe}
    texels: list[NDArray[np.uint32]] = []
    means = []
    layers = np.zeros((BLOCK_NUMBERS, len(Face)), np.uint8)
    made: dict[tuple[int, str], int] = {}
    for block in Block:
        codes = f"{block.look.albedo or UNPAINTED_ALBEDO} {block.look.accents}"
        colours = ramp([Colour.of(code) for code in codes.split()])
        words = np.rint(255 * np.sqrt(colours)).astype(np.uint32) @ np.array([1, 1 << 8, 1 << 16], np.uint32)
        side, top, bottom = paintings[block.look.recipe]
        for face in Face:
            painting = {Face.PLUS_Y: top, Face.MINUS_Y: bottom}.get(face, side)
            key = (id(painting), codes)
            if key not in made:
                made[key] = len(texels)
                texels.append(words.take(painting))
                means.append(np.bincount(painting.ravel(), minlength=len(colours)) @ colours / painting.size)
            layers[block, face] = made[key]
    return Atlas(np.array(texels), np.array(means), layers)
