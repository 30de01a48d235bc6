"""The material table: one row for each kind of block, with how it behaves and how it looks.

Collision, light, the builder's palette, the file readers and the shaders all follow from it.
"""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Blocks: TypeAlias = NDArray[np.uint8]

BLOCK_NUMBERS = 256  # a cell is one byte
LAST_BLOCK_NUMBER = 254  # stamps use the next for a cell that they leave alone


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
    foliage: bool = False  # part of a tree, which in the land only dims the daylight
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


class Recipe(Enum):
    """How a solid texture is made: see game/render/textures."""

    DIRECTIONS = auto()  # each hyperface has the pattern of its own direction
    SOIL = auto()
    TURF = auto()
    LITTER = auto()
    POWDER = auto()
    SAND = auto()
    MOTTLED = auto()
    MOSS = auto()
    GRAVEL = auto()
    STONE = auto()
    GRANITE = auto()
    COLUMNS = auto()
    STRATA = auto()
    MARBLE = auto()
    ICE = auto()
    BARK = auto()
    BIRCH_BARK = auto()
    LEAVES = auto()
    BLOSSOM = auto()
    NEEDLES = auto()
    CACTUS = auto()
    RIPPLES = auto()
    EMBERS = auto()
    CRYSTAL = auto()
    SPORES = auto()
    BRICKS = auto()
    ASHLAR = auto()
    TILES = auto()
    PLANKS = auto()
    TIMBER = auto()
    SHINGLES = auto()
    COBBLES = auto()
    THATCH = auto()
    PLATES = auto()
    PATINA = auto()
    WOOL = auto()
    LANTERN = auto()


class Look(NamedTuple):
    """How a block is drawn. No rule of the game reads it."""

    albedo: str = ""  # sRGB in hexadecimal; the tint of glass or a mirror; empty for the directions' colours
    recipe: Recipe = Recipe.MOTTLED
    accents: str = ""  # the recipe's further colours, with spaces between
    frieze: bool = False  # whether it carries the frieze of a maze's room
    rings: bool = False  # whether a lamp shines in rings


OPAQUE = BlockProperties()
FOLIAGE = BlockProperties(foliage=True)
TRANSPARENT = BlockProperties(glass=True)
UNPAINTED = Look(recipe=Recipe.DIRECTIONS)


