"""Results and games in hand: small typed records under text keys, in one SQLite file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.errors import GameError, NewerFormatError
from game.storage.files import cannot_save, set_aside

FORMAT = 1
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

T = TypeVar("T")


class Progress:
    """Every change is one transaction, so a kill or a second running game loses nothing.

    A change that cannot be written is told to the player, kept in memory and tried again with the next.
    Each call opens the file: read once for a screen, not once a frame.
    """

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._path = path
        self._tell = tell
        self._waiting: list[tuple[str, type[Any], Callable[[Any], Any]]] = []
        if path.exists():
            with self._telling():
                self._check()

    def get(self, key: str, kind: type[T]) -> T | None:
        record = None
        if self._path.exists():
            with self._telling(), self._open() as database:
                record = self._select(database, key, kind)
        for waiting_key, _, change in self._waiting:
            if waiting_key == key:
                record = change(record)
        return record

    def update(self, key: str, kind: type[T], change: Callable[[T | None], T | None]) -> None:
        """Replace the record by `change(record)`, or delete it if that is None."""
        self._waiting.append((key, kind, change))
        with self._telling():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as database:
                self._write(database)
            self._waiting.clear()

    def put(self, key: str, record: msgspec.Struct) -> None:
        self.update(key, type(record), lambda _: record)

    def delete(self, key: str) -> None:
        self.update(key, object, lambda _: None)

    def _write(self, database: sqlite3.Connection) -> None:
        database.execute("BEGIN IMMEDIATE")
        database.execute("CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, json TEXT NOT NULL)")
        database.execute(f"PRAGMA user_version = {FORMAT}")
        for key, kind, change in self._waiting:
            record = change(self._select(database, key, kind))
            if record is None:
                database.execute("DELETE FROM records WHERE key = ?", [key])
            else:
                database.execute("REPLACE INTO records VALUES (?, ?)", [key, msgspec.json.encode(record)])
        database.commit()

    def _select(self, database: sqlite3.Connection, key: str, kind: type[T]) -> T | None:
        if _version(database) == 0:
            return None
        row = database.execute("SELECT json FROM records WHERE key = ?", [key]).fetchone()
        try:
            return None if row is None else msgspec.json.decode(row[0], type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            aside = f"damaged/{key}"
            database.execute("UPDATE OR REPLACE records SET key = ? WHERE key = ?", [aside, key])
            self._tell(f"{self._path.name}: the record '{key}' was damaged. It is kept as '{aside}'.")
            return None

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=2, isolation_level=None)) as database:
            if (version := _version(database)) > FORMAT:
                raise NewerFormatError(self._path.name, version, FORMAT)
            yield database

    def _check(self) -> None:
        try:
            with self._open() as database:
                whole = database.execute("PRAGMA quick_check").fetchone()[0] == "ok"
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in DAMAGE:
                raise
            whole = False
        if not whole:
            self._tell(f"The progress file was damaged. It is kept as {set_aside(self._path).name}.")

    @contextmanager
    def _telling(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self._tell(str(cannot_save(self._path, error)))
        except GameError as error:
            self._tell(str(error))


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
