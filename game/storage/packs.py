"""A pack is a folder of level files, with an optional title.txt. The game's chapters are packs too."""

import os
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from itertools import filterfalse
from pathlib import Path

from game.errors import BadInputError
from game.puzzle.level import Level
from game.storage.files import read_or_error, read_text, require_regular_file
from game.storage.puzzles import levels_folder, read_level

MAX_LEVELS = 500
MAX_TITLE_BYTES = 16_384
TITLE_FILE = "title.txt"
EXTRA_LEVEL_NAME = re.compile(r"\d+[\W_]+extra([\W_]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class PackFile:
    """A level file, which is read when first asked for."""

    path: Path

    @cached_property
    def _contents(self) -> tuple[Level | None, str]:
        return read_or_error(read_level, self.path)

    @property
    def level(self) -> Level | None:
        return self._contents[0]

    @property
    def error(self) -> str:
        return self._contents[1]

    @property
    def name(self) -> str:
        return (self.level.name if self.level else "") or self.path.stem

    @property
    def extra(self) -> bool:
        """Whether it is an optional level, to the side of the others."""
        return EXTRA_LEVEL_NAME.match(self.path.stem) is not None


@dataclass(frozen=True)
class Pack:
    folder: Path
    title: str
    description: str = ""
    files: tuple[PackFile, ...] = ()
    error: str = ""  # in the title file, or what keeps the folder from being a pack

    @property
    def levels(self) -> tuple[Level, ...]:
        return tuple(file.level for file in self.files if file.level)

    @property
    def errors(self) -> list[str]:
        return [error for error in (self.error, *(file.error for file in self.files)) if error]


def read_pack(folder: Path) -> Pack:
    """Only a folder that cannot be listed, or is over the limit, is refused. Other mistakes are noted."""
    folder = folder.absolute()
    listed = _list_folder(folder)
    named = (path for path in listed if path.suffix.lower() == ".toml")
    files = tuple(map(PackFile, filterfalse(os.path.isdir, named)))  # Path.is_dir raises on a forbidden link
    # The player's own folder is shown a page at a time and has no tally, so it needs no limit.
    if len(files) > MAX_LEVELS and folder != levels_folder().absolute():
        raise BadInputError(
            f"{folder}: {len(files):,} level files, and a pack holds up to {MAX_LEVELS}. Split the folder."
        )
    name = folder.resolve().name
    try:
        lines = [line for path in listed if path.name.lower() == TITLE_FILE for line in _title_lines(path)]
    except BadInputError as error:
        return Pack(folder, name, files=files, error=str(error))
    title, *description = lines or [name]
    return Pack(folder, title, " ".join(description), files)


def playable_pack(folder: Path) -> Pack:
    """For a folder that was asked for by name, in which finding no level file is a mistake."""
    pack = read_pack(folder)
    if not pack.files:
        raise BadInputError(
            f"{folder}: no level files here. Give the folder that holds the .toml files itself."
        )
    return pack


def read_pack_or_error(folder: Path) -> Pack:
    """As `read_pack`, for lists in which one folder's refusal must not hide the others."""
    try:
        return read_pack(folder)
    except BadInputError as error:
        return Pack(folder.absolute(), folder.name, error=str(error))


@cache
def course() -> tuple[Pack, ...]:
    """The chapters, whose folders are numbered."""
    return tuple(read_pack(folder) for folder in _list_folder(game_folder()) if folder.name[0].isdigit())


@cache
def campaign() -> tuple[Pack, ...]:
    """All of the game's own packs: the course, then the classics."""
    return (*course(), *map(read_pack, game_folder().glob("classics")))


def own_levels() -> Pack:
    """The files that lie directly in the player's folder."""
    folder = levels_folder().absolute()
    pack = read_pack_or_error(folder) if folder.exists() else Pack(folder, "")
    return Pack(folder, "Your levels", files=pack.files, error=pack.error)


def own_pack_folders() -> list[Path]:
    return sorted(filter(os.path.isdir, levels_folder().absolute().glob("[!.]*")), key=_natural_sort_key)


def game_folder() -> Path:
    return Path(str(resources.files("assets") / "levels"))


def is_games_own(path: Path) -> bool:
    return path.resolve().is_relative_to(game_folder().resolve())


def _list_folder(folder: Path) -> list[Path]:
    try:
        return sorted(
            (path for path in folder.iterdir() if not path.name.startswith(".")), key=_natural_sort_key
        )
    except OSError as error:
        raise BadInputError(
            f"{folder}: not a folder of levels ({error.strerror}). Check the path."
        ) from error


def _natural_sort_key(path: Path) -> tuple[list[str | int], str]:
    """Numbers in a name compare as numbers, so that 2 comes before 10."""
    parts = re.split(r"(\d+)", path.name.casefold().removesuffix(".toml"))
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name


def _title_lines(path: Path) -> list[str]:
    require_regular_file(path)
    text = read_text(path, MAX_TITLE_BYTES, "title")
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
