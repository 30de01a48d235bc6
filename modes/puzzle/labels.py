"""The words on the two pictures: axes, rings, and where the goal lies in w."""

from collections.abc import Sequence

import numpy as np

from game.puzzle.motion import Moment
from game.render.palette import GOAL
from game.render.stage.lens import Lens
from game.render.stage.rings import Ring
from game.render.stage.slice_view import places
from game.render.stage.stage_map import Chart
from game.space.axes import Axis, Cell, Plane, Vector
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle.layout import PuzzleLayout


def _point(place: Vector) -> Point:
    return round(float(place[0]), 1), round(float(place[1]), 1)


def plane_name(ui: Ui, plane: Plane, at: Point, size: float, opacity: float = 1) -> None:
    """Its two letters, each in its axis's colour, meeting at `at`."""
    for axis, align in zip(plane.value, (1, 0), strict=True):
        ui.canvas.text(str(axis), at, size, ui.palette.axis(axis).faded(opacity), align=align, bold=True)


def _tripod(ui: Ui, lens: Lens, at: Point, axes: dict[Axis, Vector], length: float) -> None:
    for axis, direction in axes.items():
        direction = lens.span(direction) / lens.scale
        if (seen := float(np.linalg.norm(direction))) > 0.1:
            colour, tip = ui.palette.axis(axis), at + length * direction
            ui.canvas.line(at, _point(tip), colour, 1.6)
            icons.chevron(ui.canvas, _point(tip), tuple(direction / seen), 3, colour)
            ui.canvas.text(
                str(axis), _point(tip + 11 * direction / seen), theme.SMALL, colour, align=0.5, bold=True
            )


def draw_map_labels(ui: Ui, where: Chart, layout: PuzzleLayout) -> None:
    room, (x, y) = layout.chart, where.lens.centre
    reach = where.radius * where.lens.scale
    if where.flat:
        # A plate, as the sheet may pass behind the words.
        ui.canvas.box(Rect(x - 66, room.y - 11, 132, 23), theme.PANEL.faded(0.7), 11)
        ui.canvas.text("The whole stage", (x, room.y), theme.SMALL, theme.MUTED, align=0.5, bold=True)
        at = (room.right - 60, room.bottom - 24)
    else:
        at = (x - reach - 52, y + 0.8 * reach)
        for line, words in enumerate(("The whole stage", "with w upward")):
            place = (round(x + reach), round(y + 0.8 * reach) + 17 * line - 8)
            ui.canvas.text(words, place, theme.SMALL - 1, theme.MUTED, bold=not line)
    _tripod(ui, where.lens, at, {axis: where.direction(axis) for axis in where.shown}, 26)


def draw_ring_labels(ui: Ui, rings: list[Ring]) -> None:
    for ring in rings:
        knob, centre = ring.lens.place([ring.points(ring.knob), ring.centre])
        outward = (knob - centre) / max(float(np.linalg.norm(knob - centre)), 1e-6)
        x, y = _point(knob + outward * (31, 25))
        ui.canvas.box(Rect(x - 15, y - 10, 30, 20), theme.PANEL.faded(0.8), 7)
        plane_name(ui, ring.plane, (x - 1, y - 1), theme.SMALL)


def goal_tag(lens: Lens, moment: Moment, marked: Sequence[Cell], width: float, room: Rect) -> Rect:
    """Above the goal, or on the first other side where it covers neither the player nor a marked cell."""
    goal, *others = lens.place(places(moment, [moment.stage.goal, moment.stage.player, *marked]))
    clear, half = 0.42 * lens.scale, np.array([width / 2, 11])
    cards = []
    for direction in ((0, -1), (1, 0), (-1, 0), (0, 1)):
        x, y = _point(goal + direction * (half + clear + 1) - half)
        cards.append(Rect(min(max(x, room.x - 10), room.right + 10 - width), y, width, 22))
    return min(
        cards, key=lambda card: sum(card.inset(-clear, -1.5 * clear).holds(_point(at)) for at in others)
    )


def draw_stage_labels(
    ui: Ui, lens: Lens, moment: Moment, layout: PuzzleLayout, marked: Sequence[Cell]
) -> None:
    room, stage = layout.stage, moment.stage
    if stage.flat:
        ui.canvas.box(room.inset(-16, -12), theme.LINE, theme.RADIUS, stroke=1)
        ui.canvas.text(
            "What you see", (room.centre[0], layout.chart.y), theme.SMALL, theme.MUTED, align=0.5, bold=True
        )
    corner = (room.x + 8, room.bottom - 10) if stage.flat else (room.x + 30, room.bottom - 50)
    _tripod(ui, lens, corner, dict(zip((Axis.X, Axis.Y, Axis.Z), np.eye(3), strict=True)), 26)
    away = stage.goal[Axis.W] - stage.player[Axis.W]
    if away and moment.turn is None:
        words = f"{abs(away)} {'ana, +w' if away > 0 else 'kata, −w'}"
        width = ui.canvas.width(words, theme.SMALL, True) + 32
        card = goal_tag(lens, moment, marked, width, room)
        x, y = card.x, card.centre[1]
        ui.canvas.box(card, theme.PANEL.faded(0.8), 11)
        icons.ana_kata_mark(ui.canvas, (x + 13, y), away, 5, ui.palette.axis(Axis.W))
        ui.canvas.text(words, (x + 23, y), theme.SMALL, GOAL, bold=True)
