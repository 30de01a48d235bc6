"""Where the parts of the puzzle screen go."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from game.ui import theme
from game.ui.rect import Rect

WIDEST = 1360  # on a very wide screen the side panels stay near the middle
MAP_SHARE = 0.4
TITLE_SHARE = 0.44  # of the top line, for the name and the score
SOLVED_CARD = 150  # its height
TITLE, TOOLBAR, MESSAGE = 32, 34, 34
NOTES, COMPASS, TURNS = 236, 136, 292


class Enlarged(Enum):
    NOTHING = auto()
    MAP = auto()
    DIAL = auto()


@dataclass(frozen=True)
class PuzzleLayout:
    """A part that is not shown has no rectangle."""

    title: Rect
    compass: Rect
    turns: Rect
    message: Rect
    toolbar: Rect
    notes: Rect | None = None
    stage: Rect | None = None
    map: Rect | None = None
    dial: Rect | None = None


@lru_cache(4)
def lay_out(area: Rect, flat: bool, enlarged: Enlarged = Enlarged.NOTHING) -> PuzzleLayout:
    """The map goes above the slice, with the dial beside it. A flat stage has two pictures side by side."""
    whole = area.inset(theme.MARGIN, 10)
    title, rest = whole.split_top(TITLE, 0)
    toolbar, rest = rest.split_bottom(TOOLBAR, 4)
    message, body = rest.split_bottom(MESSAGE, 2)
    page = body.place(min(body.width, WIDEST), body.height)
    if flat:
        band, pictures = page.split_top(96, 0)
        seen, stage = pictures.split_left(0.47 * page.width, 24)
        notes, turns = band.place(page.width - TURNS - 40, 96, 0), band.place(TURNS, 70, 1)
        compass, seen = seen.inset(16, 22).split_bottom(70)
        return PuzzleLayout(title, compass, turns, message, toolbar, notes, seen, dial=stage.inset(0, 14))
    if enlarged is Enlarged.MAP:
        strip = page.place(page.width, COMPASS, 0, 1)._replace(y=rest.bottom - COMPASS)
        compass, turns = strip.place(NOTES, COMPASS, 0), strip.place(2 * TURNS + theme.GAP, COMPASS, 1)
        message, room = rest.split_bottom(COMPASS, 0)[1].split_bottom(MESSAGE, 2)
        return PuzzleLayout(title, compass, turns, message, toolbar, map=room)
    band, lower = body.split_top(MAP_SHARE * area.height - TITLE / 2, 4)
    lower = lower.place(page.width, lower.height)
    left, turns = lower.place(NOTES, lower.height, 0), lower.place(TURNS, lower.height, 1)
    middle = Rect(left.right + 12, lower.y, turns.x - left.right - 24, lower.height)
    compass, notes = left.split_bottom(COMPASS, 0)
    if enlarged is Enlarged.DIAL:
        dial = middle._replace(y=body.y, height=body.height)
        return PuzzleLayout(title, compass, turns, message, toolbar, notes, dial=dial)
    dial_width = min(0.17 * band.width, 0.8 * band.height)
    row, dial = band.split_left(band.width - dial_width - 12, 12)
    return PuzzleLayout(title, compass, turns, message, toolbar, notes, middle.inset(0, 10), row, dial)
