"""Results and unfinished games: small typed records under text keys, in one SQLite file."""

import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from game.errors import GameError, NewerFormatError
from game.formats.sqlite_files import last_committed, primary_code
from game.storage.files import cannot_save, rename_as_damaged, write_atomically

FORMAT = 1
# 0 is for text that cannot be decoded, and SQLITE_ERROR for a table that has lost a column.
DAMAGE_CODES = (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
LOCK_TIMEOUT_SECONDS = 0.03  # long enough for another game's write
LOCKED_MESSAGE = "Another program is using {}. Play goes on, and it is saved once that program lets go."

T = TypeVar("T")


class Change(NamedTuple):
    key: str
    kind: type[Any]
    apply: Callable[[Any], Any]


class PendingRecord(msgspec.Struct):
    """A record that was still waiting for a lock when its game ended."""

    key: str
    before: bytes | None
    after: bytes | None


class Progress:
    """Every change is one transaction, so a kill or a second running game loses nothing.

    A change that cannot be written is told to the player and kept in memory, to be tried again.
    Each call opens the file: read once for a screen, not once a frame.
    """

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path = path
        self._report = report
        self._pending: list[Change] = []
        self._locked = False
        if path.exists():
            with self._reporting_errors():
                self._check()
        if self._pending_files():
            self.retry()

    def get(self, key: str, kind: type[T]) -> T | None:
        record = self._decode(key, self._stored(key), kind)
        for change in self._pending:
            if change.key == key:
                record = change.apply(record)
        return record

    def keys(self, prefix: str) -> list[str]:
        """The keys that begin with `prefix`, or did until a change that is still waiting."""
        stored = self._read("SELECT key FROM records WHERE instr(key, ?) = 1", prefix)
        return sorted({*stored, *(change.key for change in self._pending if change.key.startswith(prefix))})

    def update(self, key: str, kind: type[T], change: Callable[[T | None], T | None]) -> None:
        """Replace the record by `change(record)`, or delete it if that is None."""
        self._pending.append(Change(key, kind, change))
        self.retry()

    def put(self, key: str, record: msgspec.Struct) -> None:
        self.update(key, type(record), lambda _: record)

    def delete(self, key: str) -> None:
        self.update(key, object, lambda _: None)

    @property
    def waiting_for_lock(self) -> bool:
        """Whether changes are waiting for another program, so that `retry` is worth calling."""
        return self._locked and bool(self._pending)

    def retry(self) -> None:
        with self._reporting_errors():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as database:
                self._write(database)
            self._locked = False

    def close(self) -> None:
        """What is still locked out goes to a file of its own, which the next game to write takes in."""
        if self._pending:
            self.retry()
        if not self.waiting_for_lock:
            return
        kinds = {change.key: change.kind for change in self._pending}
        pending = [
            PendingRecord(key, self._stored(key), _encode(self.get(key, kind))) for key, kind in kinds.items()
        ]
        with self._reporting_errors():
            path = self._path.with_name(f"{self._path.stem}-waiting-{uuid.uuid4().hex[:8]}.json")
            write_atomically(path, msgspec.json.encode(pending))
            self._pending.clear()

    def _pending_files(self) -> list[Path]:
        return sorted(self._path.parent.glob(f"{self._path.stem}-waiting-????????.json"))

    def _write(self, database: sqlite3.Connection) -> None:
        def select(key: str) -> bytes | None:
            row = database.execute("SELECT CAST(json AS BLOB) FROM records WHERE key = ?", [key]).fetchone()
            return row and row[0]

        def store(key: str, json: bytes | None) -> None:
            database.execute("DELETE FROM records WHERE key = ?", [key])
            if json is not None:
                database.execute("INSERT INTO records VALUES (?, ?)", [key, json])

        database.execute("BEGIN IMMEDIATE")
        database.execute("CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, json TEXT NOT NULL)")
        database.execute(f"PRAGMA user_version = {FORMAT}")
        files = self._pending_files()
        for pending in (pending for file in files for pending in self._read_pending(file)):
            # Where the record has moved on since, the newer one stands and this is kept beside it.
            store(
                pending.key if select(pending.key) == pending.before else f"late/{pending.key}", pending.after
            )
        for key, kind, apply in self._pending:
            record = self._decode(key, json := select(key), kind)
            if json is not None and record is None:
                store(f"damaged/{key}", json)
            store(key, _encode(apply(record)))
        database.commit()
        self._pending.clear()
        for file in files:
            file.unlink(missing_ok=True)

    def _read_pending(self, file: Path) -> list[PendingRecord]:
        try:
            return msgspec.json.decode(file.read_bytes(), type=list[PendingRecord])
        except msgspec.DecodeError:
            self._report(f"{file.name} was damaged. It is kept as {rename_as_damaged(file).name}.")
            return []

    def _stored(self, key: str) -> bytes | None:
        return next(iter(self._read("SELECT CAST(json AS BLOB) FROM records WHERE key = ?", key)), None)

    def _read(self, query: str, *values: str) -> list[Any]:
        """The first column of a query. While another program holds the lock, it reads a copy."""
        if self._path.exists():
            for past_lock in (False, True):
                with self._reporting_errors(), self._open(past_lock) as database:
                    return [row[0] for row in database.execute(query, values)] if _version(database) else []
                if not self._locked:
                    break
        return []

    def _decode(self, key: str, json: bytes | None, kind: type[T]) -> T | None:
        try:
            return None if json is None else msgspec.json.decode(json, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._report(f"{self._path.name}: the record '{key}' is damaged. It is kept, but not used.")
            return None

    @contextmanager
    def _open(self, past_lock: bool = False) -> Iterator[sqlite3.Connection]:
        timeout = 0 if self._locked else LOCK_TIMEOUT_SECONDS
        with (
            last_committed(self._path)
            if past_lock
            else closing(sqlite3.connect(self._path, timeout=timeout, isolation_level=None))
        ) as database:
            if (version := _version(database)) > FORMAT:
                raise NewerFormatError(self._path.name, version, FORMAT)
            yield database

    def _check(self) -> None:
        try:
            with self._open() as database:
                intact = _is_intact(database)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # a message may quote damaged bytes
            if primary_code(error) not in DAMAGE_CODES:
                raise
            intact = False
        if not intact:
            self._report(
                f"The progress file was damaged. It is kept as {rename_as_damaged(self._path).name}."
            )

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY:
                self._report(str(cannot_save(self._path, error)))
            elif not self._locked:
                self._locked = True
                self._report(LOCKED_MESSAGE.format(self._path.name))
        except GameError as error:
            self._report(str(error))


def _encode(record: object) -> bytes | None:
    return None if record is None else msgspec.json.encode(record)


def _is_intact(database: sqlite3.Connection) -> bool:
    if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        return False
    rows = database.execute("SELECT key, typeof(json) FROM records").fetchall() if _version(database) else []
    return all(isinstance(key, str) for key, _ in rows)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
