"""Where Continue leads. It never generates a level, so a menu may ask as it opens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.errors import BadInputError
from game.puzzle.daily import daily_name
from game.puzzle.generator import LevelRecipe
from game.storage.bookmarks import Bookmark
from game.storage.packs import Pack, PackFile, course
from game.storage.puzzles import Results
from game.storage.results import is_won
from modes.puzzle.entry import LevelEntry, entry_at, files_of, pack_with


@dataclass(frozen=True)
class ResumePoint:
    label: str
    name: str
    bookmark: Bookmark


def resume(results: Results) -> ResumePoint | None:
    """The level last played if still in hand, or else the next unsolved. None once the course is done."""
    last = results.bookmark()
    label = "Continue" if last else "Start"
    if last and last.day:
        if not (last.key and _done(results, last.key)):
            return ResumePoint(label, daily_name(last.day), last)
        last = results.bookmark_before_daily()
    if last and last.recipe:
        return _endless(last.recipe, done=last.key is not None and _done(results, last.key))
    bookmark = (last and _resume_from(results, last)) or _first_unsolved(results)
    return ResumePoint(label, _name(bookmark), bookmark) if bookmark else None


def resume_pack(results: Results, pack: Pack) -> ResumePoint | None:
    """The same within one of the player's packs. None once that is done."""
    last = results.bookmark()
    played_last = last is not None and last.in_pack and last.path in [file.path for file in pack.files]
    if last and played_last and (bookmark := _resume_from(results, last)):
        return ResumePoint("Continue", _name(bookmark), bookmark)
    file = _first_to_do(results, pack.files)
    if file is None:
        return None
    begun = played_last or any(is_won(results.progress, file) for file in pack.files)
    return ResumePoint("Continue" if begun else "Start", file.name, Bookmark.of_file(file.path, in_pack=True))


def _name(bookmark: Bookmark) -> str:
    return PackFile(bookmark.path).name if bookmark.path else entry_at(bookmark).name


def _done(results: Results, key: str) -> bool:
    return results.solved(key) and not results.has_attempt(key)


def _endless(recipe: LevelRecipe, done: bool) -> ResumePoint:
    recipe = replace(recipe, seed=recipe.seed + done)
    return ResumePoint("Continue", f"Endless, par {recipe.par}, seed {recipe.seed}", Bookmark(recipe=recipe))


def _resume_from(results: Results, last: Bookmark) -> Bookmark | None:
    try:
        entry = entry_at(last)
        if not _done(results, entry.level.key):
            return entry.bookmark
        return _next_in_own_pack(results, entry) if entry.path else _next_in_game(results, entry)
    except BadInputError:  # its file has gone, or has a mistake
        return None


def _next_in_game(results: Results, entry: LevelEntry) -> Bookmark | None:
    while entry.following:
        entry = entry_at(entry.following)
        if not _done(results, entry.level.key):
            return entry.bookmark
    return None


def _next_in_own_pack(results: Results, entry: LevelEntry) -> Bookmark | None:
    if not (entry.path and entry.following):
        return None
    files = pack_with(entry.path).files
    file = _first_to_do(results, files[files.index(PackFile(entry.path)) + 1 :])
    return Bookmark.of_file(file.path, in_pack=True) if file else None


def _first_to_do(results: Results, files: Sequence[PackFile]) -> PackFile | None:
    def done(file: PackFile) -> bool:
        return _done(results, file.level.key) if file.level else is_won(results.progress, file)

    return next((file for file in files if file.can_be_won and not file.extra and not done(file)), None)


def _first_unsolved(results: Results) -> Bookmark | None:
    keys = (file.level.key for file in files_of(course()) if file.level and not file.extra)
    return next((Bookmark(key=key) for key in keys if not results.solved(key)), None)
