"""The list of mazes that were left half-way."""

from game.roam.command import TICK
from game.storage import runs
from game.ui import widgets
from game.ui.frame import Ui
from game.ui.wording import format_time
from modes.dialogs import Choices
from modes.roam.mazes.activity import MazeActivity
from modes.roam.screen import load_activity
from modes.screen import Choice, Go, Next, Over, Screen, Shell


class SavedMazesPage(Screen):
    scenery = True

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._mazes = runs.saved_runs(shell.progress)
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        body = widgets.dialog(
            ui, 680, 552, "Mazes in hand", "The latest first. Each waits where you left it."
        )
        bottom, body = body.split_bottom(36)
        if self._mazes:
            ui.focus_on(ui.focus or next(iter(self._mazes)))
        rows, self._page = widgets.paged(ui, body, bottom.place(200, 36, 1), [*self._mazes], self._page, 46)
        chosen: Next = Go.ROAM if widgets.button(ui, bottom.place(120, 36, 0), "Back") else None
        for key, row in rows:
            kept = self._mazes[key]
            main, aside = row.split_left(row.width - 104, 4)
            if widgets.button(ui, main, str(kept.recipe), format_time(kept.ticks * TICK), name=key):
                chosen = Over(load_activity(self._shell, MazeActivity(self._shell, kept.recipe, key)))
            if widgets.button(ui, aside, "Give up", name=f"Give up {key}"):
                chosen = self._ask_to_give_up(key)
        return chosen

    def back(self) -> Next:
        return Go.ROAM

    def _ask_to_give_up(self, key: str) -> Next:
        def give_up() -> Next:
            self._shell.progress.delete(key)
            del self._mazes[key]
            return Go.BACK

        choices = [Choice("Keep it", lambda: Go.BACK), Choice("Give it up", give_up)]
        return Over(
            Choices("Give up this maze?", f"Your place in {self._mazes[key].recipe} is forgotten.", choices)
        )
