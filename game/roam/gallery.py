"""The gallery: composed rooms, each with one marvel. Names in braces stand for keys."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.space.axes import Axis, Plane, Vector
from game.space.frames import ANA, Pose, parse_turns
from game.space.rotations import rotation
from game.world.blocks import Block, Blocks
from game.world.shapes import Box, Sphere
from game.world.world import Spotlight, World

SLICE = 6.5  # the w at which each visit begins
IN_THE_CASE = np.array([7.5, 4, 9.5, SLICE])
PAST = 4.7  # cells along w from there, beyond which there is nothing to see


@dataclass(frozen=True)
class Exhibit:
    title: str
    line: str
    make_world: Callable[[], World]
    remarks: tuple[tuple[Callable[[Vector], bool], str], ...] = ()  # where the eye is, and what is said there

    def says(self, pose: Pose) -> str:
        for applies, remark in self.remarks:
            if applies(pose.eye):
                return remark
        along = pose.eye[Axis.W] - SLICE
        if abs(along) > PAST and abs(pose.frame[Axis.W, ANA]) > 0.9:
            back = "{KATA}" if along * pose.frame[Axis.W, ANA] > 0 else "{ANA}"
            return f"You have gone past it along w. {back} brings you back."
        return self.line


def hall(*sides: int) -> Blocks:
    """An empty room of this size, with walls all round it."""
    return np.pad(np.zeros(sides, np.uint8), 1, constant_values=Block.WALL)


def _at(x: float, y: float, z: float, ana: float = 0) -> Vector:
    return np.array([x, y, z, SLICE + ana])


def _salon(lamps: bool = True) -> Blocks:
    """A hall with a stone floor and marble pilasters, the same in every slice."""
    blocks = hall(15, 8, 15, 11)
    blocks[:, 0] = Block.STONE
    for along in (1, 5, 11, 15):
        blocks[[1, 15], 1:-1, along] = blocks[along, 1:-1, [1, 15]] = Block.MARBLE
    if lamps:
        for across, along in ((3, 15), (13, 15), (8, 1)):
            blocks[across, 5, along, [3, 6, 9]] = Block.LAMP
    return blocks


def _hyperspheres() -> World:
    spheres = (
        Sphere(_at(8.5, 3.4, 10.5, 0.7), 2.4),
        Sphere(_at(4.6, 2.3, 9.6, 0.1), 1.3, Block.MARBLE),
        Sphere(_at(12.3, 2.5, 9.8, -0.6), 1.5, Block.SAND),
        Sphere(_at(6.4, 1.9, 7.4, 0.75), 0.9),
        Sphere(_at(10.4, 1.8, 7.2, -0.55), 0.8),
        Sphere(_at(12, 5.8, 9, 2.4), 1.3),
    )
    light = Spotlight(_at(5.5, 8, 5.5), (9, 7.4, 5.4))
    return World(_salon(), _at(8.5, 3.6, 2.2), rotation(Plane.YZ, 0.05), spheres, (light,))


def _sealed_room() -> World:
    blocks = _salon()
    blocks[6:9, 0, 8:11] = Block.SAND
    case = blocks[5:12, 1:7, 7:14, 5:9]
    case[...] = Block.GLASS
    case[:, [0, -1]] = Block.MARBLE
    case[1:-1, 1:-1, 1:-1, 1:] = Block.AIR  # its kata side stops a visitor in the treasure's slice
    treasure = Box(_at(9.1, 3.9, 11.7), np.full(4, 0.62), Block.RED_LAMP, parse_turns("xz=35,yz=40,xw=25"))
    return World(blocks, _at(3, 3.9, 1.8), parse_turns("xz=-32"), (treasure,))


def _in_the_case(eye: Vector) -> bool:
    return bool((np.abs(eye - _at(8.5, 4, 10.5)) < (2.5, 2, 2.5, 0.5)).all())


def _past_the_case(eye: Vector) -> bool:
    return bool(2.8 < eye[Axis.W] - SLICE < PAST + 1)


def _beside_the_case(eye: Vector) -> bool:
    return bool(eye[Axis.W] > SLICE and np.abs(eye - IN_THE_CASE)[: Axis.W].max() < 1.2)


def _turned_mirror() -> World:
    """Turned by 45 degrees in zw, it sends a ray that came along z off along w."""
    blocks = _salon()
    blocks[[6, 10], 5, 9, 11] = Block.LAMP
    axes = rotation(Plane.ZW, -math.pi / 4)
    mirror = Box(_at(8.5, 3.7, 9), np.array([3.2, 2.4, 0.05, 2.2]), Block.MIRROR, axes)
    backing = Box(_at(8.5, 3.7, 9.12), np.array([3.5, 2.7, 0.05, 2.2]), Block.WOOD, axes)
    unseen = (
        Sphere(_at(6.2, 2.4, 9, 3.6), 1.4),
        Sphere(_at(10.8, 2.1, 9, 3.2), 1.1, Block.MARBLE),
        Sphere(_at(8.9, 4.6, 9, 3.8), 0.8, Block.GRASS),
    )
    return World(blocks, _at(8.5, 3.6, 2.4), np.eye(4), (mirror, backing, *unseen))


def _lamp_from_nowhere() -> World:
    lamp = _at(8.5, 4.4, 7, 2.4)
    casters = (
        Sphere(_at(7.1, 4.7, 10.4, 1.5), 0.85, Block.MARBLE),
        Box(_at(10, 4.4, 10.4, 1.5), np.full(4, 0.55), Block.MARBLE, parse_turns("xy=25,xz=30,zw=15")),
        Sphere(_at(5.6, 2, 9.6, 0.2), 1.0),
        Sphere(lamp, 0.3, Block.LAMP),
    )
    light = Spotlight(lamp, (19, 14, 8))
    return World(_salon(lamps=False), _at(9.3, 3.4, 3.4), parse_turns("xz=5"), casters, (light,), dark=True)


def _slanted_tesseract() -> World:
    # With a long diagonal nearly along w, its slices run from a tetrahedron through an octahedron and back.
    corner_first = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1], [-1, -1, -1, -1]]) / 2
    axes = parse_turns("xz=62,yz=24,xw=6") @ corner_first * [np.linalg.det(corner_first), 1, 1, 1]
    light = Spotlight(_at(10.5, 8, 6), (9, 7.4, 5.4))
    tesseract = Box(_at(8.5, 4.3, 10.5, 0.55), np.full(4, 1.6), axes=axes)
    return World(_salon(), _at(6.6, 3.7, 2.8), parse_turns("xz=-14"), (tesseract,), (light,))


EXHIBITS = (
    Exhibit(
        "A hypersphere",
        "Each slice of a 4D ball is a ball. Hold {ANA} or {KATA}, and watch them swell and vanish.",
        _hyperspheres,
    ),
    Exhibit(
        "The sealed room",
        "This glass case is sealed on all six sides that you can see, but open toward ana. "
        "Hold {ANA} until the whole case is gone.",
        _sealed_room,
        (
            (_in_the_case, "You are inside, and crossed no wall. A 3D case cannot keep out a 4D visitor."),
            (_beside_the_case, "This is the place. Now hold {KATA} to come back, inside the case."),
            (_past_the_case, "The case is gone. Fly to the middle of the sandy square, where it stood."),
        ),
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
