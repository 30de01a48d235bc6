"""Painting a square plan of cells."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from game.render.palette import Colour
from game.ui.frame import Ui
from game.ui.rect import Rect

T = TypeVar("T")


def draw_cells(
    ui: Ui, rect: Rect, rows: Sequence[Sequence[T]], colour_of: Callable[[T], Colour | None]
) -> None:
    """Rows run from the top. Equal neighbours in a row are one box."""
    pitch = rect.width / len(rows)
    for row, cells in enumerate(rows):
        column = 0
        for cell, alike in groupby(cells):
            count = len(list(alike))
            if colour := colour_of(cell):
                ui.canvas.box(
                    Rect(rect.x + column * pitch, rect.y + row * pitch, count * pitch, pitch), colour
                )
            column += count
