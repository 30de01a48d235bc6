"""Where the tiles of one sheet go: rows of ordinary levels, and a column of extras to their side."""

import math
from dataclasses import dataclass

from game.ui.rect import Rect

GAP = 8  # between tiles
EXTRAS_GAP = 26  # before the column of extras
MIN_TILE_WIDTH = 140
MIN_TILE_HEIGHT = 132
DEFAULT_GRID = (4, 2)  # columns and rows
MAX_GRID = (5, 3)


@dataclass(frozen=True)
class TileGrid:
    main: list[Rect]
    extra: list[Rect]
    sheets: int


def tile_grid(room: Rect, main: int, extra: int) -> TileGrid:
    """The largest tiles that show all on one sheet, or else as many as fit."""
    most_columns = min(max(int(room.width // MIN_TILE_WIDTH), DEFAULT_GRID[0]), MAX_GRID[0])
    most_rows = min(max(int(room.height // MIN_TILE_HEIGHT), 1), MAX_GRID[1])
    aside = bool(extra)
    for rows in range(min(DEFAULT_GRID[1], most_rows), most_rows + 1):
        for columns in range(DEFAULT_GRID[0], most_columns + 1):
            sheets = max(math.ceil(main / (rows * (columns - aside))), math.ceil(extra / rows), 1)
            if sheets == 1:
                return _laid_out(room, columns, rows, aside, sheets)
    return _laid_out(room, most_columns, most_rows, aside, sheets)


def _laid_out(room: Rect, columns: int, rows: int, aside: bool, sheets: int) -> TileGrid:
    shift = (EXTRAS_GAP - GAP) * aside
    lines = [row.columns(columns, GAP) for row in room._replace(width=room.width - shift).rows(rows, gap=GAP)]
    main = [cell for line in lines for cell in line[: columns - aside]]
    extra = [line[-1]._replace(x=line[-1].x + shift) for line in lines if aside]
    return TileGrid(main, extra, sheets)
