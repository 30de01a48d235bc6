"""Where the player's files live, and how they are read and written without loss."""

import os
import re
import shutil
import time
import uuid
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import TypeVar

import platformdirs

from game.errors import BadInputError, CannotSaveError

REPLACE_TRIES = 10
REPLACE_WAIT_SECONDS = 0.05
DRAFT_NAME = re.compile(r"\.[0-9a-f]{32}\.draft")
LATEST_TIME = 2**34  # seconds since 1970; Windows cannot show a date that is much later, or before 1970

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
    except ValueError as error:  # a NUL in the name
        raise BadInputError(f"{str(path)!r} cannot be read ({error}). Check the path.") from error
    if len(data) > limit:
        raise BadInputError(f"{path}: larger than the limit of {limit:,} bytes. Is it the right file?")
    return data


def read_text(path: Path, limit: int, kind: str, encoding: str = "utf-8-sig") -> str:
    try:
        return read_limited(path, limit).decode(encoding)
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path}: not UTF-8 text. Save the {kind} as plain UTF-8.") from error


def require_regular_file(path: Path) -> None:
    """Refuse a pipe or a device that the player did not name themselves: reading one may never end."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (Path's own can raise)
        raise BadInputError(f"{path}: not an ordinary file. Check the path.")


def read_or_error(read: Callable[[Path], T], path: Path) -> tuple[T | None, str]:
    """A file's contents, or else what is wrong with it. Lists use this, so that no one file stops them."""
    try:
        require_regular_file(path)
        return read(path), ""
    except BadInputError as error:
        return None, str(error)
    except Exception as error:
        return None, f"{path}: cannot be read, for an unexpected reason ({error!r:.200})."


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` afterwards holds all of its old bytes or all of `data`.

    A file that is overwritten keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.is_char_device():  # such as /dev/null, which a rename would replace
            target.write_bytes(data)
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise CannotSaveError(
                f"{path}: not saved, as it is read-only. Allow writing, or use another name."
            )
        remove_drafts(target.parent)
        for _ in range(REPLACE_TRIES):
            with suppress(FileNotFoundError):  # another game has just removed the draft
                _write_through_draft(target, data)
                return
        _write_through_draft(target, data)
    except OSError as error:
        raise cannot_save(path, error.strerror) from error


def _write_through_draft(target: Path, data: bytes) -> None:
    draft = target.parent / f".{uuid.uuid4().hex}.draft"
    try:
        with draft.open("xb") as file:
            _copy_permissions(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, target)
    finally:
        draft.unlink(missing_ok=True)


@cache
def remove_drafts(folder: Path) -> None:
    """Remove what killed games left half written, once in each run. A game that is alive writes again."""
    with suppress(OSError):
        for name in filter(DRAFT_NAME.fullmatch, os.listdir(folder)):  # noqa: PTH208 (far quicker than Path)
            with suppress(OSError):
                (folder / name).unlink()


def rerun_draft(path: Path, kind: str) -> Path:
    """A place for slow work on `path`. It is always the same, so a rerun clears what a killed run left."""
    return path.parent / f".{zlib.crc32(os.fsencode(path.name)):08x}.draft-{kind}"


def _copy_permissions(source: Path, target: Path) -> None:
    """Copy the group, owner, mode and access list, as far as the user and the file system may."""
    if not source.exists():
        return
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copystat(source, target)
        os.utime(target)


def replace_file(source: Path, target: Path) -> Path:
    """Move a file over any at `target`. Windows refuses while a virus scanner has either open, so wait."""
    for _ in range(REPLACE_TRIES):
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(REPLACE_WAIT_SECONDS)
    return source.replace(target)


def cannot_save(path: Path, cause: object) -> CannotSaveError:
    return CannotSaveError(f"{path}: not saved ({cause}). Check that the folder is writable and has room.")


def unused_path(path: Path, is_used: Callable[[Path], bool] = os.path.lexists) -> Path:
    """`path`, or the first numbered variant of it that is not used."""
    variants = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(variant for variant in variants if not is_used(variant))


def rename_as_damaged(path: Path) -> Path:
    """Move a damaged file out of the way, and return where it now is."""
    try:
        return replace_file(path, unused_path(path.with_stem(f"{path.stem}-damaged")))
    except OSError as error:
        raise cannot_save(path, error.strerror) from error


def file_version(path: Path) -> tuple[int, int, int] | None:
    """A value that changes whenever the file is saved, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def newest_first(paths: Iterable[Path]) -> list[tuple[Path, float]]:
    """The ordinary files among `paths`, each with the time it was saved, in seconds since 1970."""
    found = []
    for path in paths:
        with suppress(OSError):  # another copy of the game may have removed it
            if path.is_file():
                found.append((path, min(max(path.stat().st_mtime, 0), LATEST_TIME)))
    return sorted(found, key=lambda saved: (saved[1], saved[0]), reverse=True)


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._version = file_version(path)

    def changed(self) -> bool:
        """Whether the file has been saved since this was last asked."""
        before = self._version
        self._version = file_version(self._path)
        return self._version != before


def set_aside(path: Path, folder: Path) -> Path:
    """Move a file into `removed` within a folder, over nothing that is there, and return where it now is."""
    target = unused_path(folder / "removed" / path.name)
    target.parent.mkdir(exist_ok=True)
    return replace_file(path, target)


def natural_sort_key(name: str) -> list[str | int]:
    """A key by which the numbers in names compare as numbers, so that 2 comes before 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
