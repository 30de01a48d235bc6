"""The map: the rooms seen so far, as a grid of flat grids. Within one, x runs right and z up the page."""

from itertools import pairwise, product

from game.roam.maze_map import MappedRoom, MazeMap
from game.roam.snapshot import Snapshot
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
ARCH = 12  # segments
LEGEND = 54
LEGEND_MARKS = {
    "up": 10,
    "down": 54,
    "+w": 115,
    "−w": 162,
    "you": 212,
    "trail": 265,
    "marker": 320,
    "goal": 392,
}
DIRECTIONS = {Face.MINUS_X: (-1, 0), Face.PLUS_X: (1, 0), Face.MINUS_Z: (0, 1), Face.PLUS_Z: (0, -1)}
# For a door to another grid: which way its chevron points, and which corner of the room it is in.
LEAPS = {
    Face.PLUS_Y: ((0, -1), (-0.6, -0.64)),
    Face.MINUS_Y: ((0, 1), (0.6, 0.64)),
    Face.ANA: ((1, 0), (0.64, -0.6)),
    Face.KATA: ((-1, 0), (-0.64, 0.6)),
}


class MapLayout:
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
        self.card = within.place(max(across * self.pitch + 70, 470), down * self.pitch + LEGEND + 46)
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


def draw_maze_map(ui: Ui, snapshot: Snapshot) -> None:
    if snapshot.maze is None:
        widgets.caption(ui, layout.middle(ui.area), "", "Only the rooms of a maze have a map.", down=0.5)
        return
    maze_map, here = snapshot.maze.map, snapshot.maze.room
    plan = MapLayout(maze_map.counts, here, layout.middle(ui.area))
    ui.canvas.remember((maze_map, ui.area, ui.palette), lambda: _draw_rooms(ui, maze_map, plan))
    (x, y), place, ahead = plan.centre(here), snapshot.maze.place, snapshot.pose.frame[:, FORWARD]
    x, y, reach = x + place[Axis.X] * plan.pitch, y - place[Axis.Z] * plan.pitch, max(9, 0.22 * plan.pitch)
    ui.canvas.line((x, y), (x + ahead[Axis.X] * reach, y - ahead[Axis.Z] * reach), theme.TEXT, 3)
    ui.canvas.circle((x, y), 0.5 * reach, theme.NIGHT)
    ui.canvas.circle((x, y), 0.5 * reach - 1.5, theme.TEXT)


def _draw_rooms(ui: Ui, maze_map: MazeMap, plan: MapLayout) -> None:
    canvas, (_, ys, _, ws) = ui.canvas, plan.spans
    widgets.panel(ui, plan.card)
    for y, w in product(ys, ws):
        grid = plan.grid(y, w)
        canvas.box(grid, theme.RAISED.faded(0.7), 4)
        if y == ys[-1]:
            canvas.text(
                f"w {w + 1}", (grid.centre[0], grid.y - 14), 13, ui.palette.axis(Axis.W), align=0.5, bold=True
            )
        if w == ws[0]:
            canvas.text(
                f"y {y + 1}", (grid.x - 9, grid.centre[1]), 13, ui.palette.axis(Axis.Y), align=1, bold=True
            )
    for room, mapped in maze_map.rooms.items():
        if plan.shows(room):
            _draw_room(ui, mapped, plan.centre(room), plan.pitch)
    for age, step in enumerate(pairwise(maze_map.trail[: -TRAIL - 2 : -1])):
        if all(map(plan.shows, step)):
            canvas.path(_stride(plan, *step), theme.TEXT.toward(theme.RAISED, 0.35 + 0.6 * age / TRAIL), 2)
    _draw_legend(ui, plan.card.place(440, LEGEND - 8, 0.5, 1))


def _stride(plan: MapLayout, one: Cell, other: Cell) -> list[Point]:
    """A step to another grid arches over the rooms between, so as not to seem to pass through them."""
    a, b = (complex(*plan.centre(room)) for room in sorted((one, other)))
    leap = (one[Axis.Y], one[Axis.W]) != (other[Axis.Y], other[Axis.W])
    rise = -2.4j * plan.pitch * (b - a) / abs(b - a) * leap
    points = (a + (b - a) * t + rise * t * (1 - t) for t in (n / ARCH for n in range(ARCH + 1)))
    return [(point.real, point.imag) for point in points]


def _draw_room(ui: Ui, room: MappedRoom, centre: Point, pitch: float) -> None:
    canvas, (x, y), half = ui.canvas, centre, 0.38 * pitch
    canvas.box(
        Rect(x - half, y - half, 2 * half, 2 * half), hue_colour(room.hue).toward(theme.NIGHT, 0.64), 3
    )
    for face, tried in room.doors.items():
        colour = theme.MUTED if tried else theme.ACCENT
        if face in DIRECTIONS:
            dx, dy = DIRECTIONS[face]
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
        canvas.circle(centre, 0.66 * half, theme.GOOD, stroke=2)


def _draw_legend(ui: Ui, rect: Rect) -> None:
    canvas, y = ui.canvas, rect.y + 8
    for face, word in zip(LEAPS, LEGEND_MARKS, strict=False):
        icons.chevron(canvas, (rect.x + LEGEND_MARKS[word], y), LEAPS[face][0], 5, theme.MUTED)
    you, trail, marker, goal = (rect.x + LEGEND_MARKS[word] for word in ("you", "trail", "marker", "goal"))
    canvas.circle((you, y), 5, theme.TEXT)
    canvas.line((trail - 6, y), (trail + 6, y), theme.TEXT.faded(0.6), 2)
    canvas.circle((marker, y), 5, theme.GOOD, stroke=2)
    icons.star(canvas, (goal, y), 6, theme.ACCENT)
    for word, across in LEGEND_MARKS.items():
        canvas.text(word, (rect.x + across + 10, y), 13, theme.MUTED)
    note = "Gold doors are not yet tried. In each grid, +x is right and +z is up."
    canvas.text(note, (rect.centre[0], y + 21), 13, theme.MUTED, align=0.5)
