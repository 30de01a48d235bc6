"""The player, the goal, the gems, and the confetti when the goal is reached."""

import math
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from game.engine.entities import easing
from game.render.palette import GOAL, Colour, Palette
from game.render.stage.draw_options import INK, WHITE
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, X, Y, Z, faded
from game.space.axes import Matrix, Vector

SKIN_SHADE, CHEEK, HAT = Colour.of("b4b6e6"), Colour.of("ff9d94"), Colour.of("ff7a8a")
GOLD, SHUT = (GOAL, Colour.of("d9822b")), (Colour.of("b9b6c8"), Colour.of("5d5a78"))
GEM = Colour.of("f2ffff"), Colour.of("46c8f0")
BLINK_EVERY, BLINK_SECONDS = 3.7, 0.12
CONFETTI = 70
CONFETTI_SECONDS = 2.2
# The depth bias that keeps the player in front of their floor and of the blocks beside them.
CLEAR_OF_FLOOR = 0.85
AHEAD = np.zeros(3)  # the gaze of one who looks out of the picture
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
EDGES = np.array([pair for pair in combinations(_CORNERS, 2) if np.abs(pair[0] - pair[1]).sum() == 1])


def draw_player(
    drawing: Drawing,
    centre: Vector,
    gaze: Vector = AHEAD,
    *,
    stretch: float = 0,
    stride: float = 0,
    clock: float = 0,
    size: float = 1,
    opacity: float = 1,
    depth_bias: float = CLEAR_OF_FLOOR,
) -> None:
    """A round creature with one feeler, on the floor of the cell about `centre`, looking along `gaze`."""
    look, rise, _ = (drawing.framing.axes @ gaze).tolist()
    tall = 1 + 0.16 * stretch + 0.02 * math.sin(2.4 * clock)
    blinking = clock % BLINK_EVERY > BLINK_EVERY - BLINK_SECONDS
    sway = round(0.02 * math.sin(1.7 * clock), 3)
    flat = not drawing.framing.pitch
    table = _player_parts(round(look, 2), round(rise, 2), stretch, stride, sway, blinking, flat).copy()
    table[:, [8, 12]] *= opacity
    right, up = size / tall * drawing.right, size * tall * drawing.up
    centres = centre - 0.5 * Y + table[:, 1:2] * right + table[:, 2:3] * up
    depth_biases = depth_bias + 0.001 * np.arange(len(table))
    u, v = table[:, 3:4] * right, table[:, 4:5] * up
    drawing.patches(
        table[:, 0],
        centres,
        u,
        v,
        table[:, 5:9],
        table[:, 9:],
        0.2 * (table[:, 0] == Shape.DISC),
        depth_biases,
    )


@lru_cache(32)
def _player_parts(
    look: float, rise: float, stretch: float, stride: float, sway: float, blinking: bool, flat: bool
) -> Matrix:
    """Rows of shape, place across and up, half-width and half-height, fill and rim; from back to front."""
    swing = math.sin(2 * math.pi * stride)
    sway -= 0.1 * look + 0.06 * swing
    open_by = 0.15 if blinking else 1
    shade = WHITE if flat else SKIN_SHADE
    arms = 0.3 + 0.26 * stretch
    parts = [
        (Shape.DISC, sway / 2, 0.76, 0.014, 0.12, *SKIN_SHADE, *SKIN_SHADE),
        (Shape.BALL, sway, 0.88, 0.06, 0.06, *HAT, *HAT.toward(INK, 0.3)),
    ]
    for side in (-1, 1):
        foot = 0.12 * side + 0.03 * look + 0.1 * side * swing * look, 0.03 + 0.06 * max(side * swing, 0)
        parts.append((Shape.DISC, *foot, 0.095, 0.055, *INK, *INK))
        parts.append((Shape.DISC, 0.3 * side, arms + 0.05 * side * swing, 0.055, 0.075, *shade, *INK))
    parts.append((Shape.DISC, 0, 0.37, 0.3, 0.33, *INK, *INK))
    parts.append((Shape.BALL, 0, 0.37, 0.285, 0.315, *WHITE, *shade))
    for side in (-1, 1):
        across, up = 0.11 * look + 0.09 * side, 0.42 + 0.08 * rise
        parts.append((Shape.GLOW, across + 0.03 * side, up - 0.1, 0.07, 0.055, *CHEEK, *CHEEK))
        parts.append((Shape.DISC, across, up, 0.036, 0.058 * open_by, *INK, *INK))
    return np.array(parts)


def _bipyramid(sides: int, waist: float, top: float, bottom: float) -> tuple[Matrix, Matrix]:
    """The three corners of each facet, its tip first, and the facets' normals."""
    angles = np.arange(sides) * 2 * math.pi / sides
    ring = waist * np.stack([np.cos(angles), np.zeros(sides), np.sin(angles)], axis=1)
    tips = np.repeat([top * Y, -bottom * Y], sides, axis=0)
    a, b = np.tile(ring, (2, 1)), np.tile(np.roll(ring, 1, axis=0), (2, 1))
    normals = np.cross(a - tips, b - tips) * np.sign(tips[:, 1:2])
    return np.stack([tips, a, b]), normals / np.linalg.norm(normals, axis=1, keepdims=True)


OCTAHEDRON, BRILLIANT = _bipyramid(4, 0.27, 0.38, 0.38), _bipyramid(6, 0.21, 0.09, 0.24)


def _facing(drawing: Drawing, jewel: tuple[Matrix, Matrix], angle: float) -> tuple[Matrix, Matrix]:
    """The facets that face the eye, once it is spun about the upright."""
    cos, sin = math.cos(angle), math.sin(angle)
    spin = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
    normals = jewel[1] @ spin
    seen = normals @ drawing.away < 0
    return jewel[0][:, seen] @ spin, normals[seen]


