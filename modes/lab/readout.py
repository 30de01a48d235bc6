"""The card beside the pictures: the moving and the fixed plane, and the live matrix."""

import numpy as np

from game.lab.captions import format_signed
from game.lab.nets import net
from game.lab.slicer import ShapeSlicer
from game.render.lab.drawing import polygon_edges
from game.space.axes import Axis, Matrix, Plane
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect

WIDTH = 236
DIAL = 104
PITCH = 24
BOX_EDGES = {size: np.unique(np.sort(polygon_edges(net(size, 0)), axis=1), axis=0) for size in (3, 4)}


def _parts(card: Rect) -> tuple[Rect, Rect]:
    inner = card.inset(10, 0)
    spare = min(max(0.0, card.height - 356) / 5, 30)
    upper = Rect(inner.x, card.y + 38 + spare, inner.width, DIAL)
    return upper, Rect(inner.x, upper.bottom + 36 + 2 * spare, inner.width, 7 * PITCH + spare)


def dials(card: Rect) -> list[Rect]:
    return _parts(card)[0].columns(2)


def draw(ui: Ui, card: Rect, slicer: ShapeSlicer) -> None:
    widgets.panel(ui, card)
    _heading(ui, card.x + widgets.PAD, card.y + 24, "Planes", "its axes on each")
    turning = {axis for plane in slicer.rates for axis in plane.value}
    for plane, rect in zip((slicer.plane, slicer.plane.fixed), dials(card), strict=True):
        _dial(ui, rect, slicer.pose, plane, moves=bool(turning & set(plane.value)))
    head, table = _parts(card)[1].split_top(PITCH, 6)
    _heading(ui, card.x + widgets.PAD, head.centre[1], "Matrix", "where its axes point")
    _matrix(ui, table, slicer.pose, turning)


def _heading(ui: Ui, x: float, y: float, title: str, meaning: str) -> None:
    ui.canvas.text(title, (x, y), bold=True)
    ui.canvas.text(meaning, (x + ui.canvas.width(title, bold=True) + 10, y + 1), theme.SMALL, theme.MUTED)


def _dial(ui: Ui, rect: Rect, pose: Matrix, plane: Plane, moves: bool) -> None:
    """A box's shadow on one plane: it goes round in the moving one, and not at all in the fixed one.

    For a cube the fixed plane has lost its w, so that shadow lies along the axis of the turn.
    """
    canvas = ui.canvas
    radius = rect.width / 2 - 2
    dimension = len(pose)
    axes = [axis for axis in plane.value if axis < dimension]
    onto = np.eye(4)[list(plane.value), :dimension] @ pose * [[radius - 4], [4 - radius]]
    canvas.circle(rect.centre, radius, theme.NIGHT)
    canvas.circle(rect.centre, radius, theme.ACCENT if moves else theme.LINE, stroke=1.2)
    for a, b in (BOX_EDGES[dimension] @ onto.T + rect.centre).tolist():
        canvas.line(a, b, theme.FAINT, 1)
    for axis, tip in enumerate((0.9 * onto.T + rect.centre).tolist()):
        canvas.line(rect.centre, tip, ui.palette.axis(axis), 2.5)
    label = f"{''.join(map(str, axes))} {'moves' if moves else 'is fixed'}"
    colour = theme.ACCENT if moves else theme.MUTED
    canvas.text(label, (rect.centre[0], rect.bottom + 13), theme.SMALL, colour, align=0.5, bold=True)


def _matrix(ui: Ui, rect: Rect, pose: Matrix, turning: set[Axis]) -> None:
    """A column is one of the shape's own axes, in its colour. A row is one of ours, lit while it changes."""
    canvas = ui.canvas
    axes = list(Axis)[: len(pose)]
    head, *rows = rect.rows(len(axes) + 1, min(rect.height / 5, 32), 0)
    rights = [cell.right - 8 for cell in head.split_left(20, 0)[1].columns(len(axes), 0)]
    for axis, right in zip(axes, rights, strict=True):
        canvas.text(
            f"+{axis}", (right, head.centre[1]), theme.SMALL, ui.palette.axis(axis), align=1, bold=True
        )
    for axis, row in zip(axes, rows, strict=True):
        y = row.centre[1]
        if axis in turning:
            canvas.box(row.inset(0, 1), theme.RAISED.faded(0.7), 6)
        canvas.text(str(axis), (row.x + 7, y), theme.SMALL, theme.MUTED, bold=True)
        for column, (value, right) in enumerate(zip(pose[axis].tolist(), rights, strict=True)):
            colour = ui.palette.axis(column) if abs(value) >= 0.005 else theme.FAINT
            canvas.text(format_signed(value), (right, y), theme.SMALL, colour, align=1)
