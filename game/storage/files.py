"""Where the player's files live, and how they are read and written without loss."""

import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import platformdirs

from game.errors import BadInputError, CannotSaveError

REPLACE_TRIES = 10

T = TypeVar("T")


def home() -> Path:
    """The one folder for settings, progress, levels, worlds, replays and screenshots."""
    return Path(os.environ.get("ANAKATA_HOME") or platformdirs.user_data_path("anakata", appauthor=False))


def read_limited(path: Path, limit: int) -> bytes:
    """The bytes of a file that may hold at most `limit` of them."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    if len(data) > limit:
        raise BadInputError(f"{path}: larger than the limit of {limit:,} bytes. Is it the right file?")
    return data


def read_text(path: Path, limit: int, kind: str, encoding: str = "utf-8-sig") -> str:
    try:
        return read_limited(path, limit).decode(encoding)
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path}: not UTF-8 text. Save the {kind} as plain UTF-8.") from error


def read_or_mistake(read: Callable[[Path], T], path: Path) -> tuple[T | None, str]:
    """For lists, in which one file's mistake must not hide the others."""
    try:
        return read(path), ""
    except BadInputError as error:
        return None, str(error)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` afterwards holds all of its old bytes or all of `data`."""
    target = path.resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.draft"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.is_char_device():  # such as /dev/null, which a rename would replace
            target.write_bytes(data)
            return
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_save(path, error.strerror) from error


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace a file while a virus scanner has it open, which is not for long."""
    for _ in range(REPLACE_TRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)


def cannot_save(path: Path, cause: object) -> CannotSaveError:
    return CannotSaveError(f"{path}: not saved ({cause}). Check that the folder is writable and has room.")


def unused(path: Path) -> Path:
    """`path`, or the first numbered variant of it that does not exist."""
    variants = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(variant for variant in variants if not variant.exists())


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, and return where it now is."""
    try:
        return path.rename(unused(path.with_stem(f"{path.stem}-damaged")))
    except OSError as error:
        raise cannot_save(path, error.strerror) from error


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen = self._stamp()

    def changed(self) -> bool:
        """Whether the file has been saved since this was last asked."""
        before, self._seen = self._seen, self._stamp()
        return self._seen != before

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
