"""Words that stand in the world: signs, and how far away the nearest ghosts are."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from game.render.palette import Colour
from game.render.things.ghosts import Ghost
from game.roam.entities.sign import Sign
from game.space.axes import Face, Matrix, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.ui.widgets import even_lines
from game.world.rigid import BodyPart
from game.world.scene import Scene
from game.world.trace import Mask, is_clear

MAX_TAGS = 2
MAX_SIGNS = 6
SIGN_DEPTH_CELLS = 1.5  # from the slice, at which a sign has faded away
SIGN_RANGE_CELLS = 16.0  # from the eye, likewise
SIGN_WIDTH = 300
SIGN_LINES = 6
NEAR_PLANE_CELLS = 0.2  # ahead of the eye
WALL_TOLERANCE_CELLS = 0.15  # by which a sign may lie within what it hangs on


def draw_labels(
    ui: Ui,
    pose: Pose,
    lens: float,
    scene: Scene,
    signs: Sequence[Sign],
    ghosts: Sequence[Ghost],
    panels: Iterable[Rect] = (),
) -> None:
    """Nearer labels come first, and one that would cover another, or any of `panels`, is left out."""
    taken = [*panels]
    limit = len(taken) + MAX_SIGNS
    eye = pose.eye
    for sign in sorted(signs, key=lambda each: math.dist(each.at, eye)):
        hidden = float(pose.to_view(sign.at)[ANA])
        opacity = min(1, SIGN_DEPTH_CELLS - abs(hidden), (SIGN_RANGE_CELLS - math.dist(sign.at, eye)) / 3)
        at = sign.at - hidden * pose.frame[:, ANA]
        point = project(ui, pose, lens, at) if opacity > 0 and len(taken) < limit else None
        if point and is_clear(scene, eye, at, Mask.OPAQUE, WALL_TOLERANCE_CELLS):
            mirrored = sign.backward != (scene.is_chamber and float(sign.front @ pose.frame[:, ANA]) < -0.5)
            _draw_sign(ui, sign, point, opacity, mirrored, taken)
    outlines = [(ghost, rect) for ghost in ghosts if (rect := _screen_bounds(ui, pose, lens, ghost))]
    taken += [rect for _, rect in outlines]
    limit = len(taken) + MAX_TAGS
    for ghost, rect in outlines:
        if len(taken) < limit and is_clear(scene, eye, ghost.at, Mask.OPAQUE, ghost.radius / 2):
            near = math.dist(ghost.at, eye) / ghost.radius - 1  # it fades as one walks into it
            _draw_distance_tag(ui, ghost.offset, rect, min(1, 2.5 * ghost.strength, max(near, 0)), taken)


def _screen_bounds(ui: Ui, pose: Pose, lens: float, ghost: Ghost) -> Rect | None:
    """The box round it on the screen. Its radius would be too wide for what is flat, or long in w."""
    if not project(ui, pose, lens, ghost.at):
        return None
    points, radii = _corners(ghost.solid.parts)
    seen = pose.to_view(ghost.at + points @ ghost.solid.frame.T)
    zoom = ui.area.width / 2 * lens / np.maximum(seen[:, [FORWARD]], NEAR_PLANE_CELLS)
    places = np.array(ui.area.centre) + zoom * seen[:, : UP + 1] * (1, -1)
    low, high = (places - zoom * radii).min(axis=0), (places + zoom * radii).max(axis=0)
    return Rect(*low.tolist(), *(high - low).tolist())


@lru_cache(256)
def _corners(parts: tuple[BodyPart, ...]) -> tuple[Matrix, Matrix]:
    """Points, and a column of their radii. A ball is one point."""
    rows = [
        np.pad(part.polytope.vertices @ part.matrix.T + part.at, ((0, 0), (0, 1)))
        if part.polytope
        else np.append(part.at, part.radius)
        for part in parts
    ]
    table = np.vstack(rows)
    return table[:, :4], table[:, 4:]


def project(ui: Ui, pose: Pose, lens: float, at: Vector) -> Point | None:
    seen = pose.to_view(at)
    if seen[FORWARD] < NEAR_PLANE_CELLS:
        return None
    zoom = ui.area.width / 2 * lens / seen[FORWARD]
    x, y = (np.array(ui.area.centre) + zoom * seen[: UP + 1] * (1, -1)).tolist()
    return (x, y) if 0 < x < ui.area.width and 0 < y < ui.area.height else None


def _claim(ui: Ui, centre: Point, width: float, height: float, taken: list[Rect]) -> Rect | None:
    x = min(max(centre[0] - width / 2, 4), ui.area.width - width - 4)
    rect = Rect(x, centre[1] - height / 2, width, height)
    if rect.y < 0 or rect.bottom > ui.area.height or any(map(rect.overlaps, taken)):
        return None
    taken.append(rect)
    return rect


def _draw_sign(ui: Ui, sign: Sign, at: Point, opacity: float, mirrored: bool, taken: list[Rect]) -> None:
    canvas = ui.canvas
    size = theme.BODY - 1
    lines = even_lines(ui, sign.text, SIGN_WIDTH, size) or [""]
    if len(lines) > SIGN_LINES:
        lines[SIGN_LINES - 1 :] = [" ".join(lines[SIGN_LINES - 1 : SIGN_LINES + 1]) + "…"]
    width = min(max(canvas.width(line, size) for line in lines), SIGN_WIDTH)
    pitch = size * theme.LEADING
    if rect := _claim(ui, at, width + 24, len(lines) * pitch + 12, taken):
        accent = Colour(*sign.colour) if sign.colour else theme.TEXT
        canvas.box(rect, theme.PANEL.faded(0.85 * opacity), 8)
        canvas.box(rect, accent.faded(opacity * (0.9 if sign.colour else 0.3)), 8, stroke=1.5)
        ink = accent.toward(theme.TEXT, 0.7).faded(opacity)
        for number, line in enumerate(lines):
            place = (rect.centre[0], rect.y + 6 + (number + 0.5) * pitch)
            canvas.text(line, place, size, ink, align=0.5, fit=SIGN_WIDTH, mirrored=mirrored)


def _draw_distance_tag(ui: Ui, offset: float, ghost: Rect, opacity: float, taken: list[Rect]) -> None:
    canvas = ui.canvas
    face = Face.ANA if offset > 0 else Face.KATA
    text = f"{abs(offset):.1f} {face.name.lower()}"
    width = canvas.width(text, theme.SMALL) + 36
    x, y = ghost.centre
    aside = (ghost.width + width) / 2 + 3
    beside = (x, ghost.bottom + 14), (x, ghost.y - 14), (x + aside, y), (x - aside, y)
    if rect := next(filter(None, (_claim(ui, at, width, 22, taken) for at in beside)), None):
        colour = ui.palette.faces[face].toward(theme.TEXT, 0.25)
        middle = rect.centre[1]
        canvas.box(rect, theme.NIGHT.faded(0.6 * opacity), 11)
        icons.ana_kata_mark(canvas, (rect.x + 14, middle), offset, 5, colour.faded(opacity))
        canvas.text(text, (rect.x + 25, middle), theme.SMALL, theme.TEXT.faded(opacity))
