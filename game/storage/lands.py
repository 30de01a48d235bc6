"""The player's saved lands. Each is written as it is played, by one game at a time."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout

from game.errors import BadInputError, CannotSaveError
from game.formats import land_file
from game.formats.land_file import SUFFIX, Heading, LandSave
from game.formats.sqlite_files import journal_of
from game.storage.files import (
    cannot_save,
    home,
    newest_first,
    read_or_error,
    set_aside,
    write_atomically,
)


class SavedLand(NamedTuple):
    path: Path
    heading: Heading | None  # None if it cannot be read; opening it says why
    modified: float

    @property
    def name(self) -> str:
        return self.heading.name if self.heading else self.path.stem

    @property
    def is_expedition(self) -> bool:
        return self.heading.expedition if self.heading else self.path.name.startswith("expedition")


def lands_folder() -> Path:
    return home() / "lands"


def saved_lands() -> list[SavedLand]:
    """The newest first."""
    return [
        SavedLand(path, read_or_error(land_file.read_heading, path)[0], modified)
        for path, modified in newest_first(lands_folder().glob(f"*{SUFFIX}"))
    ]


def newest_expedition(seed: int) -> Path | None:
    headings = ((each.path, each.heading) for each in saved_lands() if each.is_expedition)
    return next((path for path, heading in headings if heading and heading.seed == seed), None)


def free_name(name: str) -> str:
    taken = {saved.name for saved in saved_lands()}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each not in taken)


def rename_land(path: Path, name: str) -> None:
    if any(saved.name == name and saved.path != path for saved in saved_lands()):
        raise BadInputError(f"There is already a land called “{name}”. Choose another name.")
    heading = land_file.read_heading(path)
    try:
        with land_file.connect(path) as database:
            land_file.write_heading(database, msgspec.structs.replace(heading, name=name))
    except sqlite3.Error as error:
        raise cannot_save(path, error) from error


def remove_land(path: Path) -> Path:
    """Take a land off the list without destroying it, and return where it now is."""
    try:
        with _lock_of(path):
            read_or_error(land_file.read_heading, path)  # this undoes any write that was cut short
            return set_aside(path, lands_folder())
    except Timeout as error:
        raise CannotSaveError(f"{path}: not removed, as another copy of the game has it open.") from error
    except OSError as error:
        raise CannotSaveError(f"{path}: not removed ({error.strerror}).") from error


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.parent / "locks" / f"{path.name}.lock", timeout=0, thread_local=False)


class LandDocument:
    """Where one open land is saved.

    A file from outside the folder, or one that another game has open, is left alone: a copy is saved.
    """

    def __init__(self, save: LandSave, path: Path | None = None, lock: FileLock | None = None) -> None:
        """With no `path`, the first save makes a file."""
        self.saved = save  # what the file holds, or is first to hold
        self.path = path
        self.notice = ""  # for the player
        self._lock = lock

    @classmethod
    def new(cls, seed: int, expedition: bool = False) -> "LandDocument":
        from game.land.generator import VERSION  # numba is slow to import

        name = free_name(f"{'Expedition' if expedition else 'Land'} {seed}")
        return cls(LandSave(Heading(name, seed, VERSION, expedition)))

    @classmethod
    def open(cls, path: Path) -> "LandDocument":
        cause = "comes from outside your lands"
        if path.absolute().parent.resolve() == lands_folder().resolve() and path.suffix == SUFFIX:
            lock = _lock_of(path)
            try:
                lock.acquire()
                return cls(land_file.read_land(path), path, lock)
            except Timeout:
                cause = "is open in another copy of the game"
            except OSError as error:
                cause = f"cannot be written ({error.strerror})"
            except BadInputError:
                lock.release()
                raise
        save = land_file.read_land(path)
        name = free_name(save.heading.name)
        document = cls(replace(save, heading=msgspec.structs.replace(save.heading, name=name)))
        document.notice = f"{path.name} {cause}, so it stays as it is. You play a copy, called “{name}”."
        return document

    def save(self, now: LandSave) -> None:
        """Afterward the file holds all of `now`, or else all that it held before. Any thread may call it."""
        try:
            path = self.path = self.path or self._claim_path()
            if path.exists():
                with land_file.connect(path) as database:
                    land_file.write_changes(database, self.saved, now)
            else:
                journal_of(path).unlink(missing_ok=True)  # of a file that is gone
                write_atomically(path, land_file.encode_land(now))
        except (OSError, sqlite3.Error) as error:
            raise cannot_save(self.path or lands_folder(), getattr(error, "strerror", error)) from error
        self.saved = now

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _claim_path(self) -> Path:
        heading = self.saved.heading
        stem = f"{'expedition' if heading.expedition else 'land'}-{heading.seed}"[:40]
        number = 0
        while True:
            number += 1
            path = lands_folder() / (f"{stem}{SUFFIX}" if number == 1 else f"{stem}-{number}{SUFFIX}")
            self._lock = _lock_of(path)
            with suppress(Timeout):
                if not path.exists() and self._lock.acquire() and not path.exists():
                    return path
            self._lock.release()