class Block(IntEnum):
    """A row is the number that world files store, which never changes; the behaviour; and the look."""

    properties: BlockProperties
    look: Look

    def __new__(cls, number: int, properties: BlockProperties = OPAQUE, look: Look = UNPAINTED) -> Self:
        if not 0 <= number <= LAST_BLOCK_NUMBER or number in cls._value2member_map_:
            raise ValueError(f"The block number {number} is taken, or is above {LAST_BLOCK_NUMBER}.")
        block = int.__new__(cls, number)
        block._value_ = number
        block.properties = properties
        block.look = look
        return block

    AIR = 0, BlockProperties(top=0), UNPAINTED
    WALL = 1, OPAQUE, Look(recipe=Recipe.DIRECTIONS, frieze=True)
    LAMP = 2, BlockProperties(lamp=True), Look("fff3d6", Recipe.LANTERN, "e8cf9c")
    GOAL = 3, BlockProperties(lamp=True, hue=Hue.AMBER), Look("ffd25e", Recipe.LANTERN, "f0a030", rings=True)
    GLASS = 4, TRANSPARENT, Look("cdeff5")
    MIRROR = 5, BlockProperties(mirror=True), Look("d3dde4")
    LOWER_HALF = 6, BlockProperties(top=0.5), Look("dcc08e", Recipe.PLANKS)
    UPPER_HALF = 7, BlockProperties(bottom=0.5), Look("dcc08e", Recipe.PLANKS)
    LADDER = 8, BlockProperties(top=0, ladder=True), Look("e0b464", Recipe.STRATA)
    ROSE_GLASS = 9, TRANSPARENT, Look("fad0e2")
    AMBER_GLASS = 10, TRANSPARENT, Look("fce6b8")
    STONE = 11, OPAQUE, Look("8d8f98", Recipe.STONE)
    GRASS = 12, OPAQUE, Look("6fae42", Recipe.TURF, "7d573a fffbe8 ffd84a")
    WOOD = 13, FOLIAGE, Look("74502f", Recipe.TIMBER, "8a6038")
    LEAVES = 14, FOLIAGE, Look("3f8a35", Recipe.LEAVES, "58a23a")
    SAND = 15, OPAQUE, Look("e6d19c", Recipe.SAND)
    MARBLE = 16, OPAQUE, Look("dfdddb", Recipe.MARBLE)
    RED_LAMP = 17, BlockProperties(lamp=True, hue=Hue.CORAL), Look("ff8468", Recipe.LANTERN, "d8483c")
    GREEN_LAMP = 18, BlockProperties(lamp=True, hue=Hue.LIME), Look("b4f878", Recipe.LANTERN, "62c040")
    BLUE_LAMP = 19, BlockProperties(lamp=True, hue=Hue.AZURE), Look("84c8ff", Recipe.LANTERN, "4488e8")
    # It is solid as well, since saved worlds and chambers have players walk on it.
    WATER = 20, BlockProperties(liquid=True), Look("2684b8", Recipe.RIPPLES)
    HEDGE = 21, FOLIAGE, Look("357a3a", Recipe.LEAVES, "478f3e")
    BLOSSOM = 22, FOLIAGE, Look("fbaccb", Recipe.BLOSSOM, "ffd9e6")
    BRICK = 23, OPAQUE, Look("b85c44", Recipe.BRICKS, "b89c88")
    TERRACOTTA = 24, OPAQUE, Look("d98552", Recipe.TILES, "b56e48")
    SLATE = 25, OPAQUE, Look("505b6d", Recipe.ASHLAR)
    BRASS = 26, OPAQUE, Look("cfa348", Recipe.PLATES)
    NIGHT_TILE = 27, OPAQUE, Look("27326a", Recipe.TILES, "4a5288")
    LAVENDER = 28, OPAQUE, Look("9c86d6", Recipe.TILES, "8672be")
    TURQUOISE = 29, OPAQUE, Look("52bdb0", Recipe.TILES, "3fa094")
    PLASTER = 30, OPAQUE, Look("efdfc2", Recipe.MOTTLED)
    CLEAR_WATER = 31, BlockProperties(top=0, liquid=True), Look("3fa9de", Recipe.RIPPLES)
    DIRT = 32, OPAQUE, Look("7d573a", Recipe.SOIL)
    MEADOW_GRASS = 33, OPAQUE, Look("8abf48", Recipe.TURF, "7d573a ffe04a ff9ec0")
    FOREST_FLOOR = 34, OPAQUE, Look("4f8538", Recipe.LITTER, "64462f 77803a")
    DRY_GRASS = 35, OPAQUE, Look("b8b05a", Recipe.TURF, "946c44 e6dca0 d89a48")
    HEATHER = 36, OPAQUE, Look("8c6c9a", Recipe.LITTER, "5c4434 62804c")
    MOSS = 37, OPAQUE, Look("5a9040", Recipe.MOSS)
    SNOW = 38, OPAQUE, Look("f2f6fd", Recipe.POWDER)
    ICE = 39, OPAQUE, Look("a5d2ee", Recipe.ICE)
    GRAVEL = 40, OPAQUE, Look("8f8c8a", Recipe.GRAVEL, "9a8a78")
    CLAY = 41, OPAQUE, Look("a9998c", Recipe.MOTTLED)
    MUD = 42, OPAQUE, Look("57422f", Recipe.SOIL)
    GRANITE = 43, OPAQUE, Look("7b7780", Recipe.GRANITE, "968486")
    BASALT = 44, OPAQUE, Look("43444e", Recipe.COLUMNS)
    LIMESTONE = 45, OPAQUE, Look("cfc7b0", Recipe.STONE)
    RED_SAND = 46, OPAQUE, Look("d98a52", Recipe.SAND)
    SANDSTONE = 47, OPAQUE, Look("e0b97c", Recipe.STRATA)
    RED_ROCK = 48, OPAQUE, Look("b9573c", Recipe.STRATA)
    OCHRE_ROCK = 49, OPAQUE, Look("dc9556", Recipe.STRATA)
    PALE_ROCK = 50, OPAQUE, Look("e8cba8", Recipe.STRATA)
    PINE_WOOD = 51, FOLIAGE, Look("573b2a", Recipe.BARK, "b8884e")
    BIRCH_WOOD = 52, FOLIAGE, Look("e2ded0", Recipe.BIRCH_BARK, "d8be88 45403c")
    PINE_NEEDLES = 53, FOLIAGE, Look("28664a", Recipe.NEEDLES, "367a4c")
    BIRCH_LEAVES = 54, FOLIAGE, Look("84b53f", Recipe.LEAVES, "a0c648")
    AUTUMN_LEAVES = 55, FOLIAGE, Look("dd852a", Recipe.LEAVES, "e8a530")
    RED_LEAVES = 56, FOLIAGE, Look("bc3f2d", Recipe.LEAVES, "d45a30")
    JACARANDA = 57, FOLIAGE, Look("9482e0", Recipe.BLOSSOM, "b8a8f4")
    CACTUS = 58, OPAQUE, Look("4f9a54", Recipe.CACTUS, "e4e2b0")
    PLANKS = 59, OPAQUE, Look("b88a52", Recipe.PLANKS)
    DARK_PLANKS = 60, OPAQUE, Look("6b4a30", Recipe.PLANKS)
    COBBLESTONE = 61, OPAQUE, Look("86848a", Recipe.COBBLES)
    STONE_BRICK = 62, OPAQUE, Look("9a9aa2", Recipe.ASHLAR)
    ROOF_TILE = 63, OPAQUE, Look("b4503c", Recipe.SHINGLES)
    THATCH = 64, OPAQUE, Look("cfae5e", Recipe.THATCH)
    COPPER = 65, OPAQUE, Look("4fa58e", Recipe.PATINA, "a8764e")
    GOLD = 66, OPAQUE, Look("f0c040", Recipe.PLATES)
    IRON = 67, OPAQUE, Look("b4b9c2", Recipe.PLATES)
    WHITE_WOOL = 68, OPAQUE, Look("f0ece2", Recipe.WOOL)
    RED_WOOL = 69, OPAQUE, Look("c83c3c", Recipe.WOOL)
    YELLOW_WOOL = 70, OPAQUE, Look("f0c93c", Recipe.WOOL)
    GREEN_WOOL = 71, OPAQUE, Look("4ca04c", Recipe.WOOL)
    BLUE_WOOL = 72, OPAQUE, Look("3c64c8", Recipe.WOOL)
    BLACK_WOOL = 73, OPAQUE, Look("30303a", Recipe.WOOL)
    GLOWSTONE = 74, BlockProperties(lamp=True, hue=Hue.AMBER), Look("ffd868", Recipe.EMBERS, "e8962e")
    CRYSTAL = 75, BlockProperties(lamp=True, hue=Hue.VIOLET), Look("b88cf8", Recipe.CRYSTAL, "e8d8ff")
    GLOW_MOSS = 76, BlockProperties(lamp=True, hue=Hue.TEAL), Look("3cc8a8", Recipe.SPORES, "b0ffe4")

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
SWIMMABLE = LIQUID & ~SOLID
CLIMBABLE = tabulate(lambda block: block.ladder)
HALF = tabulate(lambda block: block.half)
BOTTOMS = tabulate(lambda block: block.bottom, np.float64)
TOPS = tabulate(lambda block: block.top, np.float64)
FILLS = np.column_stack([(y > BOTTOMS) & (y < TOPS) for y in (0.25, 0.75)])  # the lower and the upper half
HUES = tabulate(lambda block: block.hue, np.uint8)

# A shape may be made of any block that fills its cell.
MATERIALS = tuple(block for block in Block if block.properties.solid and not block.properties.half)
