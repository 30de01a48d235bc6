"""What the roam screen adds for toys: the free cursor, its few buttons, and the challenge's card."""

import math

from game.controls.actions import Action
from game.roam.command import Command
from game.roam.run import Run
from game.ui import widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.roam.hud.layout import EDGE, SCOREBOARD_WIDTH
from modes.roam.toys.cursor_control import CursorControl
from modes.roam.toys.scoreboard import Scoreboard, draw_body_scores

BUTTONS = {"Shelf": Action.SHELF, "Reset": Action.RESET_BODIES, "Menu": Action.PAUSE}
BUTTON_HEIGHT = 28
BORDER = 8


class ToyPlay:
    def __init__(self, run: Run, scoreboard: Scoreboard) -> None:
        self.cursor = CursorControl(run.scene.cursor and not run.chamber)
        self._run, self._scoreboard = run, scoreboard
        self._card: Rect | None = None
        self._lens = 1.0

    def steer(self, ui: Ui, fov: float, commands: list[Command]) -> list[Command]:
        """`fov` is the picture's, in degrees."""
        self._lens = 1 / math.tan(math.radians(fov) / 2)
        over_card = bool(self._card and self._card.contains(ui.pointer))
        return self.cursor.steer(ui, self._run, self._lens, commands, over_card)

    def draw(self, ui: Ui) -> list[Rect]:
        """Returns its panel, if any. A button that is clicked counts as a press of its action."""
        draw_body_scores(ui, self._run, self._lens)
        has_buttons = self.cursor.on and not ui.on_pad
        self._scoreboard.advance(self._run, ui.dt)
        self._card = self._scoreboard.draw(ui, self._run, BUTTON_HEIGHT + BORDER if has_buttons else 0)
        if has_buttons:
            self._card = self._card or ui.area.inset(EDGE).place(
                SCOREBOARD_WIDTH, BUTTON_HEIGHT + 2 * BORDER, 0, 0
            )
            cells = self._card.inset(BORDER).split_bottom(BUTTON_HEIGHT)[0].columns(len(BUTTONS), 5)
            for (label, action), cell in zip(BUTTONS.items(), cells, strict=True):
                if widgets.button(ui, cell, label):
                    ui.controls.pressed.append(action)
        self.cursor.draw(ui, self._run)
        return [self._card] if self._card else []

    def save(self) -> None:
        self._scoreboard.save()
