"""The player's saved worlds, and the autosaves that stand behind them."""

import hashlib
import io
import itertools
import re
import shutil
import uuid
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from game.errors import BadInputError, CannotSaveError
from game.formats.world_file import encode_world, read_world, world_name
from game.storage.files import (
    cannot_save,
    file_version,
    home,
    newest_first,
    replace_file,
    set_aside,
    unused_path,
    write_atomically,
)
from game.world.scene import Scene


class SavedWorld(NamedTuple):
    path: Path
    name: str
    autosave: bool
    modified: float


def worlds_folder() -> Path:
    return home() / "worlds"


def autosave_folder() -> Path:
    return worlds_folder() / "autosave"


def path_for(name: str) -> Path:
    """The name is stored inside the file. Its digest keeps `A/B`, `a b` and `CON` apart and harmless."""
    plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "world"
    return worlds_folder() / f"{plain}-{hashlib.sha256(name.encode()).hexdigest()[:6]}.npz"


def saved_worlds() -> list[SavedWorld]:
    """The newest first."""
    paths = [path for folder in (worlds_folder(), autosave_folder()) for path in folder.glob("*.npz")]
    return [
        SavedWorld(path, world_name(path), path.parent == autosave_folder(), modified)
        for path, modified in newest_first(paths)
    ]


def remove_world(path: Path) -> Path:
    """Take a world off the list without destroying it, and return where it now is."""
    try:
        return set_aside(path, worlds_folder())
    except OSError as error:
        raise CannotSaveError(f"{path}: not removed ({error.strerror}).") from error


def rename_world(saved: SavedWorld, name: str) -> Path:
    """Change only the name inside, so that keys which this game does not know are kept."""
    target = saved.path if saved.autosave else path_for(name)
    if target != saved.path and target.exists():
        raise BadInputError(f"There is already a world called “{name}”. Choose another name.")
    data = io.BytesIO()
    np.savez_compressed(data, name=name)
    read_world(saved.path)  # a damaged file is refused, and stays as it is
    with zipfile.ZipFile(saved.path) as old, zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as new:
        for member in dict.fromkeys(old.namelist()):
            if member != "name.npy":
                with old.open(member) as source, new.open(member, "w", force_zip64=True) as copy:
                    shutil.copyfileobj(source, copy)
    write_atomically(saved.path, data.getvalue())
    try:
        return replace_file(saved.path, target)
    except OSError as error:
        raise cannot_save(target, error.strerror) from error


class WorldDocument:
    """Where one open world is saved. A file from outside the saves folder is never written over."""

    def __init__(self, opened: Path | None = None) -> None:
        folder = opened.resolve().parent if opened else None
        self.path = opened if folder == worlds_folder().resolve() else None
        self.recovered = opened if folder == autosave_folder().resolve() else None
        self._version = file_version(opened) if opened else None
        self._autosave = autosave_folder() / f"{uuid.uuid4().hex[:12]}.npz"

    def is_taken(self, name: str) -> bool:
        """Whether another saved world has this name."""
        return (path := path_for(name)).exists() and path != self.path

    def free_name(self, name: str) -> str:
        """`name`, with a number if it needs one, so that a player with no keyboard can accept it."""
        numbered = (f"{name} {number}" for number in itertools.count(2))
        return next(each for each in itertools.chain([name], numbered) if not self.is_taken(each))

    def save(self, world: Scene, name: str | None = None) -> Path:
        """Save in place, or as `name`. If another game has saved there since, both versions are kept."""
        path = path_for(name or world.name) if name or self.path is None else self.path
        data = encode_world(replace(world, name=name or world.name))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_name(".lock"), timeout=2):
                if name is None and file_version(path) not in (None, self._version):
                    path = unused_path(path)
                write_atomically(path, data)
                opened_version = self._version
                self.path = path
                self._version = file_version(path)
            self.drop_autosave()
            # An autosave that has changed since it was opened belongs to a game that is still running.
            if self.recovered and file_version(self.recovered) == opened_version:
                self.recovered.unlink(missing_ok=True)
            self.recovered = None
        except OSError as error:
            raise cannot_save(path, error.strerror or error) from error
        return path

    def autosave(self, world: Scene) -> None:
        write_atomically(self._autosave, encode_world(world))

    def drop_autosave(self) -> None:
        if self._autosave.is_file():
            self._autosave.unlink()
