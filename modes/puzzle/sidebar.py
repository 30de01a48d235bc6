"""The names of the level list's pages, in a column."""

from collections.abc import Sequence

from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.hud import TRANSLUCENT_WHITE
from modes.puzzle.tiles import StarTally, draw_tally

MIN_ROW_HEIGHT = 26
MAX_ROW_HEIGHT = 48


def page_list(ui: Ui, room: Rect, pages: Sequence[tuple[str, StarTally | None]], shown: int) -> int | None:
    """The page that was chosen, if any. A list that is too long slides with the page that is shown."""
    count = min(len(pages), int(room.height // MIN_ROW_HEIGHT))
    first = min(max(shown - count // 2, 0), len(pages) - count)
    rows = room.rows(count, min(MAX_ROW_HEIGHT, room.height / count) - 2, 2)
    chosen = [n for n, row in enumerate(rows, first) if _page_button(ui, row, *pages[n], n == shown)]
    for more, y, direction in ((first > 0, room.y - 4, -1), (first + count < len(pages), room.bottom + 3, 1)):
        if more:
            icons.chevron(ui.canvas, (room.centre[0], y), (0, direction), 4, theme.MUTED)
    return chosen[0] if chosen else None


def _page_button(ui: Ui, row: Rect, title: str, tally: StarTally | None, shown: bool) -> bool:
    touch = ui.interact(title, row)
    y = row.centre[1]
    ui.canvas.box(row, TRANSLUCENT_WHITE.faded(1.5 * shown + 0.7 * touch.lit), 8)
    if touch.lit:
        ui.canvas.box(row, theme.ACCENT, 8, stroke=2)
    colour = theme.ACCENT if shown else theme.TEXT
    width = row.width - (72 if tally else 24)
    ui.canvas.text(title, (row.x + 12, y), theme.BODY - 2, colour, bold=True, fit=width)
    if tally:
        draw_tally(ui, (row.right - 8, y), tally)
    return touch.chosen
