"""The material table: one row for each kind of block, with how it behaves and how it looks.

Collision, light, the builder's palette, the file readers and the shaders all follow from it.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Blocks: TypeAlias = NDArray[np.uint8]

BLOCK_NUMBERS = 256  # a cell is one byte


class Hue(IntEnum):
    """The eight kinds of lamplight: three bits of a light value."""

    WHITE = 0
    AMBER = 1
    CORAL = 2
    ROSE = 3
    VIOLET = 4
    AZURE = 5
    TEAL = 6
    LIME = 7


class BlockProperties(NamedTuple):
    """What a block does to bodies, to rays and to light. By default it is a whole, solid, opaque cell."""

    bottom: float = 0.0  # the solid part of the cell, along y: all of it, none of it, or either half
    top: float = 1.0
    glass: bool = False
    mirror: bool = False
    ladder: bool = False
    liquid: bool = False
    lamp: bool = False
    hue: Hue = Hue.WHITE  # of a lamp's light

    @property
    def solid(self) -> bool:
        return self.top > self.bottom

    @property
    def half(self) -> bool:
        return self.top - self.bottom == 0.5

    @property
    def stops_light(self) -> bool:
        return self.solid and not self.glass


class Pattern(IntEnum):
    """A solid texture. The first eight are in the order of `Face`, whose directions they tell apart."""

    BY_DIRECTION = -1  # each hyperface has the pattern of its own direction
    BRICKS = 0
    STAIRS = 1
    COFFERS = 2
    CHEQUERS = 3
    BOARDS = 4
    STUDS = 5
    FLUTES = 6
    DIAMONDS = 7
    RIPPLES = 8


class Look(NamedTuple):
    """How a block is drawn. No rule of the game reads it."""

    albedo: str = ""  # sRGB in hexadecimal; the tint of glass or a mirror; empty for the direction's colour
    cover: float = 1.0  # how far the albedo hides the colour of the hyperface's direction
    pattern: Pattern = Pattern.BY_DIRECTION
    grid_lines: bool = True  # whether each block shows its edges, and has a tone of its own
    frieze: bool = False  # whether it carries the frieze of a maze's room
    rings: bool = False  # whether a lamp shines in rings


OPAQUE = BlockProperties()
TRANSPARENT = BlockProperties(glass=True)
UNPAINTED = Look()


class Block(IntEnum):
    """A row is the number that world files store, which never changes; the behaviour; and the look."""

    properties: BlockProperties
    look: Look

    def __new__(cls, number: int, properties: BlockProperties = OPAQUE, look: Look = UNPAINTED) -> Self:
        if not 0 <= number < BLOCK_NUMBERS or number in cls._value2member_map_:
            raise ValueError(f"The block number {number} is taken, or does not fit in a byte.")
        block = int.__new__(cls, number)
        block._value_ = number
        block.properties = properties
        block.look = look
        return block

    AIR = 0, BlockProperties(top=0), UNPAINTED
    WALL = 1, OPAQUE, Look(frieze=True)
    LAMP = 2, BlockProperties(lamp=True), UNPAINTED
    GOAL = 3, BlockProperties(lamp=True, hue=Hue.AMBER), Look(rings=True)
    GLASS = 4, TRANSPARENT, Look("cdeff5")
    MIRROR = 5, BlockProperties(mirror=True), Look("d3dde4")
    LOWER_HALF = 6, BlockProperties(top=0.5), Look("f0dcb4", 0.627)
    UPPER_HALF = 7, BlockProperties(bottom=0.5), Look("f0dcb4", 0.627)
    LADDER = 8, BlockProperties(top=0, ladder=True), Look("f2cf7c")
    ROSE_GLASS = 9, TRANSPARENT, Look("fad0e2")
    AMBER_GLASS = 10, TRANSPARENT, Look("fce6b8")
    STONE = 11, OPAQUE, Look("8d8f9c", 0.8)
    GRASS = 12, OPAQUE, Look("6fae4e", 0.85)
    WOOD = 13, OPAQUE, Look("7d5638", 0.92)
    LEAVES = 14, OPAQUE, Look("3c8a4a", 0.9)
    SAND = 15, OPAQUE, Look("e3cd96", 0.9)
    MARBLE = 16, OPAQUE, Look("e4e2e0", 0.88)
    RED_LAMP = 17, BlockProperties(lamp=True, hue=Hue.CORAL), UNPAINTED
    GREEN_LAMP = 18, BlockProperties(lamp=True, hue=Hue.LIME), UNPAINTED
    BLUE_LAMP = 19, BlockProperties(lamp=True, hue=Hue.AZURE), UNPAINTED
    # It is solid as well, since saved worlds and chambers have players walk on it.
    WATER = 20, BlockProperties(liquid=True), Look("3fa9de", 0.99, Pattern.RIPPLES, grid_lines=False)
    HEDGE = 21, OPAQUE, Look("3b8040", 0.98)
    BLOSSOM = 22, OPAQUE, Look("ffb7cf", 0.98)
    BRICK = 23, OPAQUE, Look("c8664a", 0.98)
    TERRACOTTA = 24, OPAQUE, Look("d98552", 0.94)
    SLATE = 25, OPAQUE, Look("4b5668", 0.92)
    BRASS = 26, OPAQUE, Look("cfa348", 0.95)
    NIGHT_TILE = 27, OPAQUE, Look("232c5c", 0.95)
    LAVENDER = 28, OPAQUE, Look("9c86d6", 0.95)
    TURQUOISE = 29, OPAQUE, Look("52bdb0", 0.94)
    PLASTER = 30, OPAQUE, Look("fbe9c8", 0.99)
    CLEAR_WATER = (
        31,
        BlockProperties(top=0, liquid=True),
        Look("3fa9de", 0.99, Pattern.RIPPLES, grid_lines=False),
    )
    DIRT = 32, OPAQUE, Look("79553a")
    MEADOW_GRASS = 33, OPAQUE, Look("8cc152")
    FOREST_FLOOR = 34, OPAQUE, Look("4f7f3a")
    DRY_GRASS = 35, OPAQUE, Look("bdb562")
    HEATHER = 36, OPAQUE, Look("94709e")
    MOSS = 37, OPAQUE, Look("5d8f45")
    SNOW = 38, OPAQUE, Look("f2f6fb")
    ICE = 39, OPAQUE, Look("a9d4ee")
    GRAVEL = 40, OPAQUE, Look("8f8a86")
    CLAY = 41, OPAQUE, Look("a9998c")
    MUD = 42, OPAQUE, Look("5b4636")
    GRANITE = 43, OPAQUE, Look("77737e")
    BASALT = 44, OPAQUE, Look("3f4049")
    LIMESTONE = 45, OPAQUE, Look("cfc7b0")
    RED_SAND = 46, OPAQUE, Look("d98a52")
    SANDSTONE = 47, OPAQUE, Look("e0b97c")
    RED_ROCK = 48, OPAQUE, Look("b9573c")
    OCHRE_ROCK = 49, OPAQUE, Look("dc9556")
    PALE_ROCK = 50, OPAQUE, Look("edd0ad")
    PINE_WOOD = 51, OPAQUE, Look("54392a")
    BIRCH_WOOD = 52, OPAQUE, Look("ddd8c8")
    PINE_NEEDLES = 53, OPAQUE, Look("24614a")
    BIRCH_LEAVES = 54, OPAQUE, Look("8fbf47")
    AUTUMN_LEAVES = 55, OPAQUE, Look("e08a2b")
    RED_LEAVES = 56, OPAQUE, Look("c4432f")
    JACARANDA = 57, OPAQUE, Look("8f7fdc")
    CACTUS = 58, OPAQUE, Look("4f9a58")
    PLANKS = 59, OPAQUE, Look("b88a52")
    DARK_PLANKS = 60, OPAQUE, Look("6b4a30")
    COBBLESTONE = 61, OPAQUE, Look("86848a")
    STONE_BRICK = 62, OPAQUE, Look("9a9aa2")
    ROOF_TILE = 63, OPAQUE, Look("b4503c")
    THATCH = 64, OPAQUE, Look("cfae5e")
    COPPER = 65, OPAQUE, Look("4fa58e")
    GOLD = 66, OPAQUE, Look("f0c040")
    IRON = 67, OPAQUE, Look("b4b9c2")
    WHITE_WOOL = 68, OPAQUE, Look("f0ece2")
    RED_WOOL = 69, OPAQUE, Look("c83c3c")
    YELLOW_WOOL = 70, OPAQUE, Look("f0c93c")
    GREEN_WOOL = 71, OPAQUE, Look("4ca04c")
    BLUE_WOOL = 72, OPAQUE, Look("3c64c8")
    BLACK_WOOL = 73, OPAQUE, Look("2a2a32")
    GLOWSTONE = 74, BlockProperties(lamp=True, hue=Hue.AMBER), UNPAINTED
    CRYSTAL = 75, BlockProperties(lamp=True, hue=Hue.VIOLET), UNPAINTED
    GLOW_MOSS = 76, BlockProperties(lamp=True, hue=Hue.TEAL), UNPAINTED

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


def tabulate(ask: Callable[[BlockProperties], Any], dtype: type[Any] = np.bool_) -> NDArray[Any]:
    """An answer for every block number, to be indexed by a whole array of blocks. A spare number has 0."""
    table = np.zeros(BLOCK_NUMBERS, dtype)
    table[list(Block)] = [ask(block.properties) for block in Block]
    return table


def lookup(table: NDArray[np.bool_], blocks: Blocks) -> NDArray[np.bool_]:
    """`table[blocks]`, several times as fast and without an index array eight times the size."""
    return np.frombuffer(blocks.tobytes().translate(table.tobytes()), np.bool_).reshape(blocks.shape)


KNOWN = tabulate(lambda _: True)
SOLID = tabulate(lambda block: block.solid)
STOPS_LIGHT = tabulate(lambda block: block.stops_light)
GLOWS = tabulate(lambda block: block.lamp)
REFLECTS = tabulate(lambda block: block.mirror)
LIQUID = tabulate(lambda block: block.liquid)
CLIMBABLE = tabulate(lambda block: block.ladder)
HALF = tabulate(lambda block: block.half)
BOTTOMS = tabulate(lambda block: block.bottom, np.float64)
TOPS = tabulate(lambda block: block.top, np.float64)
FILLS = np.column_stack([(y > BOTTOMS) & (y < TOPS) for y in (0.25, 0.75)])  # the lower and the upper half
HUES = tabulate(lambda block: block.hue, np.uint8)

# A shape may be made of any block that fills its cell.
MATERIALS = tuple(block for block in Block if block.properties.solid and not block.properties.half)
