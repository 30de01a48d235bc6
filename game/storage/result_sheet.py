"""The player's results as a CSV file for a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.storage.files import write_atomically

FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their full-width forms


class ResultRow(NamedTuple):
    """The fields are the columns. None leaves a cell empty."""

    pack: str
    level: str
    solved: str
    turns: int | None
    par: int | None
    steps: int | None
    hints: int | None
    stars: int
    date: date | None


def write_sheet(path: Path, rows: Iterable[ResultRow]) -> None:
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(ResultRow._fields)
    sheet.writerows(row._replace(pack=_as_text(row.pack), level=_as_text(row.level)) for row in rows)
    # Without the byte order mark, Excel reads the file in the local code page.
    write_atomically(path, text.getvalue().encode("utf-8-sig", errors="replace"))


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from working a name out as a formula."""
    return f"'{name}" if name.lstrip().startswith(FORMULA_STARTS) else name
