"""The menu page of the mazes: the ladder, the daily one, and one's own."""

import math
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

from game.roam.command import TICK
from game.roam.mazes.ladder import FIRST_SEEDS, LADDER, daily, ladder
from game.space.axes import Axis
from game.space.rng import fresh_seed
from game.storage import runs
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.ui.wording import format_time
from game.world.maze import MazeRecipe, MazeStyle
from modes.roam.activity import Activity
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.saved_mazes import SavedMazesPage
from modes.roam.replays.watch import race_file, watch_file
from modes.roam.screen import load_activity
from modes.screen import Go, Next, Over, Screen, Shell

MAX_ROOMS = 8
LADDERS = {
    "Halls": ladder(MazeStyle.HALLS),
    "Plain": ladder(MazeStyle.PLAIN),
    "Halls, as first made": ladder(MazeStyle.HALLS, FIRST_SEEDS),
    "Plain, as first made": ladder(MazeStyle.PLAIN, FIRST_SEEDS),
}
STYLES = {
    MazeStyle.HALLS: "Halls",
    MazeStyle.PLAIN: "Plain",
    MazeStyle.MIRRORS: "Hall of mirrors",
    MazeStyle.GLASS: "Glass house",
    MazeStyle.DARK: "Dark, with a torch",
    MazeStyle.STOREYS: "Storeys, on foot",
}


