"""The plan with its fan of rays, and the view that they give."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.lab.rays import AXES, HALF_WIDTH, WALLS, Eye, Fan, cast
from game.render.lab.drawing import LabDrawing
from game.render.lab.flat import FlatSketch
from game.render.palette import Colour, Palette
from game.space.axes import Face, Matrix
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.lab.figures import Figure, Panel
from modes.lab.layout import picture

WALL_HEIGHT = 1.6
HAZE = 16  # the depth, in cells, at which a wall would be lost in the dark
SKETCH_SIDE = 440  # about that of a picture on the screen, so that exported lines are as thick
TINT = Colour.of("7f8ac4")


@dataclass(frozen=True)
class PlanLayout:
    """The plan laid in a room on the canvas, with z upward."""

    room: Rect

    @property
    def cell(self) -> float:
        return float(min(self.room.width / WALLS.shape[0], self.room.height / WALLS.shape[1]))

    def flat(self, points: Matrix) -> Matrix:
        return (points - np.divide(WALLS.shape, 2)) * (self.cell, -self.cell) + self.room.centre

    def under(self, point: Point) -> Point:
        x, z = np.subtract(point, self.room.centre) / (self.cell, -self.cell) + np.divide(WALLS.shape, 2)
        return float(x), float(z)


def draw_plan(ui: Ui, rect: Rect, eye: Eye, fan: Fan, followed: int) -> None:
    sheet = PlanLayout(picture(ui, rect, *_plan_words(eye, fan, followed), theme.ACCENT))
    walls = partial(_walls, ui.canvas, ui.palette, sheet, theme.RAISED, theme.NIGHT)
    ui.canvas.draw_cached((sheet, ui.palette), walls)
    _rays(ui.canvas, ui.palette, sheet, eye, fan, followed)


def draw_view(ui: Ui, rect: Rect, fan: Fan, followed: int) -> None:
    room = picture(ui, rect, *_view_words(followed), theme.ACCENT)
    ui.canvas.box(room, theme.NIGHT)
    ui.canvas.fade(room.place(room.width, room.height / 2, 0, 1), theme.RAISED, (0, -1))
    _stripes(ui.canvas, ui.palette, room, fan, followed)


def ray_figure(eye: Eye, count: int, followed: int) -> Figure:
    """The same two pictures for export, in tints that suit any background."""
    fan = cast(eye, count)
    square = Rect(0, 0, SKETCH_SIDE, SKETCH_SIDE)
    sheet = PlanLayout(square)
    room = square.place(SKETCH_SIDE, sheet.cell * WALLS.shape[1])

    def plan(palette: Palette) -> LabDrawing:
        sketch = FlatSketch(SKETCH_SIDE)
        _walls(sketch, palette, sheet, TINT.faded(0.4), TINT.faded(0.07))
        _rays(sketch, palette, sheet, eye, fan, followed)
        return sketch.drawing()

    def view(palette: Palette) -> LabDrawing:
        sketch = FlatSketch(SKETCH_SIDE)
        sketch.box(room, TINT.faded(0.07))
        sketch.box(room.place(room.width, room.height / 2, 0, 1), TINT.faded(0.18))
        _stripes(sketch, palette, room, fan, followed)
        return sketch.drawing()

    panels = Panel(*_plan_words(eye, fan, followed), plan), Panel(*_view_words(followed), view)
    return Figure.of("How the picture is made", *panels)


def _plan_words(eye: Eye, fan: Fan, followed: int) -> tuple[str, str, str]:
    length = math.dist(eye.position, fan.ends[followed])
    foot = f"Ray {followed + 1} goes {length:.1f} cells and meets a {fan.faces[followed]} face"
    return "Plan", "a flat maze, from above", foot


def _view_words(followed: int) -> tuple[str, str, str]:
    return "View", "one stripe for each ray", f"Stripe {followed + 1} is what that ray found"


def _rays(
    canvas: Canvas | FlatSketch, palette: Palette, sheet: PlanLayout, eye: Eye, fan: Fan, followed: int
) -> None:
    start = sheet.flat(eye.position).tolist()
    ends = sheet.flat(fan.ends).tolist()
    few = len(fan.faces) < 100
    for end, face in zip(ends, fan.faces, strict=True):
        canvas.line(start, end, palette.faces[face].faded(0.6 if few else 0.22), 1.2)
        canvas.circle(end, 2.6 if few else 1.8, palette.faces[face])
    canvas.line(start, ends[followed], theme.ACCENT, 2.5)
    canvas.circle(ends[followed], 5, theme.ACCENT)
    canvas.circle(start, 8, theme.TEXT)
    canvas.circle(sheet.flat(eye.position + eye.forward * 3 / sheet.cell).tolist(), 3.5, theme.NIGHT)


def _walls(
    canvas: Canvas | FlatSketch, palette: Palette, sheet: PlanLayout, wall: Colour, floor: Colour
) -> None:
    for cell in np.ndindex(WALLS.shape):
        x, y = sheet.flat(np.add(cell, (0.0, 1.0)))
        square = Rect(x, y, sheet.cell, sheet.cell)
        canvas.box(square if WALLS[cell] else square.inset(0.5), wall if WALLS[cell] else floor)
    for axis, along in zip((0, 1), np.eye(2)[::-1], strict=True):
        # From air into wall along an axis is that wall's minus face.
        change = np.diff(WALLS.astype(int), axis=axis)
        for before in np.argwhere(change):
            corner = before + 1.0 - along
            colour = palette.faces[Face.of(AXES[axis], -change[tuple(before)])]
            start, end = sheet.flat(np.array([corner, corner + along])).tolist()
            canvas.line(start, end, _dimmed(colour, 0.35), 2)


def _stripes(canvas: Canvas | FlatSketch, palette: Palette, room: Rect, fan: Fan, followed: int) -> None:
    count = len(fan.faces)
    focal = room.width / 2 / HALF_WIDTH
    stripes = [
        column.place(column.width, min(room.height, focal * WALL_HEIGHT / depth))
        for column, depth in zip(room.columns(count, 1.5 if count < 100 else 0), fan.depths, strict=True)
    ]
    for stripe, face, depth, cell in zip(stripes, fan.faces, fan.depths, fan.cells.tolist(), strict=True):
        canvas.box(stripe, _dimmed(palette.faces[face], depth / HAZE + 0.07 * (sum(cell) % 2)))
    canvas.box(stripes[followed].inset(-2), theme.ACCENT, 2, stroke=2)


def _dimmed(colour: Colour, amount: float) -> Colour:
    return colour.toward(theme.NIGHT, amount)
