"""The material table as the shaders read it: flags in a cell's word, and a table of colours."""

from enum import IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from game.render.palette import Colour
from game.world.blocks import BLOCK_NUMBERS, Block, Recipe

GLASSES = [block for block in Block if block.properties.glass]
MIRRORS = [block for block in Block if block.properties.mirror]

PAINTS = {block: Colour.of(block.look.albedo) for block in Block if block.look.albedo}


class Flag(IntFlag):
    """How a material behaves and is drawn. The bits lie above its number, so that a ray looks nothing up."""

    SOLID = BLOCK_NUMBERS
    WHOLE = auto()  # it fills its cell
    OPAQUE = auto()
    MATTE = auto()  # opaque, and neither a mirror nor a lamp
    GLASS = auto()
    MIRROR = auto()
    LADDER = auto()
    LIQUID = auto()
    LAMP = auto()
    LOWER_HALF = auto()
    UPPER_HALF = auto()
    TEXTURED = auto()  # it shows its own solid texture, and not the directions' colours or a lamp's pane
    FRIEZE = auto()
    RINGS = auto()
    OUTSIDE = auto()  # no material, but the border round the world


MATERIAL_BITS = max(Flag).bit_length()


def flags_of(material: Block) -> Flag:
    block = material.properties
    look = material.look
    pane = block.glass or block.mirror or (block.lamp and look.recipe is Recipe.LANTERN)
    tests = {
        Flag.SOLID: block.solid,
        Flag.WHOLE: block.solid and not block.half,
        Flag.OPAQUE: block.stops_light,
        Flag.MATTE: block.stops_light and not (block.mirror or block.lamp),
        Flag.GLASS: block.glass,
        Flag.MIRROR: block.mirror,
        Flag.LADDER: block.ladder,
        Flag.LIQUID: block.liquid,
        Flag.LAMP: block.lamp,
        Flag.LOWER_HALF: block.half and block.bottom == 0,
        Flag.UPPER_HALF: block.half and block.top == 1,
        Flag.TEXTURED: bool(look.albedo) and not pane,
        Flag.FRIEZE: look.frieze,
        Flag.RINGS: look.rings,
    }
    return Flag(sum(flag for flag, passes in tests.items() if passes))


# What the shaders call a material: a block's number and its flags.
MATERIAL_WORDS = np.zeros(BLOCK_NUMBERS, np.uint32)
MATERIAL_WORDS[list(Block)] = [block + flags_of(block) for block in Block]
TEXTURED = [block for block in Block if Flag.TEXTURED in flags_of(block)]
LIQUIDS = [block for block in Block if block.properties.liquid]
CLEAR_LIQUIDS = [block for block in LIQUIDS if not block.properties.solid]


def look_rows() -> NDArray[np.float32]:
    """Each block number's albedo in linear light, which materials.glsl reads."""
    rows = np.zeros((BLOCK_NUMBERS, 4), np.float32)
    for block, paint in PAINTS.items():
        rows[block, :3] = paint.linear
    return rows
