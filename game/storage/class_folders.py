"""The folders that a pupil or a teacher last chose."""

import os
from enum import StrEnum, auto
from pathlib import Path

import msgspec

from game.storage.progress import Progress


class FolderUse(StrEnum):
    PACK = auto()
    HAND_IN = auto()
    COLLECT = auto()


class _Folder(msgspec.Struct, frozen=True):
    path: bytes  # it need not be text


def last_folder(progress: Progress, use: FolderUse) -> Path | None:
    """The folder last chosen for this use, unless it has gone, as a memory stick does."""
    stored = progress.get(f"class/folder/{use}", _Folder)
    return Path(os.fsdecode(stored.path)) if stored and os.path.isdir(stored.path) else None  # noqa: PTH112


def save_folder(progress: Progress, use: FolderUse, folder: Path) -> None:
    progress.put(f"class/folder/{use}", _Folder(os.fsencode(folder.absolute())))
