"""All that decides one picture of a section."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.errors import BadInputError
from game.render.daylight import MORNING
from game.render.palette import STANDARD, Palette
from game.space.axes import Cell, Matrix, Vector
from game.space.frames import Pose
from game.world.scene import Spotlight

MAX_ORBS = 8


class Quality(Enum):
    LOW = 0  # no textures, haloes or reflections in water
    MEDIUM = 1
    HIGH = 2  # smooth outlines, and sharp shadows from the nearest lamp, and of shapes in the sun


def parse_quality(text: str) -> Quality:
    if text.upper() not in Quality.__members__:
        raise BadInputError(f"there is no quality '{text}'. Choose low, medium or high.")
    return Quality[text.upper()]


class Orb(NamedTuple):
    """A small ball of light that nothing collides with."""

    at: Vector
    radius: float  # of its halo; its core is three tenths of that
    colour: tuple[float, float, float]  # in linear light


@dataclass(frozen=True)
class ViewState:
    pose: Pose
    fov: float = 90  # degrees, across
    quality: Quality = Quality.MEDIUM
    palette: Palette = STANDARD
    torch: bool = False
    orbs: Sequence[Orb] = ()
    spotlights: Sequence[Spotlight] = ()  # besides the world's own
    friezes: bool = True
    buried: bool = False  # whether the eye may be inside a block
    aim: tuple[Cell, Cell] | None = None  # the first and last cells to outline, when building
    hour: float = MORNING  # of the day, in the land
    seconds: float = 0.0  # by which clouds and water move
    grid_lines: bool = False  # whether every material shows its blocks' edges
    sky_turn: Matrix | None = None  # while a gyro turns the world: from its directions to the sky's
    skipping: bool = True  # false only for the benchmark's baseline: cell by cell, with no tiles
