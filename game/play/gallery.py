"""The gallery: composed rooms, each with one marvel. Names in braces stand for keys."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.play.tutorial import hall
from game.space.axes import Plane, Vector
from game.space.frames import parse_turns
from game.space.rotations import rotation
from game.world.blocks import Block, Blocks
from game.world.shapes import Box, Sphere
from game.world.world import Spotlight, World

SLICE = 6.5  # the w at which each visit begins


@dataclass(frozen=True)
class Exhibit:
    title: str
    line: str
    make_world: Callable[[], World]


def _at(x: float, y: float, z: float, ana: float = 0) -> Vector:
    return np.array([x, y, z, SLICE + ana])


def _salon(lamps: bool = True) -> Blocks:
    """A hall with a marble floor and pilasters, the same in every slice."""
    blocks = hall(15, 8, 15, 11)
    blocks[:, 0] = Block.MARBLE
    for along in (1, 5, 11, 15):
        blocks[[1, 15], 1:-1, along] = blocks[along, 1:-1, [1, 15]] = Block.MARBLE
    if lamps:
        for across, along in ((3, 15), (13, 15), (1, 8), (15, 8), (8, 1)):
            blocks[across, 5, along, [2, 6, 10]] = Block.LAMP
    return blocks


def _hyperspheres() -> World:
    blocks = _salon()
    blocks[6:11, 1, 8:13] = Block.LOWER_HALF
    ring = [
        Sphere(
            _at(8.5 + 4.4 * math.cos(turn), 1.9, 10 + 3.8 * math.sin(turn), 0.62 * math.sin(2 * turn + 1)),
            0.8,
            kind,
        )
        for turn, kind in zip(
            np.linspace(0.35, 2 * math.pi + 0.35, 6, endpoint=False),
            (Block.MIRROR, Block.WALL, Block.MARBLE, Block.MIRROR, Block.ROSE_GLASS, Block.WALL),
            strict=True,
        )
    ]
    light = Spotlight(_at(4.5, 7.5, 6), (6, 5.2, 4.2))
    shapes = (Sphere(_at(8.5, 4, 10.5, 0.9), 2.3), *ring)
    return World(blocks, _at(8.5, 3.6, 2.6), rotation(Plane.YZ, 0.04), shapes, (light,))


def _sealed_room() -> World:
    blocks = _salon()
    case = blocks[6:11, 1:6, 8:13, 4:9]
    case[...] = Block.GLASS
    case[:, [0, -1]] = Block.WALL
    case[::4, :, ::4] = Block.MARBLE
    case[1:-1, 1:-1, 1:-1] = Block.AIR
    treasure = Box(_at(8.5, 3.5, 10.5), np.full(4, 0.55), Block.BLUE_LAMP, parse_turns("xz=35,yz=40,xw=25"))
    return World(blocks, _at(4.6, 3.8, 3.2), parse_turns("xz=-28,yz=2"), (treasure,))


def _turned_mirror() -> World:
    """Turned by 45 degrees in zw, it sends a ray that came along z off along w."""
    blocks = _salon()
    axes = rotation(Plane.ZW, math.pi / 4)
    mirror = Box(_at(8.5, 3.9, 9), np.array([3.2, 2.3, 0.05, 2.2]), Block.MIRROR, axes)
    rails = [
        Box(_at(8.5 + dx, 3.9 + dy, 9), np.array([wide, tall, 0.16, 2.2]), Block.WOOD, axes)
        for dx, dy, wide, tall in (
            (-3.3, 0, 0.16, 2.9),
            (3.3, 0, 0.16, 2.9),
            (0, 2.4, 3.4, 0.16),
            (0, -2.4, 3.4, 0.16),
        )
    ]
    unseen = [
        Sphere(_at(6.6, 2.2, 9, 3.6), 1.2),
        Sphere(_at(10.6, 2, 9, 3.2), 1.0, Block.MARBLE),
        Sphere(_at(8.9, 4.6, 9, 3.8), 0.6, Block.GREEN_LAMP),
    ]
    return World(blocks, _at(8.5, 3.6, 2.4), np.eye(4), (mirror, *rails, *unseen))


def _lamp_from_nowhere() -> World:
    lamp = _at(8.5, 4.2, 5.2, 2.4)
    casters = (
        Sphere(_at(6.9, 4.7, 9.3, 1.5), 0.95, Block.MARBLE),
        Box(_at(10.2, 4.3, 9.3, 1.5), np.full(4, 0.62), Block.MARBLE, parse_turns("xy=25,xz=30,zw=15")),
        Sphere(_at(5.8, 2, 8.6, 0.2), 1.0, Block.MARBLE),
        Sphere(lamp, 0.3, Block.LAMP),
    )
    light = Spotlight(lamp, (34, 24, 13))
    return World(_salon(lamps=False), _at(9.3, 3.4, 2.4), parse_turns("xz=5"), casters, (light,), dark=True)


def _slanted_tesseract() -> World:
    blocks = _salon()
    blocks[6:11, 1, 8:13] = Block.LOWER_HALF
    # With a long diagonal nearly along w, its slices run from a tetrahedron through an octahedron and back.
    corner_first = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1], [-1, -1, -1, -1]]) / 2
    axes = parse_turns("xz=20,yz=12,xw=6") @ corner_first * [np.linalg.det(corner_first), 1, 1, 1]
    light = Spotlight(_at(12, 7.5, 5.5), (6, 5.2, 4.2))
    tesseract = Box(_at(8.5, 4.6, 10.5, 0.7), np.full(4, 1.5), axes=axes)
    return World(blocks, _at(6, 3.4, 3), parse_turns("xz=-18,yz=-5"), (tesseract,), (light,))


EXHIBITS = (
    Exhibit(
        "A hypersphere",
        "Each slice of a 4D ball is a ball. Hold {ANA} or {KATA}, and watch them swell and vanish.",
        _hyperspheres,
    ),
    Exhibit(
        "The sealed room",
        "Sealed on six sides, but a 4D room has eight. Hold {ANA} until it is gone, fly to where it stood, "
        "and come back with {KATA}.",
        _sealed_room,
    ),
    Exhibit(
        "A mirror turned into w",
        "It shows a slice in which you are not. Hold {ANA} to visit the things that it reflects.",
        _turned_mirror,
    ),
    Exhibit(
        "Shadows from nowhere",
        "The lamp lies ana of here, and so do the things that cast these shadows. Hold {ANA} to meet them.",
        _lamp_from_nowhere,
    ),
    Exhibit(
        "A slanted tesseract",
        "One rigid 4D cube, met corner first. Hold {ANA} or {KATA}, and its slice changes shape as you pass.",
        _slanted_tesseract,
    ),
)
