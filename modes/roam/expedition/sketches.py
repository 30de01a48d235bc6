"""A region's fact as a picture: the three directions of its ground, with a slice sweeping through them.

Height is left out, so that the fourth direction can be drawn upward.
"""

import math
from itertools import pairwise

import numpy as np

from game.expedition.pasture import PastureTask
from game.expedition.regions import OLD_FOREST
from game.expedition.task import Task
from game.render.palette import Colour
from game.space.axes import Face, Matrix
from game.space.regular import CUBE_EDGES
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect

SWEEP_SECONDS = 9.0
YAW, YAW_SWAY, TIP = 0.5, 0.25, 0.42  # radians
SHEET = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
PEN_SIZE = 0.62
SEEN = 0.09  # of the picture's half height: how much of a line the slice shows
MAX_POINTS = 90
TRUNK = Colour.of("8a6038")


def _course(task: Task) -> Matrix:
    """The points of a task's course as x, z and w, from -1 to 1."""
    way = task.course.points
    if task.region is OLD_FOREST:
        way = way[(way[0, 1] + 2 < way[:, 1]) & (way[:, 1] < way[-1, 1] - 1)]  # the stair alone
    points = way[:: math.ceil(len(way) / MAX_POINTS), [0, 2, 3]]
    points = points - (points.min(axis=0) + points.max(axis=0)) / 2
    across = max(float(np.abs(points[:, :2]).max()), 1)
    return 0.85 * points / (across, across, max(float(np.abs(points[:, 2]).max()), 1))


def draw_sketch(ui: Ui, rect: Rect, task: Task, seconds: float) -> None:
    canvas, colour = ui.canvas, Colour.of(task.region.colour)
    seconds = SWEEP_SECONDS / 20 if ui.settings.reduced_motion else seconds
    yaw = YAW + YAW_SWAY * math.sin(seconds / 3)
    level = 0.8 * math.sin(math.tau * seconds / SWEEP_SECONDS)
    cos, sin = math.cos(yaw), math.sin(yaw)
    view = np.array([(cos, -sin * math.sin(TIP)), (-sin, -cos * math.sin(TIP)), (0, -math.cos(TIP))])
    view *= min(rect.width / 2.9, rect.height / 2.65)

    def shown(points: Matrix) -> list[Point]:
        return [(x, y) for x, y in (points @ view + rect.centre).tolist()]

    def on_the_sheet(points: Matrix) -> list[Point]:
        return shown(np.column_stack([points, np.full(len(points), level)]))

    is_pen = isinstance(task, PastureTask)
    lines = PEN_SIZE * CUBE_EDGES if is_pen else np.array(list(pairwise(_course(task))))
    if task.region is OLD_FOREST:  # the trunk is round in all three
        canvas.circle(rect.centre, 0.4 * abs(view[2, 1]), TRUNK)
    heights = lines[..., 2].mean(axis=1) - level
    for line in lines[heights < 0]:
        canvas.path(shown(line), colour.toward(theme.NIGHT, 0.35), 4)
    canvas.polygon(sheet := on_the_sheet(SHEET), theme.TEXT.faded(0.16))
    canvas.path(sheet, theme.TEXT.faded(0.7), 1.5, closed=True)
    for line in lines[heights >= 0]:
        canvas.path(shown(line), colour, 4)
    if is_pen and abs(level) < PEN_SIZE + SEEN / 2:
        canvas.path(ring := on_the_sheet(PEN_SIZE * SHEET), theme.TEXT, 4, closed=True)
        if abs(level) > PEN_SIZE - SEEN / 2:
            canvas.polygon(ring, theme.TEXT.faded(0.8))
    for line in () if is_pen else lines[np.abs(heights) < SEEN]:
        canvas.path(on_the_sheet(line[:, :2]), theme.TEXT, 7)
    x, y = max(sheet)
    card = Rect(min(x, rect.right - 64), y + 4, 68, 18)
    canvas.box(card, theme.NIGHT.faded(0.75), 8)
    canvas.text("your slice", card.centre, 13, align=0.5)
    for face, y in ((Face.ANA, rect.y + 8), (Face.KATA, rect.bottom - 8)):
        canvas.text(
            face.name.lower(), (rect.x, y), 13, ui.palette.faces[face].toward(theme.TEXT, 0.3), bold=True
        )
