"""What stands in each kind of hall. Whole numbers only, so that every machine builds the same.

X, Z and W run from -3 to 3. Y is 0 in the floor and 7 in the ceiling. The middle of a room stays open,
its showpiece stands toward +z, and every piece depends on W, so that no two slices look alike.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Face
from game.world.blocks import Block, Blocks
from game.world.halls.plan import SIDE, Theme, orientation_matrix
from game.world.light import Mask

Numbers: TypeAlias = NDArray[np.int64]
Layers: TypeAlias = Iterator[tuple[Mask, Block | Blocks]]  # each is painted over those before it

_CENTRE = np.array([SIDE // 2, 0, SIDE // 2, SIDE // 2]).reshape(4, 1, 1, 1, 1)
PLACES = np.indices((SIDE, SIDE + 1, SIDE, SIDE)) - _CENTRE
X, Y, Z, W = PLACES
FLOOR, CEILING = Y == 0, Y == SIDE
RING = np.maximum(abs(X), abs(Z))
ROUND = X**2 + Z**2 + W**2
BACK = Z == 3


def _by(number: Numbers, *kinds: Block) -> Blocks:
    """The kinds in turn, as the number grows."""
    return np.array(kinds, np.uint8)[number % len(kinds)]


def _at(x: int, y: int, z: int, w: int) -> Mask:
    cell: Mask = (x == X) & (y == Y) & (z == Z) & (w == W)
    return cell


def _sanctum() -> Layers:
    yield FLOOR, _by(RING + abs(W), Block.BRASS, Block.MARBLE)
    yield CEILING, _by(RING + abs(W), Block.BRASS, Block.PLASTER)
    yield (abs(X) == 3) & (abs(Z) == 3), _by(Y + W, Block.BRASS, Block.MARBLE, Block.MARBLE)
    yield BACK & (Y > 0), _by(np.maximum(abs(X), abs(Y - 3)) + abs(W), Block.BRASS, Block.NIGHT_TILE)
    yield (Y == 1) & (Z >= 2) & (abs(X) + abs(W) <= 2), Block.MARBLE


def _pool() -> Layers:
    """The waterfall crosses its wall as one slides."""
    yield FLOOR, _by(X + Z + W, Block.MARBLE, Block.TURQUOISE)
    yield FLOOR & (X**2 + (Z - 1) ** 2 + W**2 <= 9), Block.WATER
    yield CEILING, _by(RING + W, Block.MARBLE, Block.TURQUOISE)
    yield BACK & (Y > 0) & (6 - abs(X - W) >= Y), _by(Y + abs(X - W), Block.TURQUOISE, Block.MARBLE)
    yield (X == W) & (BACK & (Y <= 5) | (Z == 2) & (Y <= 1)), Block.WATER
    yield _at(0, 7, 0, 0), Block.LAMP


def _grove() -> Layers:
    """Spring lies toward kata, and autumn toward ana. The crowns of the trees are ornaments."""
    yield FLOOR, Block.GRASS
    yield FLOOR & ((X + 2 * Z + W) % 5 == 0), _by((W + 4) // 3, Block.BLOSSOM, Block.LEAVES, Block.TERRACOTTA)
    yield CEILING | BACK & (Y > 0), Block.WATER
    yield BACK & (Y > 0) & (1 + abs(X + W) % 4 // 2 >= Y), Block.HEDGE
    for x, z, w in ((2, 2, 0), (-2, 2, -1), (-2, -2, -2), (2, -2, 2), (-2, 2, 3), (0, 2, -3)):
        yield (x == X) & (z == Z) & (Y > 0) & (3 + (w == W) >= Y) & (abs(W - w) <= 1), Block.WOOD
    yield _at(0, 7, -1, 0), Block.LAMP


def _colonnade() -> Layers:
    """The columns step along the walls as one slides."""
    yield FLOOR, _by(X + Z + W, Block.MARBLE, Block.SLATE)
    yield CEILING, _by(RING + W, Block.PLASTER, Block.TERRACOTTA)
    rows = (RING == 3) & (Z > -3) & (Y > 0)
    yield rows & (Y == 6), Block.MARBLE
    yield rows & ((X + Z + W) % 2 == 0), _by(abs(Y - 3) // 2, Block.BRICK, Block.MARBLE)
    yield _at(0, 7, 0, 0), Block.LAMP


def _globe() -> Layers:
    """The ball itself is an ornament. These blocks lie within it, and keep the player out."""
    yield FLOOR, _by(np.sqrt(X**2 + (Z - 1) ** 2 + W**2).astype(int), Block.LAVENDER, Block.PLASTER)
    yield CEILING, _by(np.sqrt(ROUND).astype(int), Block.PLASTER, Block.LAVENDER)
    yield (Y == 1) & (X**2 + (Z - 2) ** 2 + W**2 <= 1), Block.BRASS
    yield _at(0, 3, 2, 0), Block.BRICK
    yield _at(0, 7, -1, 0), Block.LAMP


def _stair() -> Layers:
    """A stair that climbs along x and along w at once."""
    yield FLOOR, _by(Z + W, Block.TERRACOTTA, Block.PLASTER, Block.PLASTER)
    yield CEILING, _by(X + W, Block.WOOD, Block.PLASTER)
    tread = np.clip(X + W + 3, 0, 6)
    yield (Z >= 2) & (tread > Y), Block.BRICK
    yield (Z >= 2) & (tread == Y), Block.MARBLE
    yield (X == 3) & (Z < 2) & (np.clip(Z + W + 5, 0, 6) == Y), Block.MARBLE
    yield (Z == 3) & (tread + 1 == Y) & ((X + W) % 2 == 0), Block.BRASS
    yield _at(-1, 7, 0, 0), Block.LAMP


def _library() -> Layers:
    yield FLOOR | CEILING, Block.WOOD
    yield FLOOR & (abs(X) + abs(Z) + abs(W) <= 4), _by(abs(X) + abs(Z) + abs(W), Block.BRASS, Block.BRICK)
    cases = (BACK | (abs(X) == 3) & (-abs(W) <= Z)) & (Y > 0) & (5 - abs(W) // 2 * 2 >= Y)
    yield cases, Block.WOOD
    spines = (Block.BRICK, Block.PLASTER, Block.GRASS, Block.AIR, Block.BRASS, Block.WATER, Block.AIR)
    yield cases & (Y % 2 == 0), _by(X + 2 * Z + 2 * Y + 3 * W, *spines)
    yield (Y == 1) & (Z == 2) & (abs(X + W) <= 1), Block.WOOD
    yield _at(0, 6, -1, 0), Block.LAMP


def _forge() -> Layers:
    yield FLOOR | CEILING, Block.SLATE
    yield FLOOR & (X == (Z - 2) * W // 3), Block.TERRACOTTA
    yield (Z >= 2) & (Y > 0) & (abs(X) + abs(W) <= np.clip(5 - Y, 0, 2)), Block.BRICK
    yield (Z >= 2) & (Y == 3) & (abs(X) + abs(W) <= 2), Block.STONE
    yield (Z >= 2) & (Y > 0) & (Y <= 2) & (abs(X) + abs(W) <= 1), Block.AIR
    for x, w in ((-3, -2), (3, 2)):
        yield (Y > 0) & (3 - abs(X - x) - abs(Z - 1) - abs(W - w) >= Y), Block.BRASS
    yield _at(0, 0, 3, 0), Block.RED_LAMP
    yield _at(0, 7, -2, 0), Block.LAMP


def _orrery() -> Layers:
    yield FLOOR | CEILING | (Y > 0) & (BACK | (abs(X) == 3) & (abs(W) - 2 <= Z)), Block.NIGHT_TILE
    yield FLOOR & (abs(ROUND - 8) <= 2) | (Y == 1) & (X**2 + (Z - 2) ** 2 + W**2 <= 1), Block.BRASS
    yield _at(0, 7, -1, 0), Block.LAMP


def _grotto() -> Layers:
    yield FLOOR | CEILING | BACK, _by((X * X + Y + Z * 3 + W) // 3, Block.STONE, Block.SLATE)
    yield FLOOR & (abs(X + Z - W) <= 1), Block.WATER
    for x, z, w in ((-2, 2, 0), (3, 1, -1), (2, 2, 2), (-3, -2, 2), (2, -3, -3), (-3, 1, -3)):
        away = abs(X - x) + abs(Z - z) + abs(W - w)
        yield (4 + away <= Y) | (2 - 2 * away >= Y), Block.STONE
    yield _at(1, 0, 2, 0), Block.BLUE_LAMP
    yield _at(-1, 7, -1, 0), Block.LAMP


def _dunes() -> Layers:
    """Dusk falls toward ana."""
    yield (
        CEILING | BACK,
        _by(
            (W + 3) // 2 + (Y > 3), Block.BLOSSOM, Block.WATER, Block.WATER, Block.LAVENDER, Block.NIGHT_TILE
        ),
    )
    yield FLOOR | ((RING - 1) * abs((X - Z + 2 * W) % 8 - 4) // 5 >= Y), Block.SAND
    pyramid = 3 - np.maximum(np.maximum(abs(X - 1), 3 - Z), abs(W)) >= Y
    yield pyramid & (Y > 0), _by(Y, Block.SAND, Block.TERRACOTTA)
    yield _at(0, 7, 0, 0), Block.LAMP


def _arbour() -> Layers:
    blooms = _by((W + 3) // 2, Block.LAVENDER, Block.BLOSSOM, Block.PLASTER, Block.BRASS)
    yield FLOOR, _by((X + W) // 2 + Z // 2, Block.GRASS, Block.SAND)
    yield CEILING, Block.WATER
    yield (Y == 6) & ((X + W) % 2 == 1), Block.WOOD
    yield (Y == 6) & (RING >= 2) & ((2 * X + Z + 3 * W) % 5 == 0), blooms
    yield (RING == 3) & (Y == 1) | BACK & (Y > 0) & (Y <= 4), Block.HEDGE
    yield BACK & (Y > 0) & (Y + abs(X - W) <= 3) & (abs(X - W) <= 1), blooms
    yield _at(0, 7, 0, 0), Block.LAMP


def _organ() -> Layers:
    """The pipes are a wave that runs along w."""
    yield FLOOR, _by(X + W, Block.WOOD, Block.WOOD, Block.BRICK)
    yield CEILING, Block.LAVENDER
    tops = 6 - abs((X + W + 4) % 8 - 4)
    yield BACK & (Y > 0), Block.NIGHT_TILE
    yield BACK & (Y > 0) & (tops >= Y), _by(X, Block.BRASS, Block.TERRACOTTA)
    yield (Y == 1) & (Z == 2) & (abs(X) + abs(W) <= 3), _by(X + W, Block.MARBLE, Block.NIGHT_TILE)
    yield (abs(X) == 3) & (Z % 2 == 0) & (Y > 0) & (Z + abs(W) + 1 >= Y), Block.BRASS
    yield _at(0, 7, -1, 0), Block.LAMP


FURNISHINGS: dict[Theme, Callable[[], Layers]] = dict(
    zip(
        Theme,
        (
            *(_sanctum, _pool, _grove, _colonnade, _globe, _stair, _library),
            *(_forge, _orrery, _grotto, _dunes, _arbour, _organ),
        ),
        strict=True,
    )
)


# The two materials of the piece that stands against each wall that has no door.
RELIEFS = {
    Theme.SANCTUM: (Block.BRASS, Block.MARBLE),
    Theme.POOL: (Block.TURQUOISE, Block.WATER),
    Theme.GROVE: (Block.LEAVES, Block.GRASS),
    Theme.COLONNADE: (Block.BRICK, Block.MARBLE),
    Theme.GLOBE: (Block.LAVENDER, Block.BRASS),
    Theme.STAIR: (Block.MARBLE, Block.BRICK),
    Theme.LIBRARY: (Block.WOOD, Block.BRASS),
    Theme.FORGE: (Block.BRICK, Block.SLATE),
    Theme.ORRERY: (Block.NIGHT_TILE, Block.BRASS),
    Theme.GROTTO: (Block.STONE, Block.SLATE),
    Theme.DUNES: (Block.SAND, Block.TERRACOTTA),
    Theme.ARBOUR: (Block.HEDGE, Block.BLOSSOM),
    Theme.ORGAN: (Block.BRASS, Block.NIGHT_TILE),
}


@cache
def relief(theme: Theme, face: Face) -> Blocks:
    """A stepped gable, so that the view ends in something of this room whichever way one has turned."""
    across = sum(abs(PLACES[axis]) for axis in (Axis.X, Axis.Z, Axis.W) if axis != face.axis)
    gable = (PLACES[face.axis] * face.sign == 3) & (Y > 0) & (Y + across <= 4)
    return (gable * _by(Y + across, *RELIEFS[theme])).astype(np.uint8)


@cache
def furniture(theme: Theme, orientation: int = 0) -> Blocks:
    """The blocks of a room, with its ceiling."""
    blocks = np.zeros(X.shape, np.uint8)
    if orientation:
        blocks[tuple(np.tensordot(orientation_matrix(orientation), PLACES, 1) + _CENTRE)] = furniture(theme)
        return blocks
    for where, kind in FURNISHINGS[theme]():
        np.copyto(blocks, np.uint8(kind), where=where)
    return blocks
