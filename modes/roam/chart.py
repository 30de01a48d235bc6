"""The map: the rooms seen so far, as a grid of flat grids. Within one, x runs right and z up the page."""

from itertools import pairwise, product

from game.play.snapshot import Chart, ChartedRoom, Snapshot
from game.space.axes import Axis, Cell, Face
from game.space.frames import FORWARD
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.roam import layout
from modes.roam.aids import hue_colour

SHOWN = 4  # rooms along each axis; a larger maze shows those around the player
BETWEEN = 0.3  # rooms' widths between two flat grids
LARGEST = 88
TRAIL = 14
LEGEND = 54
WAYS = {Face.MINUS_X: (-1, 0), Face.PLUS_X: (1, 0), Face.MINUS_Z: (0, 1), Face.PLUS_Z: (0, -1)}
# For a door to another grid: which way its chevron points, and which corner of the room it is in.
LEAPS = {
    Face.PLUS_Y: ((0, -1), (-0.6, -0.64)),
    Face.MINUS_Y: ((0, 1), (0.6, 0.64)),
    Face.ANA: ((1, 0), (0.64, -0.6)),
    Face.KATA: ((-1, 0), (-0.64, 0.6)),
}


class Sheet:
    """Where each room goes on the page."""

    def __init__(self, counts: Cell, here: Cell, within: Rect) -> None:
        starts = [
            min(max(at - SHOWN // 2, 0), max(count - SHOWN, 0))
            for at, count in zip(here, counts, strict=True)
        ]
        self.spans = [
            range(start, min(start + SHOWN, count)) for start, count in zip(starts, counts, strict=True)
        ]
        x, y, z, w = map(len, self.spans)
        across, down = w * (x + BETWEEN) - BETWEEN, y * (z + BETWEEN) - BETWEEN
        self.pitch = min(LARGEST, (within.width - 70) / across, (within.height - LEGEND - 46) / down)
        self.card = within.place(max(across * self.pitch + 70, 450), down * self.pitch + LEGEND + 46)
        self.body = Rect(
            self.card.centre[0] - across * self.pitch / 2 + 15,
            self.card.y + 34,
            across * self.pitch,
            down * self.pitch,
        )

    def grid(self, y: int, w: int) -> Rect:
        xs, ys, zs, ws = self.spans
        left, top = (w - ws.start) * (len(xs) + BETWEEN), (ys.stop - 1 - y) * (len(zs) + BETWEEN)
        pitch = self.pitch
        return Rect(self.body.x + left * pitch, self.body.y + top * pitch, len(xs) * pitch, len(zs) * pitch)

    def centre(self, room: Cell) -> Point:
        grid, (xs, _, zs, _) = self.grid(room[Axis.Y], room[Axis.W]), self.spans
        return (
            grid.x + (room[Axis.X] - xs.start + 0.5) * self.pitch,
            grid.bottom - (room[Axis.Z] - zs.start + 0.5) * self.pitch,
        )

    def shows(self, room: Cell) -> bool:
        return all(at in span for at, span in zip(room, self.spans, strict=True))


def draw_chart(ui: Ui, snapshot: Snapshot) -> None:
    chart, here = snapshot.chart, snapshot.room
    if chart is None or here is None:
        widgets.caption(ui, layout.middle(ui.area), "", "Only the rooms of a maze have a map.", down=0.5)
        return
    sheet = Sheet(chart.counts, here, layout.middle(ui.area))
    ui.canvas.remember((chart, ui.area, ui.palette), lambda: _draw_sheet(ui, chart, sheet))
    (x, y), place, ahead = sheet.centre(here), snapshot.place, snapshot.pose.frame[:, FORWARD]
    x, y, reach = x + place[Axis.X] * sheet.pitch, y - place[Axis.Z] * sheet.pitch, max(9, 0.22 * sheet.pitch)
    ui.canvas.line((x, y), (x + ahead[Axis.X] * reach, y - ahead[Axis.Z] * reach), theme.TEXT, 3)
    ui.canvas.circle((x, y), 0.5 * reach, theme.NIGHT)
    ui.canvas.circle((x, y), 0.5 * reach - 1.5, theme.TEXT)


def _draw_sheet(ui: Ui, chart: Chart, sheet: Sheet) -> None:
    canvas, (_, ys, _, ws) = ui.canvas, sheet.spans
    widgets.panel(ui, sheet.card)
    for y, w in product(ys, ws):
        grid = sheet.grid(y, w)
        canvas.box(grid, theme.RAISED.faded(0.7), 4)
        if y == ys[-1]:
            canvas.text(
                f"w {w + 1}", (grid.centre[0], grid.y - 14), 13, ui.palette.axis(Axis.W), align=0.5, bold=True
            )
        if w == ws[0]:
            canvas.text(
                f"y {y + 1}", (grid.x - 9, grid.centre[1]), 13, ui.palette.axis(Axis.Y), align=1, bold=True
            )
    for room, charted in chart.rooms.items():
        if sheet.shows(room):
            _draw_room(ui, charted, sheet.centre(room), sheet.pitch)
    for age, step in enumerate(pairwise(chart.trail[: -TRAIL - 2 : -1])):
        if all(map(sheet.shows, step)):
            canvas.line(
                sheet.centre(step[0]), sheet.centre(step[1]), theme.TEXT.faded(0.6 * (1 - age / TRAIL)), 2
            )
    _draw_legend(ui, sheet.card.place(420, LEGEND - 8, 0.5, 1))


def _draw_room(ui: Ui, room: ChartedRoom, centre: Point, pitch: float) -> None:
    canvas, (x, y), half = ui.canvas, centre, 0.38 * pitch
    canvas.box(
        Rect(x - half, y - half, 2 * half, 2 * half), hue_colour(room.hue).toward(theme.NIGHT, 0.64), 3
    )
    for face, tried in room.doors.items():
        colour = theme.MUTED if tried else theme.ACCENT
        if face in WAYS:
            dx, dy = WAYS[face]
            canvas.line(
                (x + dx * half, y + dy * half),
                (x + dx * pitch * 0.53, y + dy * pitch * 0.53),
                colour,
                0.15 * pitch,
            )
        else:  # pointing to the grid that it leads to
            (dx, dy), (across, down) = LEAPS[face]
            icons.chevron(canvas, (x + across * half, y + down * half), (dx, dy), 0.24 * half, colour)
    if room.has_goal:
        icons.star(canvas, centre, 0.55 * half, theme.ACCENT)
    if room.marked:
        canvas.circle(centre, 0.4 * half, theme.GOOD, stroke=2)


def _draw_legend(ui: Ui, rect: Rect) -> None:
    canvas, y = ui.canvas, rect.y + 8
    for number, (face, word) in enumerate(zip(LEAPS, ("up", "down", "+w", "−w"), strict=True)):
        icons.chevron(canvas, (rect.x + 10 + 66 * number, y), LEAPS[face][0], 5, theme.MUTED)
        canvas.text(word, (rect.x + 21 + 66 * number, y), 13, theme.MUTED)
    canvas.circle((rect.x + 276, y), 5, theme.TEXT)
    canvas.text("you", (rect.x + 287, y), 13, theme.MUTED)
    canvas.circle((rect.x + 342, y), 5, theme.GOOD, stroke=2)
    canvas.text("marker", (rect.x + 353, y), 13, theme.MUTED)
    note = "Gold doors are not yet tried. In each grid, +x is right and +z is up."
    canvas.text(note, (rect.centre[0], y + 21), 13, theme.MUTED, align=0.5)
