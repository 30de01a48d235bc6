"""Folders of chambers, the game's and the player's, and what has been won in them."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec

from game.errors import BadInputError
from game.storage.files import home, read_or_error
from game.storage.packs import game_folder, read_pack
from game.storage.progress import Progress
from game.storage.scenes import read_scene
from game.world.scene import Scene

PREFIX = "chambers/"


class ChamberResult(msgspec.Struct, frozen=True):
    won: bool = False
    extra: bool = False


@dataclass(frozen=True)
class ChamberFile:
    """It is read when first asked for."""

    path: Path

    @cached_property
    def _contents(self) -> tuple[Scene | None, str]:
        return read_or_error(read_scene, self.path)

    @property
    def chamber(self) -> Scene | None:
        return self._contents[0]

    @property
    def mistake(self) -> str:
        return self._contents[1]

    @property
    def name(self) -> str:
        return (self.chamber.name if self.chamber else "") or self.path.stem

    @property
    def picture(self) -> Path:
        return self.path.with_suffix(".jpg")

    @property
    def key(self) -> str:
        """The game's own go by name, less the number, so that their order may change."""
        if self.path.parent == chambers_folder():
            return PREFIX + self.path.stem.partition("-")[2]
        return f"{PREFIX}own/{self.path.resolve().as_posix().encode(errors='replace').decode()}"


@dataclass(frozen=True)
class ChamberPack:
    title: str
    files: tuple[ChamberFile, ...]

    def after(self, path: Path) -> ChamberFile | None:
        """The next one that can be played."""
        paths = [file.path for file in self.files]
        return next((file for file in self.files[paths.index(path) + 1 :] if file.chamber), None)


def read_chamber_pack(folder: Path) -> ChamberPack:
    pack = read_pack(folder)
    if not pack.files:
        raise BadInputError(f"{folder}: no chambers here. Give the folder that holds the .toml files itself.")
    return ChamberPack(pack.title, tuple(ChamberFile(file.path) for file in pack.files))


@cache
def chambers_folder() -> Path:
    return game_folder().absolute() / "chambers"


@cache
def game_chambers() -> ChamberPack:
    return ChamberPack("Chambers", read_chamber_pack(chambers_folder()).files)


def own_folder() -> Path:
    return home() / "chambers"


def result_of(progress: Progress, file: ChamberFile) -> ChamberResult:
    return progress.get(file.key, ChamberResult) or ChamberResult()


def note_result(progress: Progress, file: ChamberFile, won: bool, extra: bool) -> None:
    def merged(old: ChamberResult | None) -> ChamberResult:
        return ChamberResult(won or bool(old and old.won), extra or bool(old and old.extra))

    progress.update(file.key, ChamberResult, merged)


def first_not_won(progress: Progress, pack: ChamberPack) -> ChamberFile | None:
    """It looks first beyond the last win, so that a chamber which was skipped stays skipped for now."""
    won = [result_of(progress, file).won for file in pack.files]
    last = max((index for index, each in enumerate(won) if each), default=0)
    order = [*range(last, len(won)), *range(last)]
    return next((pack.files[index] for index in order if not won[index] and pack.files[index].chamber), None)
