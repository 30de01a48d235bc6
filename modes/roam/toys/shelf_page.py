"""The shelf, from which a toy goes straight into the hand."""

from collections.abc import Callable

from game.controls.actions import Context
from game.roam.building.edits import TakeToy
from game.roam.run import Run
from game.roam.shelf import SHELF, check_room
from game.ui import widgets
from game.ui.frame import Ui
from game.world.rigid import RigidBody
from modes.roam.physics_wait import load_physics, physics_is_loaded
from modes.screen import Go, Next, Over, Screen, Shell

ROWS, COLUMNS = 4, 3


class ShelfPage(Screen):
    key_tab = Context.BODIES

    def __init__(self, shell: Shell, run: Run, taken: Callable[[], None]) -> None:
        self._shell, self._run, self._taken = shell, run, taken

    def frame(self, ui: Ui) -> Next:
        hand = self._run.hand
        bottom, body = widgets.dialog(ui, 600, 390, "The shelf", "Take as many as you like.").split_bottom(
            36, 16
        )
        cells = (cell for row in body.rows(ROWS) for cell in row.columns(COLUMNS))
        chosen = [name for name, cell in zip(SHELF, cells, strict=True) if widgets.button(ui, cell, name)]
        leaving = widgets.button(ui, bottom.place(120, 36, 0), "Back")
        if widgets.button(ui, bottom.place(230, 36, 1), "Put away the one in hand", enabled=bool(hand.grip)):
            self._run.do(TakeToy(None))
            return Go.RESUME
        if not chosen:
            return Go.BACK if leaving else None
        check_room(self._run.bodies, toy := SHELF[chosen[0]]())
        if physics_is_loaded():
            return self._take(toy)
        return Over(load_physics(self._shell, lambda: self._take(toy)))

    def _take(self, toy: RigidBody) -> Next:
        self._run.do(TakeToy(toy))
        self._taken()
        return Go.RESUME
