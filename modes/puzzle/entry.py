"""A level together with where it came from: that gives its heading, its look and the level after it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from game.errors import BadInputError
from game.puzzle.daily import daily_level
from game.puzzle.generator import LevelRecipe, generate
from game.puzzle.level import Level
from game.render.stage.themes import StageTheme, theme_named
from game.storage.bookmarks import Bookmark
from game.storage.packs import Pack, PackFile, campaign, course, is_games_own, own_levels, read_pack
from game.storage.puzzles import Results, levels_folder, read_level
from modes.puzzle.layout import Panels

ENDLESS = "endless"
OWN = "own"
EARLY_PANELS = {3: Panels.NONE, 4: Panels.MAP}  # by place in the course: the first levels that are not flat


@dataclass(frozen=True)
class LevelEntry:
    level: Level
    heading: str
    look: str = ENDLESS  # the folder name of one of the game's packs, ENDLESS or OWN
    bookmark: Bookmark | None = None
    following: Bookmark | None = None
    path: Path | None = None  # of a file that the player may be editing
    ends_course: bool = False
    source: Path | None = None  # the pack's file that it was read from
    short_name: str = ""  # for the top line, where the heading says the rest
    panels: Panels = Panels.MAP_AND_GLOBE

    @property
    def name(self) -> str:
        return self.level.name or (self.path.stem if self.path else "Untitled")

    @property
    def chapter(self) -> Pack | None:
        """The chapter of the course that it is played in."""
        return next((pack for pack in course() if self.source and pack.folder == self.source.parent), None)

    @property
    def theme(self) -> StageTheme:
        """The course ends indoors."""
        return replace(theme_named(self.look), indoors=self.ends_course)


def entry_at(bookmark: Bookmark, report: Callable[[float], None] = lambda _: None) -> LevelEntry:
    """For a day or a recipe this may take seconds, and `report` is told how far it has come."""
    if bookmark.day:
        return daily_entry(bookmark.day)
    if bookmark.recipe:
        return generated_entry(bookmark.recipe, report)
    if path := bookmark.path:
        level = read_level(path)
        pack = pack_with(path) if bookmark.in_pack else None
        if pack and (file := PackFile(path)) in pack.files:
            return entry_in(pack, file)
        look = path.parent.name if is_games_own(path) else OWN
        heading = path.name if look == OWN else read_pack(path.parent).title
        return LevelEntry(level, heading, look, Bookmark(file=bookmark.file, key=level.key), path=path)
    key = bookmark.level_key
    for pack in campaign():
        for file in pack.files:
            if file.level and file.level.key == key:
                return entry_in(pack, file)
    return entry_in(course()[0], course()[0].files[0])


def daily_entry(day: date) -> LevelEntry:
    level = daily_level(day)
    return LevelEntry(level, "The same one for everyone", ENDLESS, Bookmark(day=day, key=level.key))


def generated_entry(recipe: LevelRecipe, report: Callable[[float], None] = lambda _: None) -> LevelEntry:
    level = generate(recipe, report)
    heading = f"Endless  ·  {level.name.partition(',')[0]}"
    following = Bookmark(recipe=replace(recipe, seed=recipe.seed + 1))
    bookmark = Bookmark(recipe=recipe, key=level.key)
    return LevelEntry(level, heading, ENDLESS, bookmark, following, short_name=f"Seed {recipe.seed}")


def is_finished(pack: Pack, results: Results) -> bool:
    """Whether every level of it is solved, but for its extras."""
    return all(results.solved(file.level.key) for file in pack.files if file.level and not file.extra)


def pack_with(path: Path) -> Pack:
    return own_levels() if path.parent == levels_folder().absolute() else read_pack(path.parent)


def entry_in(pack: Pack, file: PackFile) -> LevelEntry:
    if file.level is None:
        raise BadInputError(file.error)
    main = [other for other in pack.files if not other.extra]
    place = "extra" if file.extra else f"{main.index(file) + 1} of {len(main)}"
    in_course = pack in course()
    own = pack not in campaign()
    # The course runs on from one chapter to the next.
    route = files_of(course() if in_course else [pack])
    later = route[route.index(file) + 1 :]
    after = next((other for other in later if not other.extra and not other.error), None)
    return LevelEntry(
        file.level,
        f"{pack.title}  ·  {place}",
        OWN if own else pack.folder.name,
        _bookmark(file, own),
        _bookmark(after, own) if after else None,
        file.path if own else None,
        ends_course=in_course and after is None and not file.extra,
        source=file.path,
        panels=EARLY_PANELS.get(route.index(file) if in_course else -1, Panels.MAP_AND_GLOBE),
    )


def files_of(packs: Sequence[Pack]) -> list[PackFile]:
    return [file for pack in packs for file in pack.files]


def _bookmark(file: PackFile, own: bool) -> Bookmark:
    key = file.level.key if file.level else None
    return Bookmark(file=Bookmark.of_file(file.path).file if own else None, key=key, in_pack=own)