class MazePage(Screen):
    scenery = True
    parent = Go.ROAM_MENU

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        last = shell.progress.get(runs.CUSTOM_MAZE_KEY, runs.CustomMaze)
        self._recipe = replace(last.recipe if last else MazeRecipe(style=MazeStyle.HALLS), seed=fresh_seed())
        self._ladder_style = 0
        self._daily = daily(datetime.now(UTC).date())

    def open(self) -> None:
        progress = self._shell.progress
        self._saved = runs.saved_runs(progress)
        self._bests = {
            recipe: runs.best_time(progress, recipe) for recipe in (*chain(*LADDERS.values()), self._daily)
        }

    def frame(self, ui: Ui) -> Next:
        top, rest = widgets.dialog(ui, 876, 552, "Mazes").split_top(62, 12)
        bottom, rest = rest.split_bottom(36)
        back, bottom = bottom.split_left(120)
        left, right = rest.columns(2, 24)
        chosen = [
            self._shortcuts(ui, top),
            self._ladder(ui, widgets.heading(ui, left, "The ladder")),
            self._custom(ui, widgets.heading(ui, right, "A maze of your own")),
            Go.BACK if widgets.button(ui, back, "Back") else None,
            self._unfinished(ui, bottom),
        ]
        return next(filter(None, chosen), None)

    def _start(self, activity: Activity) -> Next:
        return Over(load_activity(self._shell, activity))

    def _shortcuts(self, ui: Ui, rect: Rect) -> Next:
        rungs = LADDERS[self._ladder_names()[self._ladder_style]]
        rung = next((each for each in rungs if not self._bests[each]), rungs[-1])
        first, second = rect.columns(2, 24)
        best = self._bests[self._daily]
        about_rung = f"Rung {rungs.index(rung) + 1} of the ladder, with {math.prod(rung.size)} rooms"
        about_daily = f"Best {format_time(best.seconds)}" if best else "The same one for everyone"
        chosen = {
            rung: widgets.main_button(ui, first, "Next maze", about_rung),
            self._daily: widgets.button(ui, second, "Daily maze", about_daily),
        }
        return next((self._start(MazeActivity(self._shell, each)) for each in chosen if chosen[each]), None)

    def _unfinished(self, ui: Ui, rect: Rect) -> Next:
        if not self._saved:
            return None
        key, kept = next(iter(self._saved.items()))
        latest, others = rect.split_left(rect.width - 198)
        going_on = widgets.button(ui, latest, "Continue", f"{kept.recipe} · {format_time(kept.ticks * TICK)}")
        if widgets.button(ui, others, "Mazes in hand", str(len(self._saved))):
            return SavedMazesPage(self._shell)
        return self._start(MazeActivity(self._shell, kept.recipe, key)) if going_on else None

    def _ladder(self, ui: Ui, rect: Rect) -> Next:
        chosen = None
        last, rect = rect.split_bottom(38)
        cells = [cell for row in rect.rows(len(LADDER) // 2) for cell in row.columns(2)]
        names = self._ladder_names()
        rungs = LADDERS[names[self._ladder_style]]
        for recipe, first_seed, cell in zip(rungs, FIRST_SEEDS, cells, strict=True):
            # Until a rung is won, it shows the time of the maze that it replaced, or of its plain maze.
            plain = replace(recipe, style=MazeStyle.PLAIN)
            alike = (recipe, replace(recipe, seed=first_seed), plain, replace(plain, seed=first_seed))
            won = next((each for each in alike if self._bests[each]), recipe)
            best = self._bests[won]
            size = "×".join(map(str, recipe.size))
            kind = "Earlier" if won.seed != recipe.seed else "Best" if won == recipe else "Plain"
            detail = f"{kind} {format_time(best.seconds)}" if best else f"{math.prod(recipe.size)} rooms"
            main, aside = cell.split_left(cell.width - 44, 4) if best else (cell, cell)
            if widgets.button(
                ui, main, f"{rungs.index(recipe) + 1}.  {size}", detail, name=size, stacked=True
            ):
                chosen = self._start(MazeActivity(self._shell, recipe))
            if best:
                chosen = self._best_run_buttons(ui, aside.rows(2, gap=3), won) or chosen
        self._ladder_style = widgets.stepper(ui, last, "Ladder of", names, self._ladder_style)
        return chosen

    def _ladder_names(self) -> list[str]:
        """The ladders of earlier releases are offered only to someone who has a time on a replaced rung."""
        halls, plain, *earlier = LADDERS
        current = {*LADDERS[halls], *LADDERS[plain]}
        won = [name for name in earlier if any(self._bests[rung] for rung in set(LADDERS[name]) - current)]
        return [halls, plain, *won]

    def _best_run_buttons(self, ui: Ui, cells: list[Rect], recipe: MazeRecipe) -> Next:
        chosen = None
        for cell, (label, opened) in zip(cells, (("Watch", watch_file), ("Race", race_file)), strict=True):
            if widgets.blank_button(ui, f"{label} {recipe}", cell).chosen:
                chosen = Over(opened(self._shell, runs.best_replay_path(self._shell.progress, recipe)))
            ui.canvas.text(label.lower(), cell.centre, 12, theme.ACCENT, align=0.5, bold=True)
        return chosen

    def _custom(self, ui: Ui, rect: Rect) -> Next:
        recipe = self._recipe
        rows = rect.rows(7, gap=6)
        counts = [str(count) for count in range(1, MAX_ROOMS + 1)]
        size = tuple(
            1 + widgets.stepper(ui, rows[axis], f"Rooms along {axis}", counts, recipe.size[axis] - 1)
            for axis in Axis
        )
        style = list(STYLES)[
            widgets.stepper(ui, rows[4], "Style", list(STYLES.values()), list(STYLES).index(recipe.style))
        ]
        field, shuffle = rows[5].split_left(rows[5].width - 96, 6)
        seed = widgets.number_field(ui, field, "Seed", recipe.seed)
        if widgets.button(ui, shuffle, "Shuffle"):
            seed = fresh_seed()
        self._recipe = recipe = replace(recipe, size=size, style=style, seed=seed)
        if recipe not in self._bests:
            self._bests[recipe] = runs.best_time(self._shell.progress, recipe)
        best = self._bests[recipe]
        main, aside = rows[6].split_left(rows[6].width - 110, 6) if best else (rows[6], rows[6])
        if widgets.button(
            ui,
            main,
            "Play",
            f"Best {format_time(best.seconds)}" if best else f"{math.prod(size):,} rooms",
            selected=True,
        ):
            self._shell.progress.put(runs.CUSTOM_MAZE_KEY, runs.CustomMaze(recipe))
            return self._start(MazeActivity(self._shell, recipe))
        return self._best_run_buttons(ui, aside.columns(2, 4), recipe) if best else None
