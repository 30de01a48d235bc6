"""The page of the level list that orders a generated level, and offers the day's."""

from dataclasses import replace

from game.puzzle.daily import utc_today
from game.puzzle.generator import PARS, LevelStyle
from game.puzzle.moves import counted, parse_moves
from game.puzzle.stage import Stage
from game.space.rng import fresh_seed
from game.storage.bookmarks import Bookmark
from game.storage.puzzles import Results
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.entry import daily_entry
from modes.puzzle.play import Playing, open_level
from modes.puzzle.sharing import copy_daily_result
from modes.puzzle.tiles import RESULT_HEIGHT, Tile, draw_tile, picture_room
from modes.puzzle.watch import Watching
from modes.screen import Next, Screen, Shell

STYLES = {LevelStyle.DIALS: "Dials", LevelStyle.GYROS: "Gyros", LevelStyle.FREE: "Free: all six planes"}


class EndlessPage:
    def __init__(self, shell: Shell, screen: Screen) -> None:
        self.pictures: list[tuple[Stage, Rect]] = []
        self._shell = shell
        self._screen = screen
        self._results = Results(shell.progress)
        self._recipe = self._results.endless()
        self._today = utc_today()
        self._daily = shell.jobs.submit(daily_entry, self._today)
        self._streak = self._results.daily_streak(self._today)
        self._won = self._results.daily_win(self._today) is not None
        self._tile: Tile | None = None

    def draw(self, ui: Ui, room: Rect) -> Next:
        form, daily = room.split_left(room.width * 0.56, 20)
        ordered = self._form(ui, form)
        tile, under = daily.split_top(min(daily.height - theme.ROW - theme.GAP, 340))
        chosen = self._daily_tile(ui, tile)
        self._draw_streak(ui, under.split_top(theme.ROW)[0])
        return chosen or ordered

    def _draw_streak(self, ui: Ui, row: Rect) -> None:
        words = f"Streak: {counted(self._streak, 'day')}" if self._streak else "Solve it to begin a streak."
        colour = theme.ACCENT if self._streak else theme.MUTED
        ui.canvas.text(words, (row.x + 10, row.centre[1]), theme.SMALL + 1, colour, bold=True)
        if self._won and widgets.button(ui, row.place(130, row.height, 1), "Copy result"):
            copy_daily_result(self._shell, self._today)

    def _form(self, ui: Ui, room: Rect) -> Next:
        rows = iter(room.rows(6, theme.ROW))
        recipe = self._recipe
        styles = list(STYLES)
        par = widgets.stepper(ui, next(rows), "Par", [str(par) for par in PARS], PARS.index(recipe.par))
        style = widgets.stepper(ui, next(rows), "Turns", [*STYLES.values()], styles.index(recipe.style), 0.75)
        loose = widgets.toggle(ui, next(rows), "Loose blocks", recipe.loose)
        seed = widgets.number_field(ui, next(rows), "Seed", recipe.seed)
        if widgets.button(ui, next(rows), "Another seed"):
            seed = fresh_seed()
        self._recipe = replace(recipe, par=PARS[par], seed=seed, style=styles[style], loose=loose)
        if not widgets.button(ui, next(rows), "Play", selected=True):
            return None
        self._results.save_endless(self._recipe)
        return open_level(self._shell, Bookmark(recipe=self._recipe))

    def _daily_tile(self, ui: Ui, cell: Rect) -> Next:
        if not self._daily.done():
            chosen = widgets.button(
                ui, cell.split_bottom(RESULT_HEIGHT, 3)[1], "Daily puzzle…", name="Level 1"
            )
            return open_level(self._shell, Bookmark(day=self._today)) if chosen else None
        entry = self._daily.result()
        tile = self._tile = self._tile or Tile(entry.name, entry.level, self._results.record(entry.level))
        self.pictures = [(entry.level.stage, picture_room(cell))]
        play, watch = draw_tile(ui, cell, "Level 1", tile)
        if watch and tile.record:
            return Watching(
                self._shell, entry, parse_moves(tile.record.moves), self._screen, "Your best attempt"
            )
        return Playing(self._shell, entry) if play else None
