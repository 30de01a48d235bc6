"""Where the parts of the puzzle screen go."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from game.ui import theme
from game.ui.rect import Rect

MAX_WIDTH = 1360  # on a very wide screen the side panels stay near the middle
MAP_SHARE = 0.4
TITLE_SHARE = 0.44  # of the top line, for the name and the score
SOLVED_CARD_HEIGHT = 150  # its height
TITLE_HEIGHT = 32
TOOLBAR_HEIGHT = 34
MESSAGE_HEIGHT = 34
NOTES_WIDTH = 236
COMPASS_HEIGHT = 136
TURNS_WIDTH = 292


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
    title, rest = whole.split_top(TITLE_HEIGHT, 0)
    toolbar, rest = rest.split_bottom(TOOLBAR_HEIGHT, 4)
    message, body = rest.split_bottom(MESSAGE_HEIGHT, 2)
    page = body.place(min(body.width, MAX_WIDTH), body.height)
    if flat:
        band, pictures = page.split_top(96, 0)
        seen, stage = pictures.split_left(0.47 * page.width, 24)
        notes = band.place(page.width - TURNS_WIDTH - 40, 96, 0)
        turns = band.place(TURNS_WIDTH, 70, 1)
        compass, seen = seen.inset(16, 22).split_bottom(70)
        return PuzzleLayout(title, compass, turns, message, toolbar, notes, seen, dial=stage.inset(0, 14))
    if enlarged is Enlarged.MAP:
        strip = page.place(page.width, COMPASS_HEIGHT, 0, 1)._replace(y=rest.bottom - COMPASS_HEIGHT)
        compass = strip.place(NOTES_WIDTH, COMPASS_HEIGHT, 0)
        turns = strip.place(2 * TURNS_WIDTH + theme.GAP, COMPASS_HEIGHT, 1)
        message, room = rest.split_bottom(COMPASS_HEIGHT, 0)[1].split_bottom(MESSAGE_HEIGHT, 2)
        return PuzzleLayout(title, compass, turns, message, toolbar, map=room)
    band, lower = body.split_top(MAP_SHARE * area.height - TITLE_HEIGHT / 2, 4)
    lower = lower.place(page.width, lower.height)
    left = lower.place(NOTES_WIDTH, lower.height, 0)
    turns = lower.place(TURNS_WIDTH, lower.height, 1)
    middle = Rect(left.right + 12, lower.y, turns.x - left.right - 24, lower.height)
    compass, notes = left.split_bottom(COMPASS_HEIGHT, 0)
    if enlarged is Enlarged.DIAL:
        dial = middle._replace(y=body.y, height=body.height)
        return PuzzleLayout(title, compass, turns, message, toolbar, notes, dial=dial)
    dial_width = min(0.17 * band.width, 0.8 * band.height)
    row, dial = band.split_left(band.width - dial_width - 12, 12)
    return PuzzleLayout(title, compass, turns, message, toolbar, notes, middle.inset(0, 10), row, dial)
