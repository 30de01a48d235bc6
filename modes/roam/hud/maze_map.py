"""The map of a maze: a row of dioramas, one for each w, that hold the rooms seen so far."""

from dataclasses import dataclass
from itertools import pairwise, product

from game.render.palette import Colour
from game.roam.mazes.maze_map import MappedRoom, MazeMap
from game.roam.snapshot import RoomView, Snapshot
from game.space.axes import Axis, Cell, Face
from game.space.frames import FORWARD
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.roam.hud import layout
from modes.roam.hud.maze_symbols import draw_gem, draw_key, draw_lock, room_colour
from modes.roam.looks.colours import KEY_COLOURS

# Rooms along each axis; a larger maze shows those round the player.
MINIMAP_ROOMS = (3, 3, 3, 3)
MAP_ROOMS = (5, 3, 5, 5)
Z_STEP = 0.5 - 0.46j  # on the page, of one room along z. One along x is 1.
# In rooms.
STOREY_GAP = 0.4
SLICE_GAP = 0.1
TILE_HALF_WIDTH = 0.3
TILE_THICKNESS = 0.14
STUB_FRACTION = 0.62  # of the way to the next room, for a door that is not yet tried
ARC_SEGMENTS = 10
LEGEND_HEIGHT = 26


@dataclass(frozen=True)
class MapLayout:
    """Where each room goes on the page. Points are complex numbers, with the imaginary part down."""

    spans: tuple[range, ...]
    origin: complex
    pitch: float
    storey: float
    slice_width: float

    @classmethod
    def of(cls, counts: Cell, here: Cell, max_rooms: Cell, within: Rect, max_pitch: float) -> "MapLayout":
        starts = [
            min(max(at - n // 2, 0), max(count - n, 0))
            for at, count, n in zip(here, counts, max_rooms, strict=True)
        ]
        spans = tuple(
            range(s, min(s + n, count)) for s, count, n in zip(starts, counts, max_rooms, strict=True)
        )
        x, y, z, w = map(len, spans)
        storey = STOREY_GAP - z * Z_STEP.imag
        slice_width = x + 0.6 * z * Z_STEP.real + SLICE_GAP
        across, down = (w - 1) * slice_width + x + z * Z_STEP.real, y * storey
        pitch = min(max_pitch, within.width / across, within.height / down)
        spare = min(within.width / pitch - across, w - 1.0)
        slice_width = slice_width + spare / max(w - 1, 1)
        across = across + spare
        corner = complex(*within.centre) + complex(-across, down) * pitch / 2
        return cls(spans, corner + (0.5 + Z_STEP / 2) * pitch, pitch, storey, slice_width)

    def place(self, room: tuple[float, ...]) -> complex:
        x, y, z, w = (at - span.start for at, span in zip(room, self.spans, strict=True))
        return self.origin + (x + z * Z_STEP - 1j * y * self.storey + w * self.slice_width) * self.pitch

    def between(self, one: Cell, other: Cell, fraction: float) -> complex:
        """A step along w is an arc to the next diorama."""
        start, end = self.place(one), self.place(other)
        rise = -0.42j * abs(end - start) if one[Axis.W] != other[Axis.W] else 0
        return start + (end - start) * fraction + rise * fraction * (1 - fraction)

    def shows(self, room: Cell) -> bool:
        return all(at in span for at, span in zip(room, self.spans, strict=True))

    def tile(self, centre: complex, across: float, deep: float) -> list[complex]:
        """The corners, from the near left one round to the far left."""
        return [
            centre + (x * across + z * deep * Z_STEP) * self.pitch
            for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]


def _xy(point: complex) -> Point:
    return point.real, point.imag


def draw_minimap(ui: Ui, snapshot: Snapshot) -> list[Rect]:
    if (maze := snapshot.maze) is None:
        return []
    storeys = min(maze.map.counts[Axis.Y], MINIMAP_ROOMS[Axis.Y])
    card = layout.minimap(ui.area, storeys, bool(snapshot.halls))
    room = card.inset(8).split_bottom(12, 0)[1]
    _draw(ui, snapshot, maze, card, MapLayout.of(maze.map.counts, maze.room, MINIMAP_ROOMS, room, 30))
    return [card]


def draw_maze_map(ui: Ui, snapshot: Snapshot, card: Rect) -> list[Rect]:
    if (maze := snapshot.maze) is None:
        return []
    legend, rest = card.inset(14, 10).split_bottom(LEGEND_HEIGHT, 18)
    _draw(ui, snapshot, maze, card, MapLayout.of(maze.map.counts, maze.room, MAP_ROOMS, rest, 120))
    ui.canvas.draw_cached(("legend", legend, ui.palette), lambda: _draw_legend(ui, legend))
    return [card]


def _draw(ui: Ui, snapshot: Snapshot, maze: RoomView, card: Rect, plan: MapLayout) -> None:
    ui.canvas.draw_cached(
        (maze.map, card, plan, ui.palette), lambda: _draw_rooms(ui, maze.map, maze.room, card, plan)
    )
    x, _, z, _ = maze.place.tolist()
    you = plan.place(maze.room) + (x + z * Z_STEP) * 0.7 * plan.pitch
    size = 2.2 + 0.07 * plan.pitch
    x, _, z, w = snapshot.pose.frame[:, FORWARD].tolist()
    ahead = (x + z * Z_STEP + w * (0.7 - 0.7j * w)) * 3 * size
    for colour, rim in ((theme.NIGHT, 1.5), (theme.TEXT, 0)):
        ui.canvas.line(_xy(you), _xy(you + ahead), colour, 2 + 2 * rim)
        ui.canvas.circle(_xy(you), size + rim, colour)


def _draw_rooms(ui: Ui, maze_map: MazeMap, here: Cell, card: Rect, plan: MapLayout) -> None:
    canvas, (xs, ys, zs, ws) = ui.canvas, plan.spans
    widgets.panel(ui, card)
    for y, w in product(ys, ws):
        lit = w == here[Axis.W]
        middle = plan.place(((xs[0] + xs[-1]) / 2, y, (zs[0] + zs[-1]) / 2, w))
        floor = plan.tile(middle, len(xs) / 2, len(zs) / 2)
        canvas.polygon([*map(_xy, floor)], theme.HOVER.faded(0.9) if lit else theme.RAISED.faded(0.55))
        if y == ys[0]:
            colour = ui.palette.axis(Axis.W) if lit else theme.FAINT
            canvas.text(f"w {w + 1}", _xy((floor[0] + floor[1]) / 2 + 9j), 11, colour, align=0.5, bold=True)
    shown = {room: seen for room, seen in maze_map.rooms.items() if plan.shows(room)}
    for room in sorted(shown, key=lambda room: -room[Axis.Z]):
        colour = room_colour(shown[room]).toward(theme.NIGHT, 0.1 if room[Axis.W] == here[Axis.W] else 0.4)
        _draw_tile(ui, plan, plan.place(room), colour)
    for room, seen in shown.items():
        for face, tried in seen.doors.items():
            if face.sign > 0 or face.beyond(room) not in shown:
                _draw_door(ui, plan, room, face, tried, seen.locks.get(face))
    for room, seen in shown.items():
        _draw_contents(ui, seen, plan.place(room), 2 + 0.16 * plan.pitch)


def _draw_tile(ui: Ui, plan: MapLayout, centre: complex, colour: Colour) -> None:
    top = plan.tile(centre, TILE_HALF_WIDTH, TILE_HALF_WIDTH)
    drop = 1j * TILE_THICKNESS * plan.pitch
    for (a, b), shade in zip(pairwise(top), (0.35, 0.55), strict=False):
        ui.canvas.polygon([*map(_xy, (a, b, b + drop, a + drop))], colour.toward(theme.NIGHT, shade))
    ui.canvas.polygon([*map(_xy, top)], colour)
    ui.canvas.path([*map(_xy, top)], colour, 1, closed=True)


def _draw_door(ui: Ui, plan: MapLayout, room: Cell, face: Face, tried: bool, lock: int | None) -> None:
    """A door that is not yet tried stops short, at a gold dot."""
    start, end = plan.place(room), plan.place(face.beyond(room))
    whole = tried and plan.shows(face.beyond(room))
    fraction = 1 if whole else min(STUB_FRACTION, 0.95 * plan.pitch / abs(end - start))
    stops = (
        [fraction * n / ARC_SEGMENTS for n in range(ARC_SEGMENTS + 1)]
        if face.axis == Axis.W
        else [0, fraction]
    )
    points = [_xy(plan.between(room, face.beyond(room), t)) for t in stops]
    ui.canvas.path(points, ui.palette.axis(face.axis), 1.2 + 0.035 * plan.pitch)
    if lock is not None:
        draw_lock(
            ui,
            points[-1] if not whole else _xy(plan.between(room, face.beyond(room), 0.5)),
            2 + 0.11 * plan.pitch,
            lock,
        )
    elif not tried:
        ui.canvas.circle(points[-1], 1.6 + 0.05 * plan.pitch, theme.ACCENT)


def _draw_contents(ui: Ui, room: MappedRoom, centre: complex, size: float) -> None:
    above = _xy(centre - 0.8j * size)
    if room.has_goal:
        icons.star(ui.canvas, above, 1.2 * size, theme.ACCENT)
    for key in room.treasures:
        if key is None:
            draw_gem(ui, above, size)
        else:
            draw_key(ui, above, size, KEY_COLOURS[key])
    if room.marked:
        ui.canvas.circle(_xy(centre), 1.5 * size, theme.GOOD, stroke=2)


def _draw_legend(ui: Ui, rect: Rect) -> None:
    canvas = ui.canvas
    row = rect.place(500, rect.height)
    x, y = row.x, row.centre[1]
    for axis in Axis:
        canvas.line((x, y), (x + 14, y), ui.palette.axis(axis), 3)
        canvas.text(str(axis), (x + 20, y), 13, theme.MUTED)
        x += 42
    canvas.circle((x + 8, y), 4, theme.ACCENT)
    draw_lock(ui, (x + 102, y), 6, 0)
    canvas.circle((x + 182, y), 6, theme.GOOD, stroke=2)
    icons.star(canvas, (x + 262, y), 7, theme.ACCENT)
    for word, across in (("not tried", 18), ("locked", 114), ("marker", 194), ("goal", 274)):
        canvas.text(word, (x + across, y), 13, theme.MUTED)
