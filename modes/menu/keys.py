"""The list of keys, where each can also be changed."""

from game.controls.actions import Action, Context
from game.controls.bindings import RawInput
from game.controls.buttons import CONTROLS, SHIFTS, on_pad
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import button_name
from game.ui.rect import Rect
from modes.dialogs import Choices
from modes.screen import Choice, Go, Next, Over, Screen, Shell

BASICS = (
    *(Action.FORWARD, Action.BACKWARD, Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN),
    *(Action.KATA, Action.ANA, Action.LOOK_INTO_W, Action.ALIGN, Action.FLOOR_PLAN),
    *(Action.REMOVE, Action.PLACE, Action.PICK_BLOCK, Action.NEXT_BLOCK, Action.PALETTE),
    *(Action.TAKE, Action.THROW, Action.HOLD_NEARER, Action.HOLD_FARTHER, Action.MAP, Action.HINT),
)
CONTEXTS = sorted(Context, key=lambda context: context in (Context.EVERYWHERE, Context.MENU))
TABS = {"Basics": BASICS} | {
    context.value: tuple(action for action in Action if action.context is context) for context in CONTEXTS
}
ROWS, COLUMNS = 11, 2
CANCEL_BUTTONS = ("escape", "pad_start")


class KeysPage(Screen):
    def __init__(self, shell: Shell, beneath: Screen) -> None:
        self._shell = shell
        active = [context for context in beneath.contexts if context is not Context.MENU]
        context = beneath.key_tab or (active[-1] if active and Context.ROAM not in active else None)
        self._tab = list(TABS).index(context.value) if context else 0
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        top, body = widgets.dialog(ui, 876, 552, "Keys").split_top(34, 10)
        bottom, body = body.split_bottom(34, 4)
        note, body = body.split_bottom(24, 2)
        if (tab := widgets.tabs(ui, top, list(TABS), self._tab)) != self._tab:
            self._tab = tab
            self._page = 0
        actions = list(TABS.values())[tab]
        cells = [cell for column in body.columns(COLUMNS) for cell in column.rows(ROWS, gap=3)]
        shown, self._page = widgets.paged_cells(ui, cells, bottom.place(170, 34), actions, self._page)
        chosen = [action for action, cell in shown if self._row(ui, action, cell)]
        self._note(ui, note)
        if widgets.button(ui, bottom.place(120, 34, 0), "Back") or ui.pressed(Action.SHOW_KEYS):
            return Go.BACK
        changed = [action for action in actions if ui.bindings.buttons[action] != action.defaults]
        if widgets.button(ui, bottom.place(190, 34, 1), "Restore this tab", enabled=bool(changed)):
            self._shell.settings.rebind({action: action.defaults for action in changed})
        return Over(ButtonPrompt(self._shell, chosen[0])) if chosen else None

    def _row(self, ui: Ui, action: Action, rect: Rect) -> bool:
        chosen = widgets.blank_button(ui, action.name, rect).chosen
        buttons = sorted(ui.bindings.buttons[action], key=on_pad)
        keys = "  ·  ".join(button_name(ui, button) for button in buttons) or "unbound"
        colour = theme.BAD if ui.bindings.conflicts(action) else theme.ACCENT
        y = rect.centre[1]
        ui.canvas.text(action.label, (rect.x + 12, y), theme.SMALL)
        room = rect.width - ui.canvas.width(action.label, theme.SMALL) - 34
        ui.canvas.text(keys, (rect.right - 12, y), theme.SMALL - 1, colour, align=1, bold=True, fit=room)
        return chosen

    def _note(self, ui: Ui, rect: Rect) -> None:
        text = "Choose an action to change its key or gamepad button."
        colour = theme.MUTED
        if (action := Action.__members__.get(ui.focus or "")) and (
            conflicts := ui.bindings.conflicts(action)
        ):
            text = f"Conflict: the same button also does “{conflicts[0].label}”."
            colour = theme.BAD
        ui.canvas.text(text, (rect.x + 2, rect.centre[1]), theme.SMALL, colour)


class ButtonPrompt(Screen):
    """The next press replaces the action's buttons on that device, and leaves the other device's alone."""

    contexts = ()
    captures_all_input = True

    def __init__(self, shell: Shell, action: Action) -> None:
        self._settings = shell.settings
        self._action = action
        self._answered = False
        self._modifier: str | None = None

    def frame(self, ui: Ui) -> Next:
        if self._answered:
            return Go.BACK
        keeping = (
            ""
            if self._action is Action.PAUSE
            else f" {button_name(ui, CANCEL_BUTTONS[ui.on_pad])} keeps what it has."
        )
        words = f"Press a key, a mouse button or a gamepad button.{keeping}"
        body = widgets.dialog(ui, 520, 190, self._action.label, words)
        if widgets.button(ui, body.place(140, 36, 1, 1), "Cancel"):
            return Go.BACK
        button = self._choice(ui.controls.raw)
        if button is None:
            return None
        if button in CANCEL_BUTTONS and self._action is not Action.PAUSE:
            return Go.BACK
        if not (conflicts_on := ui.bindings.conflicts_on(self._action, button)):
            return self._bind(button, swap=False)
        self._answered = True
        choices = [
            Choice("Swap them", lambda: self._bind(button, swap=True)),
            Choice("Use it for both", lambda: self._bind(button, swap=False)),
            Choice("Cancel", lambda: Go.BACK),
        ]
        return Over(
            Choices(f"{button_name(ui, button)} is in use", f"It does “{conflicts_on[0].label}”.", choices)
        )

    def _choice(self, raw: RawInput) -> str | None:
        """Ctrl or Shift may be the start of a chord, so alone it counts only once it is let go."""
        for button in raw.presses:
            if button not in CONTROLS | SHIFTS:
                return button
            self._modifier = self._modifier or button
        return None if self._modifier in raw.held else self._modifier

    def _bind(self, button: str, swap: bool) -> Next:
        self._settings.rebind(self._settings.bindings.rebinding(self._action, button, swap))
        return Go.BACK
