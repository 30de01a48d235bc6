"""From one frame of raw input to named actions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from game.controls.actions import Action, Context
from game.controls.buttons import TYPING, on_pad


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


def _lent(button: str, lender: Action, borrower: Action) -> bool:
    """Whether it is a default that building, on a gamepad, or the editor takes only while it lasts."""
    contexts = (lender.context, borrower.context)
    to_building = on_pad(button) and contexts == (Context.ROAM, Context.BUILD)
    return button in lender.defaults and (to_building or contexts == (Context.PUZZLE, Context.EDITOR))


def _free_defaults(action: Action, chosen: Mapping[Action, tuple[str, ...]]) -> tuple[str, ...]:
    """An action's default buttons, less any that the player chose for another action on the same screen."""
    taken = {
        button
        for other, buttons in chosen.items()
        if other.context.overlaps(action.context)
        for button in buttons
        if button not in other.defaults and not _lent(button, action, other)
    }
    return tuple(button for button in action.defaults if button not in taken)


class Bindings:
    def __init__(self, chosen: Mapping[Action, tuple[str, ...]] | None = None) -> None:
        self.chosen = chosen = dict(chosen or {})
        self.buttons = {action: chosen.get(action, _free_defaults(action, chosen)) for action in Action}
        self.actions: dict[str, list[Action]] = {}
        for action, buttons in self.buttons.items():
            for button in buttons:
                self.actions.setdefault(button, []).append(action)

    def conflicts(self, action: Action) -> list[Action]:
        """The other actions that one of this action's buttons would trigger on the same screen."""
        return [other for button in self.buttons[action] for other in self.conflicts_on(action, button)]

    def conflicts_on(self, action: Action, button: str) -> list[Action]:
        """The other actions that `button` triggers on a screen where `action` counts."""
        others = self.actions.get(button, [])
        if button in action.defaults:  # two defaults share a button only where one takes precedence
            others = [other for other in others if button not in other.defaults]
        return [
            other
            for other in others
            if other is not action
            and other.context.overlaps(action.context)
            and not (_lent(button, action, other) or _lent(button, other, action))
        ]

    def rebinding(self, action: Action, button: str, swap: bool) -> dict[Action, tuple[str, ...]]:
        """The changes that make `button` the action's only one on its device.

        With `swap`, its rivals get the first button that the action gives up.
        """
        own = self.buttons[action]
        kept = tuple(old for old in own if on_pad(old) != on_pad(button))
        freed = [old for old in own if old not in (button, *kept)][:1]
        changes = {action: (button, *kept)}
        for other_action in self.conflicts_on(action, button):
            swapped = (*freed, *(old for old in self.buttons[other_action] if old not in (button, *freed)))
            changes[other_action] = swapped if swap else self.buttons[other_action]
        return changes

    def meaning(self, button: str, contexts: Collection[Context]) -> list[Action]:
        """What `button` does on a screen that listens to `contexts`. See `Context.takes_precedence`."""
        active = (*contexts, Context.EVERYWHERE)
        found = [action for action in self.actions.get(button, ()) if action.context in active]
        cursor = [action for action in found if action.context is Context.CURSOR]
        first = cursor or [action for action in found if action.context.takes_precedence]
        # A gamepad has too few buttons for building and free roam at once.
        building = [action for action in found if action.context is Context.BUILD and on_pad(button)]
        return first or building or found

    def on_device(self, action: Action, pad: bool, contexts: Collection[Context]) -> str | None:
        """Its first button on that device, but for those that `contexts` put to another use."""
        for button in self.buttons[action]:
            if on_pad(button) == pad and action in self.meaning(button, (*contexts, action.context)):
                return button
        return None

    def button_to_show(self, action: Action, pad: bool) -> str | None:
        """The button to name in a sentence: the first one on the device in use, or else any."""
        return min(self.buttons[action], key=lambda button: on_pad(button) != pad, default=None)


class Controls:
    """One frame's actions, for a screen that listens to `contexts`."""

    def __init__(
        self, raw: RawInput, bindings: Bindings, contexts: Collection[Context], typing: bool = False
    ) -> None:
        def meaning(*buttons: str) -> list[Action]:
            active = (button for button in buttons if not (typing and button in TYPING))
            return [action for button in active for action in bindings.meaning(button, contexts)]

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
