"""Level files, the campaign, the player's own levels, and their results."""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

import msgspec

from game.errors import BadInputError
from game.puzzle.generator import LevelRecipe
from game.puzzle.history import History, parse_history, write_history
from game.puzzle.level import MAX_BYTES, Level, parse_level
from game.puzzle.moves import Score, write_moves
from game.storage.files import home, read_limited, unused, write_atomically
from game.storage.progress import Progress

# The level `3-2-name.toml` is the second of the third chapter.
CHAPTERS = {
    "Flatland": "One dimension lower, where you can watch what a turn does.",
    "Turn anywhere": "Every block is a dial. Two turns, xw and zw, bring in what was hidden.",
    "Stone and dials": "Stone does not turn, so where you turn matters.",
    "Heights": "Climb one block at a time, and drop as far as you like.",
    "Carrying a view": "Turn over there, then walk that view back here.",
    "Gyros": "Tip the stage, and a wall becomes the floor.",
    "Finales": "Everything at once.",
}
STARTER = """\
# Each layer is one height. Each panel in it is one slice along w, from above, with the nearest row first.
# The symbols are . air, # stone, o dial, @ gyro, S the start (above a block) and G the goal.
format = 1
name = "My level"
hint = "Turn on the dial."
size = 3

[layers]
y1 = '''
S..  ...  ...
...  ...  ..G
...  ...  ...
'''
y0 = '''
##o  ..#  ..#
...  ...  ..#
...  ...  ...
'''
"""
STARS = 3
BOOKMARK, ENDLESS = "puzzle/bookmark", "puzzle/endless"


@dataclass(frozen=True)
class Chapter:
    title: str
    idea: str
    levels: tuple[Level, ...]


class Record(msgspec.Struct, frozen=True):
    """The most stars earned in a level, and its best attempt."""

    stars: int
    score: Score
    moves: str


class Attempt(msgspec.Struct, frozen=True):
    history: str
    helped: bool


class Bookmark(msgspec.Struct, frozen=True):
    """Where a level comes from: a recipe, a file, or else its place in the campaign."""

    chapter: int = 0
    number: int = 0
    recipe: LevelRecipe | None = None
    file: bytes | None = None  # a path need not be text


def read_level(path: Path) -> Level:
    try:
        return parse_level(read_limited(path, MAX_BYTES).decode("utf-8-sig"), path)
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path}: not UTF-8 text. Save the level as plain UTF-8.") from error


@cache
def campaign() -> tuple[Chapter, ...]:
    files = sorted((resources.files("assets") / "levels").iterdir(), key=lambda file: file.name)
    return tuple(
        Chapter(
            title,
            idea,
            tuple(
                parse_level(file.read_text("utf-8"), file) for file in files if file.name.startswith(f"{n}-")
            ),
        )
        for n, (title, idea) in enumerate(CHAPTERS.items(), 1)
    )


def levels_folder() -> Path:
    return home() / "levels"


def add_own_level() -> Path:
    path = unused(levels_folder() / "my-level.toml")
    write_atomically(path, STARTER.encode())
    return path


def own_level_files() -> list[Path]:
    found = levels_folder().glob("[!.]*.[tT][oO][mM][lL]")
    return sorted(found, key=lambda path: path.name.casefold())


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


def stars_for(score: Score, par: int, helped: bool) -> int:
    """One for solving, two at par, three at par without hints."""
    return 1 if score.turns > par else STARS - helped


class Results:
    """The puzzle's share of the progress file."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def record(self, level: Level) -> Record | None:
        return self._progress.get(f"puzzle/record/{level.key}", Record)

    def add_win(self, level: Level, history: History, stars: int) -> None:
        new = Record(stars, history.score, write_moves(history.moves))

        def better(old: Record | None) -> Record:
            best = old if old and old.score <= new.score else new
            return Record(max(stars, old.stars if old else 0), best.score, best.moves)

        self._progress.update(f"puzzle/record/{level.key}", Record, better)
        self._progress.delete(f"puzzle/attempt/{level.key}")

    def attempt(self, level: Level) -> tuple[History, bool]:
        """The attempt in hand, or a new one, and whether it has had help."""
        kept = self._progress.get(f"puzzle/attempt/{level.key}", Attempt) or Attempt("", False)
        try:
            return parse_history(level.stage, kept.history), kept.helped
        except BadInputError:
            return History.begin(level.stage), kept.helped

    def keep_attempt(self, level: Level, history: History, helped: bool) -> None:
        self._progress.put(f"puzzle/attempt/{level.key}", Attempt(write_history(history), helped))

    def endless(self) -> LevelRecipe:
        """What the Endless form last held."""
        return (self._progress.get(ENDLESS, Bookmark) or Bookmark()).recipe or LevelRecipe(3, 1)

    def keep_endless(self, recipe: LevelRecipe) -> None:
        self._progress.put(ENDLESS, Bookmark(recipe=recipe))

    def bookmark(self) -> Bookmark | None:
        return self._progress.get(BOOKMARK, Bookmark)

    def keep_bookmark(self, bookmark: Bookmark) -> None:
        self._progress.put(BOOKMARK, bookmark)
