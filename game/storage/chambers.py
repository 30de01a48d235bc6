"""Folders of chambers, the game's and the player's, and what has been won in them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from game.formats.scene_heading import SceneHeading
from game.storage.files import file_version, home, read_or_error
from game.storage.packs import MAX_LEVELS, game_folder, playable_pack
from game.storage.progress import Progress
from game.storage.scenes import read_heading, read_scene
from game.storage.wins import Win, read_win, save_win
from game.typed_text import valid_text

PREFIX = "chambers/"
BY_CONTENT = f"{PREFIX}content/"
BY_PATH = f"{PREFIX}own/"


class ChamberResult(msgspec.Struct, frozen=True):
    won: bool = False
    extra: bool = False
    # These are of the best `Win`. Releases up to 1.1 kept none.
    seconds: float | None = None
    day: date | None = None
    hints: int = 0
    aids: tuple[str, ...] = ()


@lru_cache(2 * MAX_LEVELS)
def _heading_or_error(path: Path, version: object) -> tuple[SceneHeading | None, str]:
    return read_or_error(read_heading, path)


@lru_cache(2 * MAX_LEVELS)
def _build_error(path: Path, version: object) -> str:
    return read_or_error(read_scene, path)[1]


@dataclass(frozen=True)
class ChamberFile:
    """A chamber's file as it is now. Its heading is cached, but never its scene, which may be large."""

    path: Path

    @property
    def heading(self) -> SceneHeading | None:
        return _heading_or_error(self.path, file_version(self.path))[0]

    @property
    def heading_error(self) -> str:
        return _heading_or_error(self.path, file_version(self.path))[1]

    def find_error(self) -> str:
        """Any mistake in the whole file. To find out, it builds the scene, unless it is the game's own."""
        return "" if self.is_shipped else _build_error(self.path, file_version(self.path))

    @property
    def name(self) -> str:
        return (heading.name if (heading := self.heading) else "") or self.path.stem

    @property
    def picture(self) -> Path:
        return self.path.with_suffix(".jpg")

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == chambers_folder()

    @property
    def key(self) -> str:
        """Where its result is stored.

        The game's own go by name, less the number, so that they can be mended and put in another order.
        The player's go by content, so that they can be moved; by path only while they cannot be read.
        """
        if self.is_shipped:
            return PREFIX + self.path.stem.partition("-")[2]
        if heading := self.heading:
            return BY_CONTENT + heading.digest
        return BY_PATH + _path_text(self.path)


@dataclass(frozen=True)
class ChamberPack:
    title: str
    files: tuple[ChamberFile, ...]

    def after(self, path: Path) -> ChamberFile | None:
        """The next chamber that can be played."""
        paths = [file.path for file in self.files]
        return next((file for file in self.files[paths.index(path) + 1 :] if not file.find_error()), None)


def read_chamber_pack(folder: Path) -> ChamberPack:
    pack = playable_pack(folder)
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


def best_win(progress: Progress, file: ChamberFile) -> Win | None:
    return read_win(progress, file.key)


def save_result(
    progress: Progress, file: ChamberFile, won: bool, extra: bool, win: Win | None = None
) -> None:
    best = save_win(progress, file.key, win) if win else None

    def merged(old: ChamberResult | None) -> ChamberResult:
        old = old or ChamberResult()
        if best:
            return ChamberResult(True, extra or old.extra, best.seconds, best.day, best.hints, best.aids)
        return msgspec.structs.replace(old, won=won or old.won, extra=extra or old.extra)

    progress.update(file.key, ChamberResult, merged)


def migrate_results(progress: Progress, listed: Iterable[ChamberFile] = ()) -> None:
    """Key by content the results that release 1.1 keyed by path.

    Where the file has gone, a `listed` file of its name, in a folder of the same name, gets a copy of
    the result. The original stays, as the file may only be on a drive that is unplugged.
    """
    orphans = {}
    for key in progress.keys(BY_PATH):
        if result := progress.get(key, ChamberResult):
            file = ChamberFile(Path(key.removeprefix(BY_PATH)))
            if file.heading:
                save_result(progress, file, result.won, result.extra)
                progress.delete(key)
            else:
                orphans[file.path.parts[-2:]] = result
    for file in listed if orphans else ():
        result = orphans.get(Path(_path_text(file.path)).parts[-2:])
        if result and not file.is_shipped and progress.get(file.key, ChamberResult) is None:
            save_result(progress, file, result.won, result.extra)


def _path_text(path: Path) -> str:
    return valid_text(Path(os.path.realpath(path)).as_posix())


def first_not_won(progress: Progress, pack: ChamberPack) -> ChamberFile | None:
    """The chamber to play next. The search begins at the last win, so that a skipped one stays skipped."""
    won = [result_of(progress, file).won for file in pack.files]
    last = max((index for index, each in enumerate(won) if each), default=0)
    order = [*range(last, len(won)), *range(last)]
    return next((pack.files[index] for index in order if not won[index] and pack.files[index].heading), None)
