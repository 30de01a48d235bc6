"""What is drawn flat over the ground view: the player, ana and kata, lines, and pins."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.controls.actions import Action
from game.render.ground.camera import OrbitCamera
from game.render.palette import Colour
from game.render.things.drawables import Beam
from game.space.axes import GROUND_AXES, Face, Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, Pose
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint, hint_width
from game.ui.rect import Point, Rect
from modes.roam.looks.look import GaugeMark

ARROW = np.array([(0, -0.25), (0.62, -0.6), (0, 1.15), (-0.62, -0.6)])  # right and forward, in cells
AXIS_CELLS = 3.0
MAX_PINS = 8
SLIDES = ((Face.KATA, Action.KATA), (Face.ANA, Action.ANA))


@dataclass(frozen=True, eq=False)
class Projection:
    area: Rect
    zoom: float  # layout units in a cell
    camera: OrbitCamera
    pose: Pose

    def __call__(self, at: Vector) -> Point:
        x, y, _ = self.zoom * self.camera.axes @ (at - self.pose.eye)[GROUND_AXES]
        return self.area.centre[0] + float(x), self.area.centre[1] - float(y)


def draw_player(ui: Ui, project: Projection) -> None:
    eye, frame = project.pose
    outline = [project(eye + frame[:, [RIGHT, FORWARD]] @ corner) for corner in ARROW]
    ui.canvas.path(outline, theme.NIGHT, 6, closed=True)
    ui.canvas.polygon(outline, theme.TEXT)
    ui.canvas.path(outline, theme.TEXT, 1.5, closed=True)


def draw_slide_arrows(ui: Ui, project: Projection, with_keys: bool) -> list[Rect]:
    """Ana and kata stand square to the sheet, however it is turned. Returns their labels."""
    eye, frame = project.pose
    start = project(eye)
    cards = []
    for face, action in SLIDES:
        tip = project(eye + face.sign * AXIS_CELLS * frame[:, ANA])
        length = max(math.dist(start, tip), 1e-6)
        dx, dy = (tip[0] - start[0]) / length, (tip[1] - start[1]) / length
        colour = ui.palette.faces[face].toward(theme.TEXT, 0.25)
        _outlined_line(ui, start, tip, colour, 3)
        head = [(tip[0] + a * dx - b * dy, tip[1] + a * dy + b * dx) for a, b in ((9, 0), (-5, 7), (-5, -7))]
        ui.canvas.path(head, theme.NIGHT, 4, closed=True)
        ui.canvas.polygon(head, colour)
        hint = KeyHint((action,) if with_keys else (), face.name.lower())
        width = hint_width(ui, hint) + 12
        card = Rect(tip[0] + dx * (width / 2 + 14), tip[1] + dy * 29, 0, 0).place(width, 30)
        ui.canvas.box(card, theme.NIGHT.faded(0.8), 9)
        draw_hint(ui, hint, (card.x + 4, card.centre[1]))
        cards.append(card)
    return cards


def draw_lines(ui: Ui, project: Projection, beams: Iterable[Beam]) -> None:
    for beam in beams:
        legs = [leg for ends in pairwise(map(project, beam.points)) if (leg := _clipped(project.area, *ends))]
        for colour, width in ((theme.NIGHT.faded(0.7), 5.5), (beam.colour, 3)):
            for leg in legs:
                ui.canvas.line(*leg, colour, width)


def draw_pins(ui: Ui, project: Projection, marks: Iterable[GaugeMark], taken: list[Rect]) -> None:
    """Each has a stalk to the sheet, which shows how far toward ana or kata it is."""
    canvas = ui.canvas
    eye, frame = project.pose
    ana: Matrix = frame[:, ANA]
    room = project.area.inset(24, 36)
    shown = [mark for mark in marks if room.contains(project(mark.at))][:MAX_PINS]
    for mark in shown:
        at = project(mark.at)
        foot = project(mark.at - float((mark.at - eye) @ ana) * ana)
        if stalk := _clipped(project.area, at, foot):
            canvas.line(*stalk, mark.colour.faded(0.8), 1.5)
        if room.contains(foot):
            canvas.circle(foot, 4, mark.colour, stroke=1.5)
        canvas.circle(at, 6.5, theme.NIGHT)
        canvas.circle(at, 5, mark.colour)
    for mark in shown:
        x, y = project(mark.at)
        card = Rect(x, y - 21, 0, 0).place(min(canvas.width(mark.label, theme.SMALL), 160) + 14, 22)
        if mark.label and not any(map(card.overlaps, taken)):
            taken.append(card)
            canvas.box(card, theme.NIGHT.faded(0.8), 8)
            ink = mark.colour.toward(theme.TEXT, 0.5)
            canvas.text(mark.label, card.centre, theme.SMALL, ink, align=0.5, fit=160)


def _outlined_line(ui: Ui, start: Point, end: Point, colour: Colour, width: float) -> None:
    ui.canvas.line(start, end, theme.NIGHT, width + 3)
    ui.canvas.line(start, end, colour, width)


def _clipped(area: Rect, start: Point, end: Point) -> tuple[Point, Point] | None:
    """The part of a line that lies in `area`."""
    first, last = 0.0, 1.0
    for a, b, low, high in zip(start, end, (area.x, area.y), (area.right, area.bottom), strict=True):
        enters, leaves = sorted(((low - a) / (b - a or 1e-9), (high - a) / (b - a or 1e-9)))
        first = max(first, enters)
        last = min(last, leaves)
    if first > last:
        return None
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (start[0] + first * dx, start[1] + first * dy), (start[0] + last * dx, start[1] + last * dy)
