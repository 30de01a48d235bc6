"""Where the parts of the puzzle screen go."""

from dataclasses import dataclass

from game.ui import theme
from game.ui.rect import Rect

WIDEST = 1360  # on a very wide screen the side panels stay near the middle
SIDE = 284
TOOLBAR, MESSAGE = 36, 34


@dataclass(frozen=True)
class PuzzleLayout:
    heading: Rect
    turns: Rect
    chart: Rect
    stage: Rect
    message: Rect
    toolbar: Rect


def lay_out(area: Rect, flat: bool) -> PuzzleLayout:
    """The map goes above the slice. A flat stage has its two pictures side by side instead."""
    page = area.place(min(area.width, WIDEST), area.height).inset(theme.MARGIN + 4, theme.MARGIN - 4)
    toolbar, rest = page.split_bottom(TOOLBAR, 6)
    message = rest.place(rest.width, MESSAGE, 0, 1)
    band, stage = rest.split_top(130 if flat else 0.41 * rest.height, 4)
    heading, turns = band.place(SIDE, band.height, 0), band.place(SIDE - 40, band.height, 1)
    if flat:
        seen, whole = stage.split_bottom(MESSAGE, 0)[1].split_left(0.47 * stage.width, 24)
        return PuzzleLayout(
            heading._replace(width=2 * SIDE), turns, whole.inset(0, 14), seen.inset(16, 44), message, toolbar
        )
    chart = band.place(band.width - 2 * SIDE, band.height)
    return PuzzleLayout(heading, turns, chart, stage.place(760, stage.height - 24, 0.5, 0), message, toolbar)
