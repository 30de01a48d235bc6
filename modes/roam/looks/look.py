"""A look: all the ways in which one kind of entity shows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from game.render.palette import Colour
from game.render.section.state import Orb
from game.render.things.drawables import Drawable
from game.space.axes import Vector
from game.world.rigid import BodyPart, part_of
from game.world.scene import Spotlight


class GaugeMark(NamedTuple):
    at: Vector
    colour: Colour
    label: str = ""
    optional: bool = False  # whether it comes after the others of its kind


def _nothing(entity: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Look:
    """How a kind of entity is shown.

    Each function is given an entity, and yields what it shows as in this frame.
    """

    drawables: Callable[[Any], Iterable[Drawable]] = _nothing
    gauge_marks: Callable[[Any], Iterable[GaugeMark]] = _nothing
    orbs: Callable[[Any], Iterable[Orb]] = _nothing
    spotlights: Callable[[Any], Iterable[Spotlight]] = _nothing
    max_gauge_marks: int | None = None  # for the whole kind


@cache
def shaped(shape: str, *size: float) -> tuple[BodyPart, ...]:
    return (part_of(shape, np.array(size)),)
