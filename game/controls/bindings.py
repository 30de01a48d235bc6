"""From one frame of raw input to named actions."""

import string
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from game.controls.actions import Action, Context

PAD_BUTTONS = (
    *("face_a", "face_b", "face_x", "face_y", "dpad_up", "dpad_down", "dpad_left", "dpad_right"),
    *("lshoulder", "rshoulder", "ltrigger", "rtrigger", "lstick", "rstick", "back", "start"),
)
PAD_STICKS = ("left_x", "left_y", "right_x", "right_y")
KEYS = frozenset(
    {
        *string.ascii_lowercase,
        *string.digits,
        *"`-=[]\\;',./<",
        *(f"f{number}" for number in range(1, 13)),
        *(f"arrow_{direction}" for direction in ("up", "down", "left", "right")),
        *("escape", "enter", "space", "tab", "backspace", "delete", "insert", "home", "end"),
        *("page_up", "page_down", "lshift", "rshift", "lalt", "ralt", "lcontrol", "rcontrol", "caps_lock"),
    }
)
BUTTONS = KEYS | {
    *(f"control+{letter}" for letter in string.ascii_lowercase),
    *(f"mouse{number}" for number in range(1, 6)),
    *("wheel_up", "wheel_down"),
    *(f"pad_{name}" for name in PAD_BUTTONS),
    *(f"pad_{stick}{sign}" for stick in PAD_STICKS for sign in "+-"),
}


def on_pad(button: str) -> bool:
    return button.startswith("pad_")


@dataclass(frozen=True)
class RawInput:
    """What the devices did since the last frame. Positions are window pixels from the top left."""

    presses: tuple[str, ...] = ()
    repeats: tuple[str, ...] = ()
    held: Mapping[str, float] = field(default_factory=dict)
    pointer: tuple[float, float] | None = None
    motion: tuple[float, float] = (0.0, 0.0)
    text: str = ""
    focused: bool = True
    closing: bool = False

    @property
    def quiet(self) -> bool:
        return not (self.presses or self.held or self.text or self.closing or any(self.motion))


class Bindings:
    def __init__(self, chosen: Mapping[Action, tuple[str, ...]] | None = None) -> None:
        self.buttons = {action: action.defaults for action in Action} | dict(chosen or {})
        self.actions: dict[str, list[Action]] = {}
        for action, buttons in self.buttons.items():
            for button in buttons:
                self.actions.setdefault(button, []).append(action)

    def conflicts(self, action: Action) -> list[Action]:
        """The other actions that one of this action's buttons would trigger on the same screen."""
        return [other for button in self.buttons[action] for other in self.rivals(action, button)]

    def rivals(self, action: Action, button: str) -> list[Action]:
        """The other actions that `button` triggers on a screen where `action` counts."""
        others = self.actions.get(button, ())
        return [other for other in others if other is not action and other.context.overlaps(action.context)]

    def given(self, action: Action, button: str, swap: bool) -> dict[Action, tuple[str, ...]]:
        """The changes that make `button` the action's only one on its device.

        With `swap`, its rivals get the first button that the action gives up.
        """
        own = self.buttons[action]
        kept = tuple(old for old in own if on_pad(old) != on_pad(button))
        freed = [old for old in own if old not in (button, *kept)][:1]
        changes = {action: (button, *kept)}
        for rival in self.rivals(action, button) if swap else ():
            changes[rival] = (*freed, *(old for old in self.buttons[rival] if old not in (button, *freed)))
        return changes

    def shown(self, action: Action, pad: bool) -> str | None:
        """The button to name in a hint: the first one on the device in use, or else any."""
        return min(self.buttons[action], key=lambda button: on_pad(button) != pad, default=None)


class Controls:
    """One frame's actions, for a screen that listens to `contexts`."""

    def __init__(self, raw: RawInput, bindings: Bindings, contexts: Collection[Context]) -> None:
        def meaning(*buttons: str) -> list[Action]:
            return [
                action
                for button in buttons
                for action in bindings.actions.get(button, ())
                if action.context in contexts or action.context is Context.EVERYWHERE
            ]

        self.raw = raw
        self.pressed = meaning(*raw.presses)
        self.repeated = self.pressed + meaning(*raw.repeats)
        # A tap that began and ended between two frames still counts as held for one.
        self.held: dict[Action, float] = {}
        for button, strength in (dict.fromkeys(raw.presses, 1.0) | dict(raw.held)).items():
            for action in meaning(button):
                self.held[action] = max(strength, self.held.get(action, 0.0))

    def axis(self, minus: Action, plus: Action) -> float:
        return self.held.get(plus, 0.0) - self.held.get(minus, 0.0)
