"""Where the parts of the editor go."""

from dataclasses import dataclass
from functools import lru_cache

from game.ui import theme
from game.ui.rect import Rect
from modes.puzzle.layout import MAX_WIDTH, MESSAGE_HEIGHT, TITLE_HEIGHT, TOOLBAR_HEIGHT

BRUSH_BAR_HEIGHT = 44
LAYER_BUTTONS_WIDTH = 62
SIDE_PANEL_WIDTH = 226
MAP_SHARE = 0.42  # of the room for the pictures


@dataclass(frozen=True)
class EditorLayout:
    """The editor's rectangles. With the map enlarged, there is no room for the last three."""

    title: Rect
    toolbar: Rect
    brushes: Rect
    message: Rect
    heights: Rect
    map: Rect
    stage: Rect | None = None
    report: Rect | None = None
    turns: Rect | None = None


@lru_cache(4)
def lay_out_editor(area: Rect, enlarged: bool) -> EditorLayout:
    title, rest = area.inset(theme.MARGIN, 10).split_top(TITLE_HEIGHT, 2)
    toolbar, rest = rest.split_bottom(TOOLBAR_HEIGHT, 6)
    brushes, rest = rest.split_bottom(BRUSH_BAR_HEIGHT, 4)
    message, body = rest.split_bottom(MESSAGE_HEIGHT, 4)
    bars = title, toolbar, brushes.place(min(brushes.width, 1080), BRUSH_BAR_HEIGHT), message
    if enlarged:
        heights, room = body.split_left(LAYER_BUTTONS_WIDTH)
        return EditorLayout(*bars, heights.place(LAYER_BUTTONS_WIDTH, 300), room)
    band, lower = body.split_top(MAP_SHARE * body.height, 6)
    turns, lower = lower.place(min(lower.width, MAX_WIDTH), lower.height).split_left(
        SIDE_PANEL_WIDTH - 30, 14
    )
    lower, report = lower.split_left(lower.width - SIDE_PANEL_WIDTH - 14, 14)
    stage, heights = lower.split_left(lower.width - LAYER_BUTTONS_WIDTH - theme.GAP)
    return EditorLayout(*bars, heights, band, stage, report, turns)
