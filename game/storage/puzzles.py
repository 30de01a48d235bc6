"""Level files, and the player's results in them."""

import os
from datetime import date
from pathlib import Path

import msgspec

from game.errors import BadInputError
from game.puzzle.codes import SOURCE, is_code, parse_code
from game.puzzle.daily import streak
from game.puzzle.generator import LevelRecipe
from game.puzzle.history import PRESENT, History, parse_history, write_history
from game.puzzle.level import BOM, MAX_BYTES, Level, parse_level, write_level
from game.puzzle.stars import Record, better
from game.storage.bookmarks import Bookmark
from game.storage.files import home, read_text
from game.storage.progress import Progress

BOOKMARK_KEY = "puzzle/bookmark"
BEFORE_DAILY_KEY = "puzzle/bookmark-before-daily"
DAILY_PREFIX = "puzzle/daily/"
ENDLESS_KEY = "puzzle/endless"


class Attempt(msgspec.Struct, frozen=True, omit_defaults=True):
    history: str
    hints: int = 0
    helped: bool = False  # only read: release 1.0 stored this in place of the number of hints


def read_level(path: Path) -> Level:
    return parse_level(read_level_text(path).removeprefix(BOM), source_name(path))


def read_level_text(path: Path) -> str:
    """The TOML of a file, or of a code that stands in it or in its place.

    A file's byte order mark is kept, since the editor writes it back.
    """
    text = str(path) if names_code(path) else read_text(path, MAX_BYTES, "level", "utf-8")
    return write_level(parse_code(text)) if is_code(text) else text


def names_code(path: Path) -> bool:
    """Whether what was given as a level file's name is a level's code."""
    return is_code(str(path)) and path.suffix.lower() not in (".toml", ".txt") and not os.path.lexists(path)


def source_name(path: Path) -> object:
    """What messages call a level file, or a code."""
    return SOURCE if names_code(path) else path


def levels_folder() -> Path:
    return home() / "levels"


class Results:
    """The puzzle's share of the progress file."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    def record(self, level: Level) -> Record | None:
        return self.progress.get(f"puzzle/record/{level.key}", Record)

    def add_win(self, level: Level, win: Record) -> None:
        self.progress.update(f"puzzle/record/{level.key}", Record, lambda old: better(old, win))

    def solved(self, key: str) -> bool:
        return self.progress.get(f"puzzle/record/{key}", Record) is not None

    def has_attempt(self, key: str) -> bool:
        """Whether there is an attempt with a move in it."""
        stored = self.progress.get(f"puzzle/attempt/{key}", Attempt)
        return stored is not None and bool(stored.history.partition(PRESENT)[0])

    def attempt(self, level: Level) -> tuple[History, int]:
        """The attempt in hand, or a new one, and how many hints it has had."""
        stored = self.progress.get(f"puzzle/attempt/{level.key}", Attempt) or Attempt("")
        hints = stored.hints or int(stored.helped)
        try:
            return parse_history(level.stage, stored.history), hints
        except BadInputError:
            return History.begin(level.stage), hints

    def save_attempt(self, level: Level, history: History, hints: int) -> None:
        self.progress.put(f"puzzle/attempt/{level.key}", Attempt(write_history(history), hints))

    def delete_attempt(self, level: Level) -> None:
        self.progress.delete(f"puzzle/attempt/{level.key}")

    def endless(self) -> LevelRecipe:
        """What the Endless form last held."""
        return (self.progress.get(ENDLESS_KEY, Bookmark) or Bookmark()).recipe or LevelRecipe(3, 1)

    def save_endless(self, recipe: LevelRecipe) -> None:
        self.progress.put(ENDLESS_KEY, Bookmark(recipe=recipe))

    def daily_win(self, day: date) -> Record | None:
        """The first win of that day's puzzle, since a second try knows the answer."""
        return self.progress.get(f"{DAILY_PREFIX}{day}", Record)

    def add_daily_win(self, day: date, win: Record) -> None:
        self.progress.update(f"{DAILY_PREFIX}{day}", Record, lambda first: first or win)

    def daily_streak(self, today: date) -> int:
        keys = set(self.progress.keys(DAILY_PREFIX))
        return streak(lambda day: f"{DAILY_PREFIX}{day}" in keys, today)

    def bookmark(self) -> Bookmark | None:
        return self.progress.get(BOOKMARK_KEY, Bookmark)

    def bookmark_before_daily(self) -> Bookmark | None:
        """The level last played that was not a daily puzzle."""
        return self.progress.get(BEFORE_DAILY_KEY, Bookmark)

    def save_bookmark(self, bookmark: Bookmark) -> None:
        if bookmark.day and (last := self.bookmark()) and not last.day:
            self.progress.put(BEFORE_DAILY_KEY, last)
        self.progress.put(BOOKMARK_KEY, bookmark)
