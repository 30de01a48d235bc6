"""The level select: the chapters, Endless and the player's own levels. Every level is open from the start."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from game.controls.actions import Action
from game.errors import BadInputError
from game.puzzle.generator import PARS, LevelRecipe, LevelStyle
from game.puzzle.level import Level
from game.puzzle.moves import parse_moves
from game.render.stage.cards import CardTable
from game.space.chance import fresh_seed
from game.storage.puzzles import (
    STARS,
    Bookmark,
    FileWatch,
    Results,
    add_own_level,
    campaign,
    levels_folder,
    own_level_files,
)
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.entry import ENDLESS, OWN, SKIES, LevelEntry, entry_at, file_bookmark
from modes.puzzle.hud import GLASS
from modes.puzzle.play import Playing
from modes.puzzle.tiles import Tile, draw_tile, picture
from modes.puzzle.watch import Watching
from modes.screen import Go, Next, Screen, Shell

COLUMNS, ROWS = 4, 2
STYLES = {LevelStyle.DIALS: "Dials", LevelStyle.GYROS: "Gyros", LevelStyle.FREE: "Free: all six planes"}


class LevelSelect(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._results = shell, Results(shell.progress)
        self._chapters = [
            [self._tile(entry_at(Bookmark(c, n))) for n in range(len(chapter.levels))]
            for c, chapter in enumerate(campaign())
        ]
        self._last = self._results.bookmark()
        self._resume = self._entry_to_resume()
        self._recipe = self._results.endless()
        self._sheet = 0
        self._pictured: object = None
        self._files: list[Path] = []
        self._watches: list[FileWatch] = []
        self._turn_to(OWN if self._last and self._last.file else self._resume.page)

    def open(self) -> None:
        self._table, self._pictured = CardTable(self._shell.display), None

    def close(self) -> None:
        self._table.close()

    def beneath(self, ui: Ui) -> None:
        self._table.show([], ui.canvas.scale, SKIES[self._page])
        self._pictured = None

    def back(self) -> Next:
        return Go.HOME

    def frame(self, ui: Ui) -> Next:
        page = ui.area.place(min(ui.area.width, 1240), min(ui.area.height, 720)).inset(theme.MARGIN + 4)
        side, body = page.split_left(224, 24)
        where = self._sidebar(ui, side)
        head, body = body.split_top(70)
        title, idea = self._words()
        ui.canvas.text(title, (head.x, head.y + 18), theme.TITLE - 4, bold=True)
        ui.canvas.text(idea, (head.x, head.y + 52), theme.BODY - 1, theme.MUTED, fit=head.width)
        if self._page == OWN:
            where = self._own_levels(ui, head.place(170 + 138, 36, 1, 0), body) or where
        cells = [cell for row in body.rows(ROWS, gap=10) for cell in row.columns(COLUMNS, 10)]
        if self._page == ENDLESS:
            where = self._endless(ui, body.place(body.width / 2 - 5, body.height, 0)) or where
            cells = [body.place(body.width / 2 - 15, 4 * (theme.ROW + theme.GAP) + 130, 1, 0)]
        shown = list(zip(self._tiles, cells, strict=False))
        for number, (tile, cell) in enumerate(shown, 1):
            where = self._answer(tile, *draw_tile(ui, cell, f"Level {number}", tile)) or where
        if self._pictured != (now := (ui.area, ui.canvas.scale, ui.palette)):
            self._pictured = now
            stacks = [picture(tile.entry, cell, ui.palette) for tile, cell in shown if tile.entry]
            self._table.show(stacks, ui.canvas.scale, SKIES[self._page])
        return where

    def _sidebar(self, ui: Ui, side: Rect) -> Next:
        titles = [*(chapter.title for chapter in campaign()), "Endless and daily", "Your levels"]
        top, rest = side.split_top(58, 14)
        label = "Continue" if self._last else "Start"
        resume = widgets.button(ui, top, label, self._resume.name)
        bottom, rest = rest.split_bottom(38, 14)
        page = self._page
        if page != OWN or len(self._files) <= COLUMNS * ROWS:
            page = (page + ui.pressed(Action.PAGE_ON) - ui.pressed(Action.PAGE_BACK)) % len(titles)
        rows = rest.rows(len(titles), min(46, rest.height / len(titles) - 4), 4)
        for number, (title, row) in enumerate(zip(titles, rows, strict=True)):
            if self._page_button(ui, row, title, number):
                page = number
        if page != self._page:
            self._turn_to(page)
        if widgets.button(ui, bottom, "Main menu"):
            return Go.HOME
        return Playing(self._shell, self._resume) if resume else None

    def _page_button(self, ui: Ui, row: Rect, title: str, page: int) -> bool:
        touch, y, shown = ui.touch(title, row), row.centre[1], page == self._page
        ui.canvas.box(row, GLASS.faded(1.5 * shown + 0.7 * touch.lit), theme.RADIUS)
        if touch.lit:
            ui.canvas.box(row, theme.ACCENT, theme.RADIUS, stroke=2)
        ui.canvas.text(
            title, (row.x + 16, y), theme.BODY - 1, theme.ACCENT if shown else theme.TEXT, bold=True
        )
        if page < ENDLESS:
            tiles = self._chapters[page]
            earned = sum(tile.record.stars for tile in tiles if tile.record)
            tally = f"{earned}/{STARS * len(tiles)}"
            ui.canvas.text(tally, (row.right - 28, y), theme.SMALL - 1, theme.MUTED, align=1)
            icons.star(
                ui.canvas, (row.right - 17, y), 6, theme.ACCENT if earned else theme.FAINT, bool(earned)
            )
        return touch.chosen

    def _words(self) -> tuple[str, str]:
        if self._page == ENDLESS:
            return (
                "Endless and daily",
                "A level for any par and seed, and one for each day that is the same for everyone.",
            )
        if self._page == OWN:
            return "Your levels", "A level is a text file. Save it while you play, and it loads again."
        return campaign()[self._page].title, campaign()[self._page].idea

    def _endless(self, ui: Ui, room: Rect) -> Next:
        rows, recipe, styles = room.rows(5, theme.ROW), self._recipe, list(STYLES)
        par = PARS[widgets.stepper(ui, rows[0], "Par", [str(par) for par in PARS], PARS.index(recipe.par))]
        style = styles[
            widgets.stepper(ui, rows[1], "Turns", list(STYLES.values()), styles.index(recipe.style), 0.75)
        ]
        self._recipe = LevelRecipe(par, widgets.number_field(ui, rows[2], "Seed", recipe.seed), style)
        if widgets.button(ui, rows[3], "Another seed"):
            self._recipe = replace(self._recipe, seed=fresh_seed())
        if widgets.button(ui, rows[4], "Play", selected=True):
            self._results.keep_endless(self._recipe)
            return Playing(self._shell, entry_at(Bookmark(recipe=self._recipe)))
        return None

    def _own_levels(self, ui: Ui, corner: Rect, body: Rect) -> Next:
        pages, new = corner.split_left(170)
        if not self._files:
            ui.canvas.paragraph(f"Level files in this folder appear here:\n{levels_folder()}", body)
        sheet = widgets.pager(ui, pages, self._sheet, len(self._files), COLUMNS * ROWS)
        if sheet != self._sheet or any(watch.changed() for watch in self._watches):
            self._turn_to(OWN, sheet)
        if not widgets.button(ui, new, "New level"):
            return None
        path = add_own_level()
        self._shell.tell(f"Open {path} in a text editor. It loads again whenever you save.")
        return Playing(self._shell, entry_at(file_bookmark(path)))

    def _turn_to(self, page: int, sheet: int = 0) -> None:
        self._page, self._sheet, self._pictured = page, sheet, None
        if page == OWN:
            self._files = own_level_files()
            shown = self._files[sheet * COLUMNS * ROWS :][: COLUMNS * ROWS]
            self._watches = [FileWatch(path) for path in (levels_folder(), *shown)]
            self._tiles = [self._file_tile(path) for path in shown]
        elif page == ENDLESS:
            self._tiles = [self._tile(entry_at(Bookmark(recipe=LevelRecipe.daily(datetime.now(UTC).date()))))]
        else:
            self._tiles = self._chapters[page]

    def _tile(self, entry: LevelEntry) -> Tile:
        return Tile(entry.name, entry, self._results.record(entry.level))

    def _file_tile(self, path: Path) -> Tile:
        try:
            return self._tile(entry_at(file_bookmark(path)))
        except BadInputError as error:
            return Tile(path.stem, None, mistake=str(error))

    def _entry_to_resume(self) -> LevelEntry:
        """The level last played if it is still in hand, or else the next that is unsolved."""
        try:
            entry = entry_at(self._last or Bookmark())
        except BadInputError:  # its file has gone, or has a mistake
            return entry_at(Bookmark())
        while entry.following and self._done(entry.level):
            entry = entry_at(entry.following)
        return entry

    def _done(self, level: Level) -> bool:
        return bool(self._results.record(level)) and not self._results.attempt(level)[0].can_undo

    def _answer(self, tile: Tile, play: bool, watch: bool) -> Next:
        if play and tile.entry is None:
            raise BadInputError(tile.mistake)
        if play and tile.entry:
            return Playing(self._shell, tile.entry)
        if watch and tile.entry and tile.record:
            return Watching(
                self._shell, tile.entry, parse_moves(tile.record.moves), self, "Your best attempt"
            )
        return None
