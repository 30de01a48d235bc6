"""How blocks look: a 16x16x16 texture for each hyperface, and the paint of those that are not plain."""

import numpy as np
from numpy.typing import NDArray

from game.render.palette import Colour
from game.space.axes import Face
from game.world.blocks import NATURES, Block, Finish

SIDE = 16
CONTRAST, NOISE = 0.13, 0.035
GLASSES = [block for block in Block if NATURES[block].finish is Finish.GLASS]
MIRRORS = [block for block in Block if NATURES[block].finish is Finish.MIRROR]

# Opacity is how far the paint covers the colour of the hyperface. Glass and mirrors tint by theirs.
PAINTS = {
    Block.GLASS: Colour.of("cdeff5"),
    Block.ROSE_GLASS: Colour.of("fad0e2"),
    Block.AMBER_GLASS: Colour.of("fce6b8"),
    Block.MIRROR: Colour.of("d3dde4"),
    Block.LOWER_HALF: Colour.of("f0dcb4a0"),
    Block.UPPER_HALF: Colour.of("f0dcb4a0"),
    Block.LADDER: Colour.of("f2cf7c"),
    Block.STONE: Colour.of("8d8f9ccc"),
    Block.GRASS: Colour.of("6fae4ed9"),
    Block.WOOD: Colour.of("7d5638eb"),
    Block.LEAVES: Colour.of("3c8a4ae6"),
    Block.SAND: Colour.of("e3cd96e6"),
    Block.MARBLE: Colour.of("e4e2e0e0"),
    Block.WATER: Colour.of("3fa9defc"),
    Block.HEDGE: Colour.of("3b8040fa"),
    Block.BLOSSOM: Colour.of("ffb7cffa"),
    Block.BRICK: Colour.of("c8664afa"),
    Block.TERRACOTTA: Colour.of("d98552f0"),
    Block.SLATE: Colour.of("4b5668eb"),
    Block.BRASS: Colour.of("cfa348f2"),
    Block.NIGHT_TILE: Colour.of("232c5cf2"),
    Block.LAVENDER: Colour.of("9c86d6f2"),
    Block.TURQUOISE: Colour.of("52bdb0f0"),
    Block.PLASTER: Colour.of("fbe9c8fc"),
}


def face_textures() -> NDArray[np.uint32]:
    """Brightness about 128, as [face, a, b, c] over the three axes that lie within each face; then water's.

    No two patterns are alike, so colour is never the only cue, and each shows in every upright section.
    """
    a, b, c = np.indices((SIDE,) * 3)

    def ring(n: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.abs(2 * n - (SIDE - 1)) // 2

    def bricks(up: NDArray[np.int64], along: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.asarray((up % 4 != 0) & ((along + up // 4 * 4) % 8 != 0))

    # y is the first axis within an x face, and the second within a z or w face.
    patterns = {
        Face.MINUS_X: bricks(a, b + c),
        Face.PLUS_X: (a // 2 + (b + c) // 2) % 4 < 2,  # stairs
        Face.MINUS_Y: np.maximum(ring(a), ring(b)) // 2 % 2 == ring(c) // 4,  # coffers
        Face.PLUS_Y: (a // 8 + b // 8 + (c + 4) // 8) % 2 == 0,  # chequers
        Face.MINUS_Z: b % 4 != 0,  # boards
        Face.PLUS_Z: ((a + c + 1) % 4 < 2) & ((b + 1) % 4 > 1),  # studs
        Face.KATA: (a + c) // 2 % 2 == 0,  # flutes
        Face.ANA: (ring((a + c + 8) % SIDE) + ring(b)) // 3 % 2 == 0,  # diamonds
    }
    turn = 2 * np.pi / SIDE
    swell = np.sin(turn * (b + c) + 1.1 * np.sin(turn * a)) + 0.6 * np.sin(turn * (a + 2 * b - c) + 1)
    drawn = np.array([*(patterns[face] for face in Face), 0.5 * swell + 2.2 * (swell > 1.15)], float)
    drawn -= drawn.mean(axis=(1, 2, 3), keepdims=True)
    speckle = np.random.default_rng(0).uniform(-NOISE, NOISE, drawn.shape)
    textures: NDArray[np.uint32] = (128 * (1 + CONTRAST * drawn + speckle)).astype(np.uint32)
    return textures
