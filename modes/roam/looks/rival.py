"""How a replay's ghost looks: a round, glowing sprite, whose tail and sparks follow it through the slices."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.render.palette import Colour
from game.render.things.drawables import Capsules, Drawable
from game.roam.entities.rival import Rival
from game.roam.movement import UPWARD
from game.space.axes import Vector
from game.space.rotations import ease
from modes.roam.looks.look import GaugeMark

RIVAL_COLOUR = Colour.of("9ff0ff")
TAIL_COLOUR = Colour.of("8f9dff")
EYE_COLOUR = Colour.of("0c1030")
MOUTH_COLOUR = Colour.of("3d4a9c")
HEAD_RADIUS_CELLS = 0.5
DROP_CELLS = 0.25  # below its player's eye, so that it does not fill the view of one who follows it
NEAREST_CELLS, FULL_SIZE_CELLS = 0.5, 2.8  # from the eye: between these it shrinks away
TAIL_BALLS = 12
TAIL_SECONDS = 0.22  # by which its tip lags
TAIL_CELLS = 0.85  # by which that hangs down
SPARKS = 10
SPARK_SECONDS = 0.3  # between two of them
SPARK_RADIUS_CELLS = 0.07
GHOST_OPACITY = 1.3


class Part(NamedTuple):
    start: Vector
    end: Vector
    radius: float
    colour: Colour
    glow: float


def rival_look(rival: Rival) -> Iterable[Drawable]:
    figure = [part for part in _figure(rival) if part.radius > 1e-3]
    sparks = [part for part in _sparks(rival) if part.radius > 1e-3]
    for parts, ghost in ((figure, GHOST_OPACITY), (sparks, 0.0)):
        if parts:
            starts, ends, radii, colours, glows = map(np.array, zip(*parts, strict=True))
            ghosts, one_body = np.full(len(parts), ghost), np.zeros(len(parts), int)
            yield Capsules(starts, ends, radii, colours[:, :3], glows, ghosts, np.zeros((0, 5)), one_body)


def rival_marks(rival: Rival) -> Iterable[GaugeMark]:
    yield GaugeMark(rival.at, RIVAL_COLOUR)


def _size(rival: Rival, at: Vector) -> float:
    if rival.watcher is None:
        return 1.0
    return ease((math.dist(at, rival.watcher) - NEAREST_CELLS) / (FULL_SIZE_CELLS - NEAREST_CELLS))


def _figure(rival: Rival) -> Iterable[Part]:
    at, frame = rival.pose
    seconds, size = rival.seconds, _size(rival, at)
    head = at + (0.05 * math.sin(3 * seconds) - DROP_CELLS) * UPWARD

    def part(
        start: Sequence[float], end: Sequence[float], radius: float, colour: Colour, glow: float
    ) -> Part:
        return Part(head + size * frame @ start, head + size * frame @ end, size * radius, colour, glow)

    yield Part(head, head, size * HEAD_RADIUS_CELLS, RIVAL_COLOUR, 0.55)
    wave = 0.12 * math.sin(7 * seconds)
    for side in (-1, 1):
        # The face runs along the ghost's own w, so that any slice near its middle has one.
        yield part((0.16 * side, 0.07, 0.41, -0.16), (0.16 * side, 0.07, 0.41, 0.16), 0.095, EYE_COLOUR, 0)
        yield part((0, -0.14, 0.475, 0), (0.075 * side, -0.105, 0.475, 0), 0.016, MOUTH_COLOUR, 0.3)
        hand = (0.6 * side, side * wave - 0.2, 0.12, 0)
        yield part((0.36 * side, -0.24, 0.04, 0), hand, 0.105, RIVAL_COLOUR, 0.5)
    for share in np.linspace(0, 1, TAIL_BALLS + 1)[1:].tolist():
        lag = (rival.place(seconds - share * TAIL_SECONDS) - at).clip(-1.5, 1.5)
        sway = frame @ (0.22 * math.sin(5 * seconds - 4 * share), 0, -0.3, 0) * share**2
        ball = head + size * (lag + sway - share * TAIL_CELLS / (1 + math.hypot(*lag)) * UPWARD)
        radius = min(size, _size(rival, ball)) * HEAD_RADIUS_CELLS * (1 - 0.85 * share**1.4)
        yield Part(ball, ball, radius, RIVAL_COLOUR.toward(TAIL_COLOUR, share), 0.5)


def _sparks(rival: Rival) -> Iterable[Part]:
    """The sparks behind a rival, which stay where they were dropped and dwindle."""
    latest = math.floor(rival.seconds / SPARK_SECONDS)
    for number in range(max(1, latest - SPARKS + 1), latest + 1):
        age = (rival.seconds / SPARK_SECONDS - number) / SPARKS
        at = rival.place(number * SPARK_SECONDS) - (DROP_CELLS + 0.3 + 0.4 * age) * UPWARD
        yield Part(at, at, SPARK_RADIUS_CELLS * (1 - age) * _size(rival, at), RIVAL_COLOUR, 0.9)
