"""The round things in each kind of hall: balls, which swell and vanish as the slice passes through them."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from game.render.palette import Colour
from game.render.things.drawables import Solid
from game.space.axes import Cell
from game.world.halls.plan import HallPlan, Theme, orientation_matrix
from game.world.rigid import BodyPart, part_of
from game.world.rooms import Rooms


class Ornament(NamedTuple):
    at: tuple[float, float, float, float]  # as the furniture's cells are counted
    radius: float
    colour: str
    glow: float = 0.0


def _helix(radius: float, y: float, size: float, *colours: str, glow: float = 1.0) -> list[Ornament]:
    """Lanterns that wind along w, so that a light seems to circle the room as one slides."""
    return [
        Ornament(
            (radius * math.sin(2.4 * w), y, radius * math.cos(2.4 * w), w),
            size,
            colours[n % len(colours)],
            glow,
        )
        for n, w in enumerate(np.linspace(-3, 3, 13).tolist())
    ]


ORNAMENTS = {
    Theme.SANCTUM: _helix(2.3, 5.3, 0.38, "ffe08a"),
    Theme.POOL: [
        Ornament((0.8 * w + side * (0.5 + rise / 4), 2 + rise, 2.2, w), 0.36, "bfeaff", 0.45)
        for w in range(-3, 4)
        for side, rise in ((-1, 0.6 + w % 2), (1, 2.6 - w % 3 / 2))
    ],
    Theme.GROVE: [
        Ornament((2, 4.5, 2, 0), 1.55, "58a84e", 0.4),
        Ornament((-2, 4.4, 2.2, -0.9), 1.6, "f5a9c6", 0.4),
        Ornament((-2, 4.6, -2, -2.2), 1.5, "fbe3ea", 0.4),
        Ornament((2, 4.4, -2, 2), 1.6, "e8873c", 0.4),
        Ornament((-2, 4.4, 2, 2.9), 1.6, "e9c545", 0.4),
        Ornament((0, 4.4, 2.2, -3), 1.6, "a5d86a", 0.4),
        *(Ornament((1.2 + 0.5 * w, 3.9 + abs(w) / 2, 0.8, w), 0.22, "e5483c") for w in (-0.8, 0, 0.8)),
    ],
    Theme.COLONNADE: [
        Ornament((x, 5.2, 2 - abs(w), w), 0.45, "ffd9a0", 1) for w in range(-3, 4) for x in (-1.5, 1.5)
    ],
    Theme.GLOBE: [Ornament((0, 3.3, 2.2, 0), 1.75, "d8483f"), *_helix(2.4, 5.4, 0.4, "f3ead8", glow=0.3)],
    Theme.STAIR: [
        Ornament((x, 4.2 + x + w, 2, w), 0.7, "52bdb0") for x, w in ((0, 0), (-2, 1), (2, -2), (-3, 3))
    ],
    Theme.LIBRARY: [Ornament((-w, 1.95, 2, w), 0.45, "b8f0a0", 0.9) for w in range(-2, 3)],
    Theme.FORGE: [Ornament((0.5 * w, 2.1 + w % 2, 1.9, w / 2), 0.3, "ffb347", 1) for w in range(-3, 4)],
    Theme.ORRERY: [
        Ornament((0, 4, 2.2, 0), 0.95, "ffd36b", 1),
        *(
            Ornament(
                (2.1 * math.cos(2.4 * n), 4 + 1.5 * math.sin(2.4 * n), 1.8, n / 2),
                0.4 + n % 3 / 7,
                colour,
                0.35,
            )
            for n, colour in enumerate(
                ("c9b8ff", "e07a5a", "6fc3ff", "9be0a8", "f3ead8") * 2 + ("e07a5a",), -5
            )
        ),
    ],
    Theme.GROTTO: _helix(2.4, 1.0, 0.5, "7ff0dc", "c9a0ff", glow=0.8),
    Theme.DUNES: [
        Ornament((-2, 4.4, 2.4, -0.5), 1.3, "ffc766", 1),
        Ornament((2, 4.8, 2.4, 2.2), 1.0, "eef2ff", 0.8),
    ],
    Theme.ARBOUR: [
        Ornament((x, 2.0 + abs(w) % 2 * 0.4, 2.4, w), 0.8, colour, 0.3)
        for w, colour in zip(range(-3, 4), ("9c86d6", "f2a6c2", "e5483c") * 3, strict=False)
        for x in (-2.2 + w % 2, 2.2 - w % 2)
    ],
    Theme.ORGAN: _helix(1.9, 5.6, 0.34, "ffb0d0", "a0d8ff", "fff0a0"),
}


@cache
def _parts(theme: Theme, glow: float) -> tuple[BodyPart, ...]:
    return tuple(
        BodyPart(
            None,
            part_of("ball", 2 * each.radius).size,
            np.subtract(each.at, (0, 3, 0, 0)),
            colour=Colour.of(each.colour)[:3],
        )
        for each in ORNAMENTS[theme]
        if each.glow == glow
    )


def ornaments_of(plan: HallPlan, rooms: Rooms, room: Cell) -> Iterator[Solid]:
    theme = Theme(plan.themes[room])
    frame = orientation_matrix(int(plan.orientations[room])).astype(float)
    for glow in sorted({each.glow for each in ORNAMENTS[theme]}):
        yield Solid(_parts(theme, glow), rooms.centre(room), frame, glow=glow, ghost=False)
