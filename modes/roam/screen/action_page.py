"""A menu of the actions that have no gamepad button of their own, so that a gamepad reaches them all."""

import math
from collections.abc import Callable, Collection

from game.controls.actions import Action, Context
from game.controls.bindings import Bindings
from game.controls.buttons import on_pad
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import button_name
from modes.roam.screen.steering import TURNS
from modes.screen import Go, Next, Screen

ROWS = 12
MAX_COLUMNS = 3
SMALL_TURNS = {Action.NUDGE_KATA, Action.NUDGE_ANA, Action.TURN_BOX}.union(*TURNS.values())
HELD_SECONDS = 0.15  # which turns the view by 15 degrees


def without_a_button(bindings: Bindings, contexts: Collection[Context]) -> list[Action]:
    reached = {
        action
        for button in bindings.actions
        if on_pad(button)
        for action in bindings.meaning(button, contexts)
    }
    reached.add(Action.SPRINT)  # by pushing forward twice
    wanted = [action for action in Action if action.context in contexts and action not in reached]
    # Building and the mode's own come first, and the small turns last.
    return sorted(
        wanted,
        key=lambda action: (
            action is not Action.BUILD_MODE,
            action.context is Context.ROAM,
            action in SMALL_TURNS,
        ),
    )


class ChosenAction:
    """An action from the menu counts as a press of its button in the next frame of play."""

    def __init__(self) -> None:
        self._action: Action | None = None
        self._seconds_left = 0.0

    def choose(self, action: Action) -> None:
        self._action, self._seconds_left = action, HELD_SECONDS

    def feed(self, ui: Ui) -> None:
        if self._action and self._seconds_left > 0:
            if self._seconds_left == HELD_SECONDS:
                ui.controls.pressed.append(self._action)
            ui.controls.held[self._action] = min(1, self._seconds_left / max(ui.dt, 1e-6))
            self._seconds_left -= max(ui.dt, 1e-6)


class ActionPage(Screen):
    def __init__(
        self, contexts: Collection[Context], allows: Callable[[Action], bool], chosen: ChosenAction
    ) -> None:
        self._contexts, self._allows, self._chosen = contexts, allows, chosen
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        actions = list(filter(self._allows, without_a_button(ui.bindings, self._contexts)))
        columns = min(max(math.ceil(len(actions) / ROWS), 1), MAX_COLUMNS)
        width = 876 * max(columns, 1.5) / MAX_COLUMNS
        foot, body = widgets.dialog(ui, width, 552, "More actions").split_bottom(34)
        cells = [cell for column in body.columns(columns, 4) for cell in column.rows(ROWS, gap=3)]
        where = None
        for action, cell in zip(actions[self._page * len(cells) :], cells, strict=False):
            if widgets.blank_button(ui, action.label, cell).chosen:
                self._chosen.choose(action)
                where = Go.RESUME
            key = "" if ui.on_pad else button_name(ui, ui.bindings.button_to_show(action, False))
            y = cell.centre[1]
            room = cell.width - 24 - ui.canvas.width(key, 12)
            ui.canvas.text(action.label, (cell.x + 10, y), theme.SMALL, fit=room)
            ui.canvas.text(key, (cell.right - 10, y), 12, theme.ACCENT, align=1)
        self._page = widgets.pager(ui, foot.place(170, 34), self._page, len(actions), len(cells))
        return Go.BACK if widgets.button(ui, foot.place(120, 34, 0), "Back") else where
