"""Small drawn symbols, each about `size` from its centre to its edge."""

import math

from game.render.palette import Colour
from game.ui.canvas import Canvas
from game.ui.rect import Point


def chevron(canvas: Canvas, at: Point, direction: Point, size: float, colour: Colour) -> None:
    """An open arrowhead that points along the unit vector `direction`."""
    x, y = at
    dx = direction[0] * size
    dy = direction[1] * size
    back_x, back_y = x - dx / 2, y - dy / 2
    canvas.path([(back_x - dy, back_y + dx), (x + dx / 2, y + dy / 2), (back_x + dy, back_y - dx)], colour)


def arrow(canvas: Canvas, at: Point, direction: Point, size: float, colour: Colour) -> None:
    x, y = at
    dx = direction[0] * size
    dy = direction[1] * size
    canvas.line((x - dx, y - dy), (x + dx, y + dy), colour)
    chevron(canvas, (x + 0.65 * dx, y + 0.65 * dy), direction, 0.7 * size, colour)


def play(canvas: Canvas, at: Point, size: float, colour: Colour) -> None:
    x, y = at
    points = [(x - 0.7 * size, y - size), (x + size, y), (x - 0.7 * size, y + size)]
    canvas.polygon(points, colour)
    canvas.path(points, colour, 1.5, closed=True)


def star(canvas: Canvas, at: Point, size: float, colour: Colour, filled: bool = True) -> None:
    reaches = [(size * (0.48 if n % 2 else 1), n * math.pi / 5) for n in range(10)]
    points = [(at[0] + reach * math.sin(angle), at[1] - reach * math.cos(angle)) for reach, angle in reaches]
    if filled:
        canvas.polygon([at, *points, points[0]], colour)
    canvas.path(points, colour, 1.4, closed=True)


def ana_kata_mark(canvas: Canvas, at: Point, sign: float, size: float, colour: Colour) -> None:
    """Ana is a filled triangle that points up, and kata a hollow one that points down."""
    x, y = at
    up = math.copysign(size, sign)
    points = [(x, y - 0.9 * up), (x + size, y + 0.75 * up), (x - size, y + 0.75 * up)]
    if sign > 0:
        canvas.polygon(points, colour)
    canvas.path(points, colour, 1.5 if sign > 0 else max(1.5, size / 4), closed=True)
