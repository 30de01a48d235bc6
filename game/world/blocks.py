"""The one table of what each block is. The shader's constants are generated from it."""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Blocks: TypeAlias = NDArray[np.uint8]


class Block(IntEnum):
    """The numbers are those in world files."""

    AIR = 0
    WALL = 1
    LAMP = 2
    GOAL = 3
    GLASS = 4
    MIRROR = 5
    LOWER_HALF = 6
    UPPER_HALF = 7
    LADDER = 8
    ROSE_GLASS = 9
    AMBER_GLASS = 10
    STONE = 11
    GRASS = 12
    WOOD = 13
    LEAVES = 14
    SAND = 15
    MARBLE = 16
    RED_LAMP = 17
    GREEN_LAMP = 18
    BLUE_LAMP = 19
    WATER = 20
    HEDGE = 21
    BLOSSOM = 22
    BRICK = 23
    TERRACOTTA = 24
    SLATE = 25
    BRASS = 26
    NIGHT_TILE = 27
    LAVENDER = 28
    TURQUOISE = 29
    PLASTER = 30

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Finish(Enum):
    """What a surface does to a ray."""

    NONE = auto()
    MATTE = auto()
    GLOW = auto()
    GLASS = auto()
    MIRROR = auto()
    RUNGS = auto()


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


class Nature(NamedTuple):
    finish: Finish
    bottom: float = 0.0  # the solid part of the cell, along y
    top: float = 1.0
    hue: Hue = Hue.WHITE

    @property
    def solid(self) -> bool:
        return self.top > self.bottom

    @property
    def half(self) -> bool:
        return self.top - self.bottom == 0.5

    @property
    def stops_light(self) -> bool:
        return self.solid and self.finish is not Finish.GLASS


NATURES = dict.fromkeys(Block, Nature(Finish.MATTE)) | {
    Block.AIR: Nature(Finish.NONE, top=0),
    Block.LAMP: Nature(Finish.GLOW),
    Block.GOAL: Nature(Finish.GLOW, hue=Hue.AMBER),
    Block.GLASS: Nature(Finish.GLASS),
    Block.MIRROR: Nature(Finish.MIRROR),
    Block.LOWER_HALF: Nature(Finish.MATTE, top=0.5),
    Block.UPPER_HALF: Nature(Finish.MATTE, bottom=0.5),
    Block.LADDER: Nature(Finish.RUNGS, top=0),
    Block.ROSE_GLASS: Nature(Finish.GLASS),
    Block.AMBER_GLASS: Nature(Finish.GLASS),
    Block.RED_LAMP: Nature(Finish.GLOW, hue=Hue.CORAL),
    Block.GREEN_LAMP: Nature(Finish.GLOW, hue=Hue.LIME),
    Block.BLUE_LAMP: Nature(Finish.GLOW, hue=Hue.AZURE),
}


def tabulate(ask: Callable[[Nature], Any], dtype: type[Any] = np.bool_) -> NDArray[Any]:
    """An answer for every block number, to be indexed by a whole array of blocks."""
    table = np.zeros(256, dtype)
    table[: len(Block)] = [ask(NATURES[block]) for block in Block]
    return table


def lookup(table: NDArray[np.bool_], blocks: Blocks) -> NDArray[np.bool_]:
    """`table[blocks]`, several times as fast and without an index array eight times the size."""
    return np.frombuffer(blocks.tobytes().translate(table.tobytes()), np.bool_).reshape(blocks.shape)


SOLID = tabulate(lambda nature: nature.solid)
STOPS_LIGHT = tabulate(lambda nature: nature.stops_light)
GLOWS = tabulate(lambda nature: nature.finish is Finish.GLOW)
HALF = tabulate(lambda nature: nature.half)
BOTTOMS = tabulate(lambda nature: nature.bottom, np.float64)
TOPS = tabulate(lambda nature: nature.top, np.float64)
FILLS = np.column_stack([(y > BOTTOMS) & (y < TOPS) for y in (0.25, 0.75)])  # the lower and the upper half
HUES = tabulate(lambda nature: nature.hue, np.uint8)

# A shape may be made of any block that fills its cell.
MATERIALS = tuple(block for block in Block if NATURES[block].solid and not NATURES[block].half)
