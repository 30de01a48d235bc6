"""The player, the goal, and the confetti when one reaches the other."""

import math

import numpy as np

from game.render.palette import GOAL, Colour, Palette
from game.render.stage.blocks import SHADOW
from game.render.stage.cards import LAYER, Cards, Shape, faded
from game.space.axes import Axis, Vector

SKIN, SKIN_SHADE = Colour.of("ffffff"), Colour.of("b4b6e6")
CHEEK = Colour.of("ff9d94")
GOAL_SHADE = Colour.of("d9822b")
BLINK_EVERY, BLINK_SECONDS = 3.7, 0.12
CONFETTI, CONFETTI_SECONDS = 70, 2.2


def draw_player(
    cards: Cards, centre: Vector, facing: Vector, stretch: float, clock: float, palette: Palette, depth: float
) -> None:
    """A round creature with one feeler, standing on the floor of the cell about `centre`."""
    lens = cards.lens
    feet = lens.place(centre - (0, 0.5, 0))
    tall = 1 + 0.16 * stretch + 0.02 * math.sin(2.4 * clock)
    look = float(facing @ lens.axes[0])

    def oval(shape: Shape, x: float, y: float, wide: float, high: float, fill: Colour, rim: Colour) -> None:
        k = lens.scale
        at = feet + k * np.array([x / tall, -y * tall])
        cards.flat(shape, at, (k * wide / tall, 0), (0, -k * high * tall), fill, depth, rim)

    bead = palette.axis(Axis.W)
    sway = -0.09 * look + 0.02 * math.sin(1.7 * clock)
    root, tip = (feet + np.multiply(point, lens.scale) for point in ((0, -0.6 * tall), (sway, -0.84 * tall)))
    cards.strokes(root, tip, SKIN_SHADE, depth, 0.022 * lens.scale)
    oval(Shape.BALL, sway * tall, 0.86, 0.06, 0.06, bead, bead.toward(SHADOW, 0.3))
    for side in (-1, 1):
        oval(Shape.DISC, 0.13 * side + 0.03 * look, 0.04, 0.1, 0.055, SHADOW, SHADOW)
    oval(Shape.DISC, 0, 0.37, 0.305, 0.335, SHADOW, SHADOW)
    oval(Shape.BALL, 0, 0.37, 0.285, 0.315, SKIN, SKIN_SHADE if lens.pitch else SKIN)
    open_by = 0.15 if clock % BLINK_EVERY > BLINK_EVERY - BLINK_SECONDS else 1
    height = 0.42 + 0.05 * float(facing @ lens.axes[2])
    for side in (-1, 1):
        x = 0.085 * look + 0.095 * side
        oval(Shape.GLOW, x + 0.04 * side, height - 0.1, 0.075, 0.055, CHEEK, CHEEK)
        oval(Shape.DISC, x, height, 0.036, 0.058 * open_by, SHADOW, SHADOW)


def draw_goal(
    cards: Cards, centre: Vector, size: float, clock: float, depth: float, ghost: float = 0
) -> None:
    """A slowly spinning octahedron. `ghost` is the opacity of its outline at full size."""
    lens = cards.lens
    centre = centre + np.array([0, 0.04 * math.sin(1.9 * clock), 0])
    angles = 0.9 * clock + 0.3 + np.arange(4) * math.pi / 2
    waist = 0.27 * np.stack([np.cos(angles), np.zeros(4), np.sin(angles)], axis=1)
    a, b = np.tile(waist, (2, 1)), np.tile(np.roll(waist, 1, axis=0), (2, 1))
    poles = np.repeat([[0, 0.38, 0], [0, -0.38, 0]], 4, axis=0)
    normals = (a + b) / 0.27**2 + poles / 0.38**2
    seen = lens.depth(normals) < 0
    a, b, poles, normals = a[seen], b[seen], poles[seen], normals[seen] / np.linalg.norm(normals[0])
    if ghost:
        starts, ends = centre + np.concatenate([poles, poles, a]), centre + np.concatenate([a, b, b])
        cards.lines(starts, ends, GOAL.faded(0.7 * ghost), depth - LAYER, 0.7)
    if size <= 0:
        return
    cards.facing(Shape.GLOW, centre, 0.85 * size, GOAL.faded(0.5), depth)
    light = np.clip(0.55 + 0.55 * normals[:, 1] - 0.45 * normals @ lens.axes[0], 0, 1.15)[:, None]
    tones = np.clip(GOAL_SHADE + light * np.subtract(GOAL, GOAL_SHADE), 0, 1)
    u, v = size * (a - poles) / 2, size * (b - poles) / 2
    cards.solid(Shape.FACET, centre + size * (a + b) / 2, u, v, tones, depth)


def draw_confetti(cards: Cards, centre: Vector, seconds: float, palette: Palette) -> None:
    if not 0 < seconds < CONFETTI_SECONDS:
        return
    index = np.arange(CONFETTI)
    angle, spread = 2.39996 * index, np.sqrt((index + 0.5) / CONFETTI)  # a sunflower's even spacing
    launch = np.stack(
        [spread * np.cos(angle), 0.5 + 0.7 * (index * 0.37 % 1), spread * np.sin(angle)], axis=1
    )
    # The air soon stops each piece, and then it sinks.
    places = centre + 2.6 * launch * (1 - math.exp(-4 * seconds)) - (0, 0.5 * seconds**2, 0)
    spin = angle + seconds * (4 + index % 5)
    u = 0.06 * cards.lens.scale * np.stack([np.cos(spin), np.sin(spin)], axis=1)
    v = 0.6 * u[:, ::-1] * (1, -1) * np.cos(1.7 * spin)[:, None]
    colours = np.array([*palette.faces[1::2], GOAL])[index % 5]
    opacity = min(1, 2 * (CONFETTI_SECONDS - seconds))
    cards.flat(Shape.PANEL, cards.lens.place(places), u, v, faded(colours, opacity), -2 * LAYER)
