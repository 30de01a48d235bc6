"""Where things lie on the free-roam screen. Kata is always on the left and ana on the right."""

from collections.abc import Collection

from game.ui.rect import Rect

EDGE = 14
SIDE_VIEW = (184, 112)
CORNER = 200
KEYS_HEIGHT = 76
GAUGE = (460, 60)


def side_view(area: Rect, sign: int) -> Rect:
    return area.inset(EDGE).place(*SIDE_VIEW, sign > 0, 1)


def gauge(area: Rect) -> Rect:
    return middle(area).place(*GAUGE, 0.5, 0)


def middle(area: Rect) -> Rect:
    """The column between the corners, for captions and hints."""
    return area.inset(EDGE + CORNER, EDGE)


def minimap(area: Rect, storeys: int, pocket: bool) -> Rect:
    """Under the room's name and the pocket, as wide as the caption allows."""
    width = min(max((area.width - 620) / 2 - 2 * EDGE, CORNER - EDGE), 300)
    return Rect(area.x + EDGE, area.y + EDGE + 64 + 34 * pocket, width, 44 + (0.07 + 0.1 * storeys) * width)


def lower_band(area: Rect) -> Rect:
    """For a map: between the side views, and well below the middle of the view."""
    return middle(area).place(middle(area).width, 0.37 * area.height, 0.5, 1)


def notice_band(area: Rect) -> Rect:
    """Where a bump or a turn is told of: just above the strip of keys."""
    return middle(area).split_bottom(KEYS_HEIGHT, 0)[1].place(290, 36, 0.5, 1)


def aid_panels(area: Rect, aids: Collection[str], in_maze: bool) -> list[Rect]:
    """Where these aids and the strip of keys lie."""
    room, views = area.inset(EDGE), [side_view(area, sign) for sign in (-1, 1)]
    places = {"gauge": [gauge(area)], "compass": [room.place(150, 170, 1, 0)], "side_views": views}
    places["bumps"] = [notice_band(area)]
    places["compass"].append(notice_band(area))
    if in_maze:
        places["minimap"] = places["room_names"] = [room.place(300, 260, 0, 0)]
        places["door_markers"] = [view._replace(y=view.y - 136, height=136) for view in views]
    keys = middle(area).split_bottom(KEYS_HEIGHT)[0]
    return [keys, *(rect for aid in aids for rect in places.get(aid, ()))]
