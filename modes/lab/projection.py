"""The whole shape in perspective, with the cut marked in gold."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from game.lab.bench import Bench
from game.render.palette import Colour
from game.space import tesseract
from game.space.axes import Axis, Matrix
from game.space.tesseract import Section
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.lab.camera import CUBE_VIEW, LIGHT, LabCamera
from modes.lab.layout import picture
from modes.lab.words import signed

PATCH = 1.04  # the endless cut is drawn only this far from the shape's centre
SHRUNK = 0.19  # at full size, eight hyperfaces would fill the picture twice over

Mark = tuple[float, Callable[[], None]]  # a depth, and how to paint what lies there


def draw_projection(ui: Ui, rect: Rect, bench: Bench, section: Section) -> None:
    solid, hidden = bench.dimension == 4, Axis(bench.dimension - 1)
    foot = f"{'Our space' if solid else 'The plane'} cuts it at {hidden} = {signed(bench.offset)}"
    room = picture(ui, rect, "Projection", "all of it, flattened", foot, theme.ACCENT)
    if solid:
        _tesseract(ui, LabCamera.fitting(room, 1.28), bench, section)
    else:
        _cube(ui, LabCamera.fitting(room, 1.06, CUBE_VIEW), bench, section)


def _tesseract(ui: Ui, camera: LabCamera, bench: Bench, section: Section) -> None:
    _patch(ui, camera, bench)
    marks = [*_lines(ui, camera, tesseract.edges(4) @ bench.pose.T, theme.MUTED, 1.5)]
    marks += _hyperfaces(ui, camera, bench.pose)
    for ring in section.polygons:
        lifted = _lifted(ring, bench.offset)
        ui.canvas.polygon(camera.flat(lifted).tolist(), theme.ACCENT.faded(0.055))
        marks += _lines(ui, camera, np.stack([lifted, np.roll(lifted, 1, axis=0)], 1), theme.ACCENT, 2.6)
    corners = _lifted(section.corners, bench.offset)
    for point, depth in zip(camera.flat(corners).tolist(), camera.seen(corners)[:, 2], strict=True):
        marks.append((depth - 0.3, partial(ui.canvas.circle, point, 3.5, theme.ACCENT)))
    for _, paint in sorted(marks, key=lambda mark: -mark[0]):
        paint()


def _cube(ui: Ui, camera: LabCamera, bench: Bench, section: Section) -> None:
    """Solid beyond the plane and an outline before it. The plane parts the two, so the order is fixed."""
    pose, offset, mirror = bench.pose, bench.offset, np.array([1, 1, -1])
    near = []
    for face in tesseract.faces(3):
        square, normal = tesseract.squares(face, 3)[0] @ pose.T, pose @ face.normal[:3]
        colour, facing = ui.palette.faces[face], normal @ (camera.eye - square[0]) > 0
        if facing and len(far := tesseract.beyond(square, offset)):
            _tile(ui, camera.flat(far).tolist(), camera.lit(colour, normal), theme.TEXT)
        if len(part := tesseract.beyond(square * mirror, -offset) * mirror):
            near.append((facing, camera.flat(part).tolist(), colour))
    _patch(ui, camera, bench)
    cuts = [camera.flat(_lifted(ring, offset)).tolist() for ring in section.polygons]
    for points in cuts:
        ui.canvas.polygon(points, theme.ACCENT.toward(theme.NIGHT, 0.2))
    for facing, points, colour in sorted(near, key=lambda part: part[0]):
        _tile(ui, points, colour.faded(0.16 * facing), theme.TEXT.faded(0.85 if facing else 0.15))
    for points in cuts:
        ui.canvas.path(points, theme.ACCENT, 2.6, closed=True)


def _patch(ui: Ui, camera: LabCamera, bench: Bench) -> None:
    """A round piece of the cut: a disc of the plane, or a ball of the hyperplane."""
    angles = np.linspace(0, math.tau, 64, endpoint=False)
    rim = math.sqrt(PATCH**2 - bench.offset**2) * np.column_stack([np.cos(angles), np.sin(angles)])
    if bench.dimension == 4:
        rim = _lifted(rim, 0) @ camera.view  # a ball's outline always faces the eye
    points = camera.flat(_lifted(rim, bench.offset)).tolist()
    ui.canvas.polygon(points, theme.ACCENT.faded(0.035))
    ui.canvas.path(points, theme.ACCENT.toward(theme.NIGHT, 0.65), 1.2, closed=True)


def _lines(ui: Ui, camera: LabCamera, ends: Matrix, colour: Colour, width: float) -> Iterator[Mark]:
    depths = camera.seen(ends)[..., 2].mean(axis=1).tolist()
    for depth, (a, b) in zip(depths, camera.flat(ends).tolist(), strict=True):
        hazed = colour.toward(theme.NIGHT, min(max((0.4 + depth) / width, 0), 0.65))
        yield depth, partial(ui.canvas.line, a, b, hazed, width)


def _hyperfaces(ui: Ui, camera: LabCamera, pose: Matrix) -> Iterator[Mark]:
    """Each drawn small about its own centre, in its colour."""
    for face in tesseract.faces(4):
        centre = pose @ face.normal / 2
        squares = centre + (tesseract.squares(face, 4) @ pose.T - centre) * SHRUNK
        # The hyperface nearest along w encloses the farthest one in projection, so it turns to glass.
        opacity = min(4.1 + 8 * centre[-1], 1)
        seen, colour = camera.seen(squares), ui.palette.faces[face]
        normals = np.cross(seen[:, 1] - seen[:, 0], seen[:, 2] - seen[:, 0])
        lit = np.abs(normals @ LIGHT) / (np.linalg.norm(normals, axis=1) + 1e-12)
        depths = seen[..., 2].mean(axis=1).tolist()
        for depth, light, points in zip(depths, lit.tolist(), camera.flat(squares).tolist(), strict=True):
            shade = colour.toward(theme.NIGHT, 0.4 * (1 - light)).faded(opacity)
            yield depth, partial(_tile, ui, points, shade, colour)


def _tile(ui: Ui, points: list[Point], fill: Colour, rim: Colour) -> None:
    ui.canvas.polygon(points, fill)
    ui.canvas.path(points, rim, 1.2, closed=True)


def _lifted(points: Matrix, offset: float) -> Matrix:
    """From the cut's coordinates to those of the space round it."""
    return np.column_stack([points, np.full(len(points), offset)])
