"""Where each panel lies on the free-roam screen. Kata is always on the left and ana on the right."""

from game.ui import messages
from game.ui.rect import Rect

EDGE = 14
GAP = 6
PANEL_WIDTH = 184  # of those in the corners
CORNER_WIDTH = 200
SCOREBOARD_WIDTH = 232
KEY_HINTS_HEIGHT = 76


def _below(panel: Rect, height: float) -> Rect:
    return Rect(panel.x, panel.bottom + GAP, panel.width, height)


def middle(area: Rect) -> Rect:
    """The column between the corners."""
    return area.inset(EDGE + CORNER_WIDTH, EDGE)


def beside_scoreboard(column: Rect) -> Rect:
    """A part of the middle column, narrowed for a challenge's card, which is wider than a corner."""
    return column.inset(SCOREBOARD_WIDTH + GAP - CORNER_WIDTH, 0)


def gauge(area: Rect) -> Rect:
    return middle(area).place(400, 52, 0.5, 0)


def hotbar(area: Rect) -> Rect:
    return middle(area).place(472, 80, 0.5, 1)


def above_hotbar(area: Rect) -> Rect:
    column = middle(area)
    return column._replace(height=hotbar(area).y - GAP - column.y)


def key_hints(area: Rect) -> Rect:
    return middle(area).split_bottom(KEY_HINTS_HEIGHT)[0]


def notice(area: Rect) -> Rect:
    """Where a bump or a turn is told of: just above the key hints."""
    return middle(area).split_bottom(KEY_HINTS_HEIGHT + 80, 0)[1].place(290, 36, 0.5, 1)


def maze_map(area: Rect, keys: Rect) -> Rect:
    """Between the gauge and the list of keys."""
    top = gauge(area).bottom + GAP
    room = middle(area)._replace(y=top, height=keys.y - GAP - top)
    return room.place(room.width, min(room.height, 0.42 * area.height), 0.5, 1)


def compass(area: Rect) -> Rect:
    return area.inset(EDGE).place(150, 170, 1, 0)


def side_view(area: Rect, sign: int) -> Rect:
    return area.inset(EDGE).place(PANEL_WIDTH, 112, sign > 0, 1)


def first_person_inset(area: Rect) -> Rect:
    """Beside the ground view or the 4D eye."""
    width = 0.22 * area.width
    return area.inset(EDGE).place(width, width * 9 / 16, 1, 0)


def eye_caption(area: Rect) -> Rect:
    """Beside the 4D eye."""
    return area.inset(EDGE + 4).place(max(0.18 * area.width, 190), 130, 0, 0)


def route_view(area: Rect) -> Rect:
    return area.inset(EDGE).place(0.4 * area.width, 0.46 * area.height, 1, 0)


def room_name(area: Rect, has_inventory: bool) -> Rect:
    return area.inset(EDGE).place(PANEL_WIDTH, 80 if has_inventory else 58, 0, 0)


def minimap(area: Rect, storeys: int, has_inventory: bool) -> Rect:
    """The minimap's place, which is as wide as the headline allows."""
    width = min(max((area.width - messages.MAX_WIDTH) / 2 - 2 * EDGE, CORNER_WIDTH - EDGE), 300)
    above = room_name(area, has_inventory)
    return _below(above, 44 + (0.07 + 0.1 * storeys) * width)._replace(width=width)


def coordinates(area: Rect, in_maze: bool) -> Rect:
    """The coordinates' place. In a maze the left corner is the minimap's, so they go under the compass."""
    if in_maze:
        return _below(compass(area), 30).place(PANEL_WIDTH, 30, 1)
    return area.inset(EDGE).place(PANEL_WIDTH, 30, 0, 0)


def throw_chart(area: Rect) -> Rect:
    return area.inset(EDGE).place(176, 216, 0, 0)
