"""The material table as the shaders read it: behaviour as bits of a cell's word, and looks as textures."""

from enum import IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from game.render.palette import Colour
from game.world.blocks import BLOCK_NUMBERS, Block, BlockProperties, Pattern, tabulate

PATTERN_SIDE = 16  # texels
CONTRAST = 0.13
NOISE = 0.035
GLASSES = [block for block in Block if block.properties.glass]
MIRRORS = [block for block in Block if block.properties.mirror]

# Each albedo, with how far it covers the colour of the hyperface as its opacity.
PAINTS = {block: Colour.of(block.look.albedo).faded(block.look.cover) for block in Block if block.look.albedo}


class Flag(IntFlag):
    """A material's behaviour. The bits lie above its number, so that a ray need look nothing up."""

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
    OUTSIDE = auto()  # no material, but the border round the world


MATERIAL_BITS = max(Flag).bit_length()


def flags_of(block: BlockProperties) -> Flag:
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
    }
    return Flag(sum(flag for flag, passes in tests.items() if passes))


# What the shaders call a material: a block's number and its flags.
MATERIAL_WORDS = tabulate(flags_of, np.uint32) | np.arange(BLOCK_NUMBERS, dtype=np.uint32)


def look_rows() -> NDArray[np.float32]:
    """Two texels for each block number, which materials.glsl reads."""
    rows = np.zeros((BLOCK_NUMBERS, 2, 4), np.float32)
    for block in Block:
        look = block.look
        if paint := PAINTS.get(block):
            rows[block, 0] = *paint.linear, paint.alpha
        rows[block, 1] = look.pattern, look.grid_lines, look.frieze, look.rings
    return rows.reshape(-1, 4)


def pattern_textures() -> NDArray[np.uint32]:
    """Brightness about 128, as [pattern, layout, a, b, c] over the three axes that lie within a face.

    y is the second of them on a z or w face (layout 0) and the first on an x face (layout 1).
    """
    a, b, c = np.indices((PATTERN_SIDE,) * 3)
    drawn = np.stack([_patterns(a, b, c), _patterns(b, a, c)], axis=1)
    drawn -= drawn.mean(axis=(2, 3, 4), keepdims=True)
    speckle = np.random.default_rng(0).uniform(-NOISE, NOISE, drawn[:, :1].shape)
    textures: NDArray[np.uint32] = (128 * (1 + CONTRAST * drawn + speckle)).astype(np.uint32)
    return textures


def _patterns(
    along: NDArray[np.int64], up: NDArray[np.int64], deep: NDArray[np.int64]
) -> NDArray[np.float64]:
    """No two patterns are alike, so colour is never the only cue, and each shows in every upright section."""

    def ring(n: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.abs(2 * n - (PATTERN_SIDE - 1)) // 2

    run = along + deep
    turn = 2 * np.pi / PATTERN_SIDE
    swell = np.sin(turn * (up + deep) + 1.1 * np.sin(turn * along))
    swell += 0.6 * np.sin(turn * (along + 2 * up - deep) + 1)
    patterns = {
        Pattern.BRICKS: (up % 4 != 0) & ((run + up // 4 * 4) % 8 != 0),
        Pattern.STAIRS: (up // 2 + run // 2) % 4 < 2,
        Pattern.COFFERS: np.maximum(ring(along), ring(up)) // 2 % 2 == ring(deep) // 4,
        Pattern.CHEQUERS: (along // 8 + up // 8 + (deep + 4) // 8) % 2 == 0,
        Pattern.BOARDS: up % 4 != 0,
        Pattern.STUDS: ((run + 1) % 4 < 2) & ((up + 1) % 4 > 1),
        Pattern.FLUTES: run // 2 % 2 == 0,
        Pattern.DIAMONDS: (ring((run + 8) % PATTERN_SIDE) + ring(up)) // 3 % 2 == 0,
        Pattern.RIPPLES: 0.5 * swell + 2.2 * (swell > 1.15),
    }
    return np.array([patterns[pattern] for pattern in Pattern if pattern is not Pattern.BY_DIRECTION], float)
