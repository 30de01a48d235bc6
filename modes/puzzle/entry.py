"""A level together with where it came from: that gives its heading, its sky and the level after it."""

import os
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from game.puzzle.generator import LevelRecipe, generate
from game.puzzle.level import Level
from game.render.palette import Colour
from game.storage.puzzles import Bookmark, campaign, read_level

Sky = tuple[Colour, Colour]  # the zenith and the horizon

# One for each chapter, then one for Endless and one for the player's own levels.
SKIES: tuple[Sky, ...] = tuple(
    (Colour.of(zenith), Colour.of(horizon))
    for zenith, horizon in (
        ("0e1530", "27496b"),
        ("0c1a2b", "1f5660"),
        ("15122e", "54385f"),
        ("10142e", "3b4585"),
        ("1a1128", "6a3a48"),
        ("0b1820", "2a5348"),
        ("0c0b1e", "452a6b"),
        ("0d1226", "34406e"),
        ("12141f", "3f4659"),
    )
)
ENDLESS, OWN = len(SKIES) - 2, len(SKIES) - 1


@dataclass(frozen=True)
class LevelEntry:
    level: Level
    heading: str
    page: int = ENDLESS  # of the level select
    bookmark: Bookmark | None = None
    following: Bookmark | None = None
    path: Path | None = None

    @property
    def sky(self) -> Sky:
        return SKIES[self.page]

    @property
    def name(self) -> str:
        return self.level.name or (self.path.stem if self.path else "Untitled")


def file_bookmark(path: Path) -> Bookmark:
    return Bookmark(file=os.fsencode(path.absolute()))


def entry_at(bookmark: Bookmark) -> LevelEntry:
    if bookmark.file is not None:
        path = Path(os.fsdecode(bookmark.file))
        return LevelEntry(read_level(path), path.name, OWN, bookmark, path=path)
    if recipe := bookmark.recipe:
        following = Bookmark(recipe=replace(recipe, seed=recipe.seed + 1))
        level, today = generate(recipe), datetime.now(UTC).date()
        if recipe == LevelRecipe.daily(today):
            level = replace(level, name=f"Daily puzzle, {today.day} {today:%b}")
        return LevelEntry(level, "Endless", ENDLESS, bookmark, following)
    places = [Bookmark(c, n) for c, chapter in enumerate(campaign()) for n in range(len(chapter.levels))]
    index = places.index(bookmark) if bookmark in places else 0
    here, chapter = places[index], campaign()[places[index].chapter]
    heading = f"{chapter.title}  ·  {here.number + 1} of {len(chapter.levels)}"
    return LevelEntry(
        chapter.levels[here.number], heading, here.chapter, here, next(iter(places[index + 1 :]), None)
    )
