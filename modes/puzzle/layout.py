"""Where the parts of the puzzle screen go."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import lru_cache

from game.ui import theme
from game.ui.rect import Rect

MAX_WIDTH = 1500  # on a very wide screen the pictures stay near the middle
MAP_SHARE = 0.285  # of the screen's height
NEIGHBOUR_SHARE = 0.21  # of the width, on each side of the stage
SOLVED_CARD_HEIGHT = 150
TITLE_HEIGHT = 32
TOOLBAR_HEIGHT = 34
MESSAGE_HEIGHT = 34
NOTES_WIDTH = 240
COMPASS_WIDTH, COMPASS_HEIGHT = 112, 84


class Enlarged(Enum):
    NOTHING = auto()
    MAP = auto()
    GLOBE = auto()


class Panels(IntEnum):
    """The pictures that stand over the stage. The course brings them in one at a time."""

    NONE = 0
    MAP = 1
    MAP_AND_GLOBE = 2


@dataclass(frozen=True)
class PuzzleLayout:
    """A part that is not shown has no rectangle."""

    title: Rect
    compass: Rect
    message: Rect
    toolbar: Rect
    notes: Rect
    stage: Rect | None = None
    neighbours: tuple[Rect, ...] = ()  # for the slices one step kata and one step ana
    map: Rect | None = None
    globe: Rect | None = None


@lru_cache(4)
def lay_out(
    area: Rect, flat: bool, enlarged: Enlarged = Enlarged.NOTHING, panels: Panels = Panels.MAP_AND_GLOBE
) -> PuzzleLayout:
    """The stage has the screen, under the map and the globe. A flat one has two pictures side by side."""
    whole = area.inset(theme.MARGIN, 10)
    toolbar, body = whole.split_bottom(TOOLBAR_HEIGHT, 4)
    compass = whole.place(COMPASS_WIDTH, COMPASS_HEIGHT, 0, 1)
    message = body.place(body.width - 2 * COMPASS_WIDTH, MESSAGE_HEIGHT, 0.5, 1)
    band, lower = body.split_top(MAP_SHARE * area.height, 0)
    corner, band = band.split_left(NOTES_WIDTH, 12)
    title, notes = corner._replace(height=0.45 * area.height).split_top(TITLE_HEIGHT + 22, 6)
    frame = title, compass, message, toolbar.split_left(COMPASS_WIDTH)[1]
    lower = lower.place(min(lower.width, MAX_WIDTH), lower.height)
    if flat:
        seen, everything = lower._replace(y=lower.y - 1.5 * MESSAGE_HEIGHT).split_left(0.47 * lower.width, 24)
        notes = notes._replace(width=2 * NOTES_WIDTH, height=seen.y - notes.y)
        return PuzzleLayout(*frame, notes, seen.inset(16, 24), globe=everything)
    below_title = body.split_top(title.height, 0)[1].split_bottom(MESSAGE_HEIGHT, 0)[1]
    if enlarged is Enlarged.MAP:
        return PuzzleLayout(*frame, band.split_top(title.height + 12)[0], map=below_title)
    if enlarged is Enlarged.GLOBE:
        return PuzzleLayout(*frame, notes, globe=body.inset(NOTES_WIDTH, MESSAGE_HEIGHT / 2))
    row, globe = band.split_left(band.width - band.height, 12)
    if panels is Panels.NONE:
        lower = lower._replace(y=lower.y - band.height / 3)
    side = NEIGHBOUR_SHARE * lower.width
    stage = lower.inset(side, 6).split_bottom(MESSAGE_HEIGHT - 12, 0)[1]
    neighbours = tuple(lower.place(side - 16, 0.62 * lower.height, across, 0.25) for across in (0, 1))
    return PuzzleLayout(
        *frame,
        notes,
        stage,
        neighbours,
        row if panels >= Panels.MAP else None,
        globe if panels >= Panels.MAP_AND_GLOBE else None,
    )


def stage_alone(area: Rect) -> Rect:
    """The room for the stage while the panels are hidden."""
    return area.inset(0.1 * area.width, 0.1 * area.height)
