"""Writing tables as CSV files that a spreadsheet reads as they were meant."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from game.storage.files import write_atomically

FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their full-width forms
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
# What a spreadsheet takes for a number, a date or a time, and shows as something else.
VALUE = re.compile(rf"(?=.*\d)([\d\W]|{MONTH}|(?<=\d)e|[ap]m)++", re.IGNORECASE)
# What it takes for true or false, in the commonest languages, or for an error such as #N/A or Err:502.
BOOLEAN_OR_ERROR = re.compile(
    r"true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso|vero|waar|onwaar|истина|ложь"
    r"|#[¡¿]?[^\W\d][\w/]*[!?]?|err:\d+",
    re.IGNORECASE,
)
WHOLE_NUMBER = re.compile(r"[1-9][0-9]{0,8}|0")  # which it shows as it is
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def write_sheet(
    path: Path, columns: Iterable[str], rows: Iterable[Iterable[object]], bom: bool = False
) -> None:
    """Text stays text, and None leaves a cell empty.

    Without a byte order mark, Excel reads the file in the local code page. With one, a program that
    expects plain UTF-8 misreads the first column's name.
    """
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(columns)
    sheet.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig" if bom else "utf-8", errors="replace"))


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from working a name out as a formula, or reading it as a value."""
    name = CONTROL_CHARACTER.sub("\ufffd", name)
    value = VALUE.fullmatch(name) and not WHOLE_NUMBER.fullmatch(name)
    if value or BOOLEAN_OR_ERROR.fullmatch(name.strip()) or name.lstrip().startswith(FORMULA_STARTS):
        return f"'{name}"
    return name
