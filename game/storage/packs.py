"""A pack is a folder of levels, chambers and mazes, with an optional title.txt. Chapters are packs."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, cached_property
from importlib import resources
from itertools import dropwhile, filterfalse
from pathlib import Path

from game.errors import BadInputError
from game.formats import scene_file
from game.formats.scene_heading import SceneHeading
from game.puzzle import level as level_file
from game.puzzle.level import Level
from game.storage.files import (
    natural_sort_key,
    read_or_error,
    read_text,
    require_regular_file,
    write_atomically,
)
from game.storage.maze_files import MazeHeading, read_maze_heading
from game.storage.puzzles import levels_folder, read_level
from game.storage.scenes import read_heading
from game.toml_advice import parse_toml
from game.typed_text import valid_text

MAX_LEVELS = 500
MAX_TITLE_BYTES = 16_384
TITLE_FILE = "title.txt"
SUFFIX = re.compile(r"\.(toml(\.txt)?|npz)$", re.IGNORECASE)  # Notepad may add .txt
EXTRA_LEVEL_NAME = re.compile(r"\d+[\W_]+extra([\W_]|$)", re.IGNORECASE)


class Kind(StrEnum):
    """What a pack's file holds. The values are written in results."""

    PUZZLE = auto()
    CHAMBER = auto()  # or any other scene
    MAZE = auto()


@dataclass(frozen=True)
class PackFile:
    """A file of a pack, which is read when first asked for. Of a chamber, only the heading is read."""

    path: Path

    @cached_property
    def _read(self) -> tuple[Kind, Level | SceneHeading | MazeHeading | None, str]:
        if self.path.suffix.lower() == ".npz":
            return Kind.MAZE, *read_or_error(read_maze_heading, self.path)
        level, error = read_or_error(read_level, self.path)
        if error and _is_meant_as_scene(self.path):
            return Kind.CHAMBER, *read_or_error(read_heading, self.path)
        return Kind.PUZZLE, level, error

    @property
    def kind(self) -> Kind:
        return self._read[0]

    @property
    def contents(self) -> Level | SceneHeading | MazeHeading | None:
        return self._read[1]

    @property
    def error(self) -> str:
        return self._read[2]

    @property
    def level(self) -> Level | None:
        return self.contents if isinstance(self.contents, Level) else None

    @property
    def can_be_won(self) -> bool:
        """A scene with no prize is only there to be played with."""
        return self.contents.has_prize if isinstance(self.contents, SceneHeading) else not self.error

    @property
    def name(self) -> str:
        return (self.contents.name if self.contents else "") or valid_text(SUFFIX.sub("", self.path.name))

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
    def has_only_scenes(self) -> bool:
        """Whether it has no level and no maze. A file that cannot be read may be meant as anything."""
        return not any(file.level or file.kind is Kind.MAZE for file in self.files)

    def titled(self, title: str) -> "Pack":
        return replace(self, title=title)

    def after(self, path: Path) -> PackFile | None:
        """The file to play next. Extras and files with mistakes are skipped."""
        later = dropwhile(lambda file: file.path != path, self.files)
        return next((file for file in later if file.path != path and not (file.extra or file.error)), None)

    @property
    def errors(self) -> list[str]:
        return [error for error in (self.error, *(file.error for file in self.files)) if error]


def read_pack(folder: Path) -> Pack:
    """Only a folder that cannot be listed, or is over the limit, is refused. Other mistakes are noted."""
    folder = folder.absolute()
    listed = list_folder(folder)
    named = (path for path in listed if SUFFIX.search(path.name))
    files = tuple(map(PackFile, filterfalse(os.path.isdir, named)))  # Path.is_dir raises on a forbidden link
    # The player's own folder is shown a page at a time and has no tally, so it needs no limit.
    if len(files) > MAX_LEVELS and folder != levels_folder().absolute():
        raise BadInputError(
            f"{folder}: {len(files):,} files to play, and a pack holds up to {MAX_LEVELS}. Split the folder."
        )
    name = valid_text(folder.resolve().name)
    try:
        lines = [line for path in listed if path.name.lower() == TITLE_FILE for line in _title_lines(path)]
    except BadInputError as error:
        return Pack(folder, name, files=files, error=str(error))
    title, *description = lines or [name]
    return Pack(folder, title, " ".join(description), files)


def playable_pack(folder: Path) -> Pack:
    """For a folder that was asked for by name, in which finding nothing to play is a mistake."""
    pack = read_pack(folder)
    if not pack.files:
        raise BadInputError(
            f"{folder}: no levels, chambers or mazes here. Give the folder that holds their files itself."
        )
    return pack


def read_pack_or_error(folder: Path) -> Pack:
    """As `read_pack`, for lists in which one folder's refusal must not hide the others."""
    try:
        return read_pack(folder)
    except BadInputError as error:
        return Pack(folder.absolute(), valid_text(folder.name), error=str(error))


@cache
def course() -> tuple[Pack, ...]:
    """The chapters, whose folders are numbered."""
    return tuple(read_pack(folder) for folder in list_folder(game_folder()) if folder.name[0].isdigit())


@cache
def campaign() -> tuple[Pack, ...]:
    """All of the game's own packs: the course, then the classics."""
    return (*course(), *map(read_pack, game_folder().glob("classics")))


def lesson() -> Pack:
    """The pack that goes with the manual's lesson."""
    return read_pack(game_folder() / "lesson")


def copy_pack(pack: Pack, folder: Path) -> None:
    """Copy a pack into a new or empty folder, so that no changes to an earlier copy are lost."""
    if os.path.lexists(folder) and list_folder(folder):
        raise BadInputError(f"{folder} holds files already. Give a new folder.")
    for path in list_folder(pack.folder):
        write_atomically(folder / path.name, path.read_bytes())


def own_levels() -> Pack:
    """The files that lie directly in the player's folder."""
    folder = levels_folder().absolute()
    pack = read_pack_or_error(folder) if folder.exists() else Pack(folder, "")
    return pack.titled("Your levels")


def own_pack_folders() -> list[Path]:
    return folders_in(levels_folder().absolute())


def folders_in(folder: Path) -> list[Path]:
    return sorted(filter(os.path.isdir, folder.glob("[!.]*")), key=_pack_order)


def game_folder() -> Path:
    return Path(str(resources.files("assets") / "levels"))


def is_games_own(path: Path) -> bool:
    return path.resolve().is_relative_to(game_folder().resolve())


def _is_meant_as_scene(path: Path) -> bool:
    """Whether it has a key that only scenes have, and no layers."""
    with suppress(BadInputError):
        require_regular_file(path)
        keys = {key.lower() for key in parse_toml(read_text(path, scene_file.MAX_BYTES, "scene"))}
        return "layers" not in keys and bool(keys & (scene_file.KEYS.keys() - level_file.KEYS))
    return False


def list_folder(folder: Path) -> list[Path]:
    try:
        return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=_pack_order)
    except OSError as error:
        raise BadInputError(
            f"{folder}: not a folder that can be read ({error.strerror}). Check the path."
        ) from error


def _pack_order(path: Path) -> tuple[list[str | int], str]:
    return natural_sort_key(SUFFIX.sub("", path.name)), path.name


def _title_lines(path: Path) -> list[str]:
    require_regular_file(path)
    text = read_text(path, MAX_TITLE_BYTES, "title")
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
