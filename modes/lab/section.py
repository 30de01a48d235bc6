"""The section, with each side in the colour of the hyperface that it is cut from."""

import math

from game.render.palette import Colour
from game.space.axes import Matrix
from game.space.shapes import shape_name
from game.space.tesseract import Section, Side
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.camera import EYE_3D, LabCamera
from modes.lab.layout import picture


def draw_section(ui: Ui, rect: Rect, section: Section) -> None:
    solid = section.corners.shape[1] == 3
    size = f", {'volume' if solid else 'area'} {section.volume:z.3f}" if section.sides else ""
    meaning = "what we would see" if solid else "what lies in the plane"
    room = picture(ui, rect, "Section", meaning, shape_name(section).capitalize() + size, theme.TEXT)
    camera = LabCamera.fitting(room, 1.02)
    if section.sides:
        (_solid if solid else _polygon)(ui, camera, section)
        return
    for ring in section.polygons:
        ui.canvas.path(camera.flat(ring).tolist(), theme.ACCENT, 6 if len(ring) == 1 else 3, closed=True)


def _solid(ui: Ui, camera: LabCamera, section: Section) -> None:
    """The section is convex, so no side that faces the eye can hide another."""
    eye = camera.eye
    facing = {side.face: float(side.normal @ (eye - side.corners[0])) / EYE_3D for side in section.sides}
    points = {side.face: camera.flat(side.corners).tolist() for side in section.sides}
    front = [side for side in section.sides if facing[side.face] > 0]
    for side in front:
        ui.canvas.polygon(points[side.face], camera.lit(ui.palette.faces[side.face], side.normal))
    for side in section.sides:
        if facing[side.face] <= 0:
            ui.canvas.path(points[side.face], theme.NIGHT.faded(0.09), 1.2, closed=True)
    for side in front:
        ui.canvas.path(points[side.face], theme.TEXT, 1.8, closed=True)
    for side in front:
        narrowest = side.area * facing[side.face] / math.dist(side.corners.min(0), side.corners.max(0))
        _name(ui, side, camera.flat(side.corners.mean(axis=0)), theme.NIGHT, narrowest * camera.scale)


def _polygon(ui: Ui, camera: LabCamera, section: Section) -> None:
    ui.canvas.polygon(camera.flat(section.polygons[0]).tolist(), theme.ACCENT.faded(0.12))
    for side in section.sides:
        colour = ui.palette.faces[side.face]
        ui.canvas.path(camera.flat(side.corners).tolist(), colour, 7)
        beside = side.corners.mean(axis=0) + side.normal * 22 / camera.scale
        _name(ui, side, camera.flat(beside), colour, side.area * camera.scale)


def _name(ui: Ui, side: Side, at: Matrix, colour: Colour, room: float) -> None:
    """A name fades as its side gets too small to hold it."""
    if (opacity := min((room - 14) / 6, 1)) > 0:
        ui.canvas.text(str(side.face), (at[0], at[1]), 18, colour.faded(opacity), align=0.5, bold=True)
