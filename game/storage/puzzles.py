"""Level files, and the player's results in them."""

from pathlib import Path

import msgspec

from game.errors import BadInputError
from game.puzzle.generator import LevelRecipe
from game.puzzle.history import PRESENT, History, parse_history, write_history
from game.puzzle.level import BOM, MAX_BYTES, Level, parse_level
from game.puzzle.stars import Record, better
from game.storage.bookmarks import Bookmark
from game.storage.files import home, read_text
from game.storage.progress import Progress

BOOKMARK, ENDLESS = "puzzle/bookmark", "puzzle/endless"


class Attempt(msgspec.Struct, frozen=True, omit_defaults=True):
    history: str
    hints: int = 0
    helped: bool = False  # only read: release 1.0 stored this in place of the number of hints


def read_level(path: Path) -> Level:
    return parse_level(read_level_text(path).removeprefix(BOM), path)


def read_level_text(path: Path) -> str:
    """With any byte order mark, which the editor writes back."""
    return read_text(path, MAX_BYTES, "level", "utf-8")


def levels_folder() -> Path:
    return home() / "levels"


class Results:
    """The puzzle's share of the progress file."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def record(self, level: Level) -> Record | None:
        return self._progress.get(f"puzzle/record/{level.key}", Record)

    def add_win(self, level: Level, win: Record) -> None:
        self._progress.update(f"puzzle/record/{level.key}", Record, lambda old: better(old, win))

    def solved(self, key: str) -> bool:
        return self._progress.get(f"puzzle/record/{key}", Record) is not None

    def in_hand(self, key: str) -> bool:
        """Whether there is an attempt with a move in it."""
        kept = self._progress.get(f"puzzle/attempt/{key}", Attempt)
        return kept is not None and bool(kept.history.partition(PRESENT)[0])

    def attempt(self, level: Level) -> tuple[History, int]:
        """The attempt in hand, or a new one, and how many hints it has had."""
        kept = self._progress.get(f"puzzle/attempt/{level.key}", Attempt) or Attempt("")
        hints = kept.hints or int(kept.helped)
        try:
            return parse_history(level.stage, kept.history), hints
        except BadInputError:
            return History.begin(level.stage), hints

    def keep_attempt(self, level: Level, history: History, hints: int) -> None:
        self._progress.put(f"puzzle/attempt/{level.key}", Attempt(write_history(history), hints))

    def drop_attempt(self, level: Level) -> None:
        self._progress.delete(f"puzzle/attempt/{level.key}")

    def endless(self) -> LevelRecipe:
        """What the Endless form last held."""
        return (self._progress.get(ENDLESS, Bookmark) or Bookmark()).recipe or LevelRecipe(3, 1)

    def keep_endless(self, recipe: LevelRecipe) -> None:
        self._progress.put(ENDLESS, Bookmark(recipe=recipe))

    def bookmark(self) -> Bookmark | None:
        return self._progress.get(BOOKMARK, Bookmark)

    def keep_bookmark(self, bookmark: Bookmark) -> None:
        self._progress.put(BOOKMARK, bookmark)