def _draw_jewel(
    drawing: Drawing,
    facets: tuple[Matrix, Matrix],
    centre: Vector,
    size: float,
    tones: tuple[Colour, ...],
    depth_bias: float,
) -> None:
    tips, a, b = size * facets[0]
    normals = facets[1]
    light = np.clip(0.5 + normals @ (0.55 * Y - 0.5 * drawing.right), 0, 1)[:, None]
    colours = tones[1] + light * np.subtract(tones[0], tones[1])
    drawing.patches(
        Shape.FACET, centre + (a + b) / 2, (a - tips) / 2, (b - tips) / 2, colours, depth_bias=depth_bias
    )


def draw_goal(
    drawing: Drawing,
    centre: Vector,
    size: float,
    clock: float = 0,
    shut: bool = False,
    depth_bias: float = 0.1,
) -> None:
    """A slowly spinning golden octahedron. While it is shut it is grey and still, behind bars."""
    if size <= 0:
        return
    if shut:
        clock = 0
    centre = centre + 0.04 * math.sin(1.9 * clock) * Y
    if shut:
        drawing.sprites(Shape.DISC, centre, 0.42 * size, INK.faded(0.25), GOAL, 0.13, depth_bias + 0.4)
        across = size * np.outer([-0.2, 0, 0.2], drawing.right)
        reach = size * np.outer([0.34, 0.4, 0.34], drawing.up)
        drawing.patches(
            Shape.PANEL,
            centre + across,
            0.016 * size * drawing.right,
            reach,
            GOAL,
            depth_bias=depth_bias + 0.41,
        )
    else:
        drawing.sprites(Shape.GLOW, centre, 0.7 * size, GOAL.faded(0.5), depth_bias=depth_bias - 0.1)
    facets = _facing(drawing, OCTAHEDRON, 0.9 * clock + 0.1)
    _draw_jewel(drawing, facets, centre, size * (0.85 if shut else 1), SHUT if shut else GOLD, depth_bias)


def draw_goal_outline(drawing: Drawing, centre: Vector, opacity: float, clock: float) -> None:
    """Draw the outline of a goal that lies in another slice."""
    (tips, a, b), _ = _facing(drawing, OCTAHEDRON, 0.9 * clock + 0.1)
    starts, ends = centre + np.concatenate([tips, tips, a]), centre + np.concatenate([a, b, b])
    drawing.strokes(starts, ends, GOAL.faded(0.8 * opacity), 1.3, outline=0.5, depth_bias=IN_FRONT)


def draw_gems(
    drawing: Drawing, centres: Matrix, sizes: Vector, clock: float = 0, depth_bias: float = 0.1
) -> None:
    for centre, size in zip(centres[sizes > 0], sizes[sizes > 0], strict=True):
        at = centre + 0.04 * math.sin(2.3 * clock) * Y
        drawing.sprites(Shape.GLOW, at, 0.36 * size, INK.faded(0.55), detail=0.6, depth_bias=depth_bias - 0.1)
        _draw_jewel(drawing, _facing(drawing, BRILLIANT, 0.2 - 1.2 * clock), at, size, GEM, depth_bias)


def draw_outlines(
    drawing: Drawing, centres: Matrix, colours: ArrayLike, width: float, depth_bias: float = 0.06
) -> None:
    """The nine edges of each cell that face the eye."""
    depths = EDGES @ drawing.away
    near = EDGES[depths.max(axis=1) < depths.max() - 1e-6] if drawing.framing.pitch else EDGES
    starts, ends = (centres[:, None] + near[:, end] for end in (0, 1))
    tones = np.repeat(np.broadcast_to(colours, (len(centres), 4)), len(near), axis=0)
    drawing.strokes(starts, ends.reshape(-1, 3), tones, width, depth_bias=depth_bias)


def draw_spot(drawing: Drawing, blocks: Matrix, thing: Vector, colour: Colour, radius: float = 0.42) -> None:
    """The round shadow or glow of `thing` on the highest of `blocks` beneath it."""
    offsets = blocks - thing
    beneath = offsets[(np.abs(offsets[:, ::2]).max(axis=1) <= 0.5) & (offsets[:, 1] < -0.5), 1]
    if len(beneath):
        tone = colour.faded(1 / (0.75 - 0.25 * beneath.max()))
        spot = thing + (beneath.max() + 0.5) * Y
        drawing.patches(Shape.GLOW, spot, radius * X, radius * Z, tone, detail=0.8, depth_bias=0.03)


def draw_confetti(drawing: Drawing, centre: Vector, seconds: float, palette: Palette) -> None:
    if not 0 < seconds < CONFETTI_SECONDS:
        return
    index = np.arange(CONFETTI)
    angle, spread = 2.39996 * index, np.sqrt((index + 0.5) / CONFETTI)  # a sunflower's even spacing
    launch = np.stack([spread * np.cos(angle), 0.5 + 0.7 * (index * 0.37 % 1), spread * np.sin(angle)], 1)
    # The air soon stops each piece, and then it sinks.
    places = centre + 2.6 * launch * easing("out_expo", seconds / 1.7) - 0.5 * seconds**2 * Y
    spin = (angle + seconds * (4 + index % 5))[:, None]
    u = 0.06 * (np.cos(spin) * drawing.right + np.sin(spin) * drawing.up)
    v = 0.036 * (np.sin(spin) * drawing.right - np.cos(spin) * drawing.up) * np.cos(1.7 * spin)
    colours = faded(
        np.array([*palette.faces[1::2], GOAL])[index % 5], min(1, 2 * (CONFETTI_SECONDS - seconds))
    )
    drawing.patches(Shape.PANEL, places, u, v, colours, depth_bias=2 * IN_FRONT)
