"""The shelf, from which a toy goes straight into the hand."""

from collections.abc import Callable
from pathlib import Path

from game.controls.actions import Context
from game.roam.building.edits import TakeToy
from game.roam.run import Run
from game.roam.shelf import SHELF, check_room
from game.ui import widgets
from game.ui.frame import Ui
from game.ui.pictures import Pictures, shipped_picture
from game.world.rigid import RigidBody
from modes.roam.physics_wait import load_physics, physics_is_loaded
from modes.screen import Go, Next, Over, Screen, Shell

ROWS, COLUMNS = 2, 6


def toy_picture(name: str) -> Path:
    return shipped_picture("shelf", name.lower().replace(" ", "-"))


class ShelfPage(Screen):
    key_tab = Context.BODIES

    def __init__(self, shell: Shell, run: Run, taken: Callable[[], None]) -> None:
        self._shell, self._run, self._taken = shell, run, taken
        self._pictures = Pictures(shell.display)

    def frame(self, ui: Ui) -> Next:
        holding = bool(self._run.hand.grip or self._run.cursor.held)
        bottom, body = widgets.dialog(ui, 876, 470, "The shelf", "Take as many as you like.").split_bottom(
            36, 16
        )
        cells = (cell for row in body.rows(ROWS) for cell in row.columns(COLUMNS))
        chosen = [
            name
            for name, cell in zip(SHELF, cells, strict=True)
            if self._pictures.button(ui, cell, name, toy_picture(name), name)[0]
        ]
        leaving = widgets.button(ui, bottom.place(120, 36, 0), "Back")
        if widgets.button(ui, bottom.place(230, 36, 1), "Put away the one in hand", enabled=holding):
            self._run.do(TakeToy(None))
            return Go.RESUME
        if not chosen:
            return Go.BACK if leaving else None
        check_room(self._run.bodies, toy := SHELF[chosen[0]]())
        if physics_is_loaded():
            return self._take(toy)
        return Over(load_physics(self._shell, lambda: self._take(toy)))

    def beneath(self, ui: Ui) -> None:
        self._pictures.hide()

    def close(self) -> None:
        self._pictures.close()

    def _take(self, toy: RigidBody) -> Next:
        self._run.do(TakeToy(toy))
        self._taken()
        return Go.RESUME
