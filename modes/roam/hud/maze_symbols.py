"""The colours and small symbols of a maze's rooms, keys, locks and gems."""

from game.render.palette import Colour
from game.roam.mazes.maze_map import MappedRoom
from game.space.axes import Axis
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.world.halls.plan import TURN, Theme
from modes.roam.looks.colours import GEM, KEY_COLOURS, hue_colour

_CODES = "e8c05a 52bdd0 6fae4e e4e2e0 d8686f c98a6a 9a7048 d9663f 6a62c8 8d9fac e3cd96 f2a6c2 b49ae0"
THEME_COLOURS = dict(zip(Theme, map(Colour.of, _CODES.split()), strict=True))


def room_colour(room: MappedRoom) -> Colour:
    if room.theme is None:
        return hue_colour(room.hue).toward(theme.MUTED, 0.25)
    return THEME_COLOURS[room.theme]


def draw_key(ui: Ui, at: Point, size: float, colour: Colour) -> None:
    x, y = at
    width = max(1.5, 0.3 * size)
    ui.canvas.circle((x - 0.55 * size, y), 0.6 * size, colour, stroke=width)
    ui.canvas.path([(x, y), (x + size, y), (x + size, y + 0.5 * size)], colour, width)


def draw_lock(ui: Ui, at: Point, size: float, key: int) -> None:
    """A padlock in its key's colour, or an eye for a gate that must be faced."""
    canvas, (x, y) = ui.canvas, at
    if key == TURN:
        canvas.circle(at, size, ui.palette.axis(Axis.W), stroke=1.5)
        canvas.circle(at, 0.45 * size, theme.TEXT)
        return
    canvas.circle((x, y - 0.45 * size), 0.65 * size, KEY_COLOURS[key], stroke=max(1, 0.25 * size))
    canvas.box(Rect(x - 0.85 * size, y - 0.3 * size, 1.7 * size, 1.3 * size), KEY_COLOURS[key], 1)


def draw_gem(ui: Ui, at: Point, size: float, taken: bool = True) -> None:
    x, y = at
    points = [(x, y - size), (x + 0.75 * size, y), (x, y + size), (x - 0.75 * size, y)]
    if taken:
        ui.canvas.polygon(points, GEM)
    ui.canvas.path(points, GEM if taken else theme.FAINT, 1.3, closed=True)
