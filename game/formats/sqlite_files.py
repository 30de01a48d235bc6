"""What the lands and the progress file need of SQLite, beyond Python's own module."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote


def file_uri(path: PurePath) -> str:
    """An absolute path as SQLite reads it. `Path.as_uri` makes a server the URI's host, which it refuses."""
    slash = "" if path.as_posix().startswith("/") else "/"  # before a drive's letter
    return f"file://{slash}{quote(os.fsencode(path.as_posix()), safe='/:')}"


def primary_code(error: Exception) -> int:
    """SQLite's result code without its details, or 0 for an error that did not come from SQLite."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


@contextmanager
def last_committed(path: Path) -> Iterator[sqlite3.Connection]:
    """A copy of a database that another program has locked, without the changes that it is making.

    The file itself may be half written, so `immutable=1` would not do. The copy has the journal beside it,
    as after a crash, and SQLite rolls it back. Do not call this while holding a lock on the file, since on
    POSIX systems closing a file gives up all the locks that the process has on it.
    """
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        before = None
        while before != (contents := path.read_bytes()):  # until the journal is read at a still moment
            before = contents
            journal = b""
            with suppress(FileNotFoundError):
                journal = journal_of(path).read_bytes()
        copy.write_bytes(contents)
        journal_of(copy).write_bytes(journal)
        with closing(sqlite3.connect(copy)) as database:
            database.execute("PRAGMA synchronous = OFF")
            yield database
