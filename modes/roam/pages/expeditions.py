"""The menu page of expeditions: a new one, and those that are under way."""

from functools import partial
from pathlib import Path

from game.controls.actions import Context
from game.expedition.journey import Journey
from game.expedition.regions import SIX, SUMMIT
from game.formats.land_file import read_journey
from game.roam.command import TICK
from game.space.rng import fresh_seed
from game.storage.files import read_or_error
from game.storage.lands import saved_lands
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.ui.wording import format_time
from modes.roam.expedition.activity import ExpeditionActivity
from modes.roam.expedition.emblems import draw_emblem
from modes.roam.land.kernels import start_kernels_early
from modes.roam.pages.saved_rows import rename_and_remove, when_saved
from modes.roam.screen import load_activity
from modes.screen import Go, Next, Over, Screen, Shell

ROWS = 6
ABOUT = "Six regular polytopes lie in six regions of an endless land. Nothing there can hurt you."


def _progress(journey: Journey | None) -> str:
    if journey is None:
        return "Cannot be read"
    done = "Finished" if SUMMIT.key in journey.won else f"{journey.polytopes} of {len(SIX)}"
    return f"{done} · {format_time(journey.ticks * TICK)}"


class ExpeditionPage(Screen):
    scenery = True
    parent = Go.ROAM_MENU
    key_tab = Context.EXPEDITION

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._seed = fresh_seed()

    def open(self) -> None:
        self._list()
        start_kernels_early(self._shell.display)

    def frame(self, ui: Ui) -> Next:
        bottom, body = widgets.dialog(ui, 876, 552, "Expedition", ABOUT).split_bottom(36)
        left, right = body.split_left(0.33 * body.width, 20)
        chosen = [
            self._new(ui, widgets.heading(ui, left, "Start")),
            self._listing(ui, widgets.heading(ui, right, "Your expeditions"), bottom.place(200, 36, 1)),
            Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else None,
        ]
        return next(filter(None, chosen), None)

    def _list(self) -> None:
        read = partial(read_journey, kind=Journey)
        saved = (each for each in saved_lands() if each.is_expedition)
        self._saved = [(each, _progress(read_or_error(read, each.path)[0])) for each in saved]
        self._page = 0

    def _start(self, land: int | Path, title: str = "") -> Next:
        return Over(load_activity(self._shell, ExpeditionActivity(self._shell, land, title)))

    def _new(self, ui: Ui, rect: Rect) -> Next:
        button, rest = rect.split_top(62)
        seed, rest = rest.split_top(theme.ROW, 20)
        chosen = widgets.main_button(ui, button, "Set out", "In a new land")
        self._seed = widgets.number_field(ui, seed, "Seed", self._seed)
        cells = (cell for row in rest.rows(2, rest.width / 3) for cell in row.columns(3))
        for region, cell in zip(SIX, cells, strict=True):
            draw_emblem(ui, cell, region, lit=True)
        return self._start(self._seed) if chosen else None

    def _listing(self, ui: Ui, rect: Rect, corner: Rect) -> Next:
        if not self._saved:
            ui.canvas.paragraph(
                "Each one saves as you go, and is listed here.", rect.inset(2), colour=theme.FAINT
            )
        chosen = None
        shown, self._page = widgets.paged_cells(ui, rect.rows(ROWS, gap=6), corner, self._saved, self._page)
        for (saved, progress), row in shown:
            button, changes = row.split_left(row.width - 180, 4)
            detail = f"{progress} · {when_saved(saved)}"
            if widgets.button(ui, button, saved.name, detail, name=str(saved.path), stacked=True):
                chosen = self._start(saved.path, saved.name)
            chosen = rename_and_remove(ui, self._shell, changes, saved, self._list) or chosen
        return chosen
