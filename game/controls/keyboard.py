"""From keys going down and up to buttons: chords, the keypad, and layouts."""

import string
from collections.abc import Callable, Mapping

from game.controls.buttons import CONTROLS, KEYPAD, SHIFTS

Layout = Mapping[str, str]  # what is printed on each physical key, in lower case
LATIN = frozenset(string.ascii_lowercase)
MOVING_KEYS = frozenset("wasdqef")  # Ctrl that is held with one of them is for sprinting, not for a shortcut
UNDO_LETTERS = ("z", "y")  # with Ctrl they undo and redo, or else do nothing


def shortcut_letter(key: str, layout: Layout) -> str | None:
    """Ctrl+Z goes by the printed letter; or, on a layout with no Z, by where a US keyboard has it."""
    if (printed := layout.get(key)) in LATIN:
        return printed
    return key if key in LATIN and key not in layout.values() else None


class Keyboard:
    """Each key counts as one button: the most specific that means something on the present screen."""

    def __init__(self) -> None:
        self.layout: Layout = {}
        self.is_bound: Callable[[str], bool] = lambda _: False
        self._down: dict[str, str | None] = {}  # each key that is down, and the button that it counts as
        self._shortcut_keys: set[str] = set()  # the keys of Ctrl's shortcuts
        self._presses: list[str] = []
        self._sprinting = False

    @property
    def held(self) -> list[str]:
        return [button for button in self._down.values() if button]

    def take_presses(self) -> list[str]:
        presses = self._presses
        self._presses = []
        return presses

    def press(self, key: str) -> bool:
        """Returns whether this is only the system's repeat of a key that is being held."""
        if key in self._down:
            return True
        self._sprinting = not CONTROLS.isdisjoint(self.held) and self._sprinting
        self._down[key] = button = self._button_for(key)
        if not CONTROLS.isdisjoint(self.held) and not MOVING_KEYS.isdisjoint(self.held):
            self._sprinting = not self._only_shortcuts
        if button != key and not CONTROLS.isdisjoint(self._down):
            self._shortcut_keys.add(key)
        if button:
            self._presses.append(button)
        if button and "+" in button:
            self._suppress(CONTROLS | SHIFTS)
        elif self._only_shortcuts or self._may_begin_redo:
            self._suppress(SHIFTS)
        return False

    def release(self, key: str) -> None:
        self._down.pop(key, None)
        if key in CONTROLS:  # macOS never reports the release of a key that was struck with Cmd
            for shortcut_key in self._shortcut_keys:
                self._down.pop(shortcut_key, None)
            self._shortcut_keys.clear()

    def release_all(self) -> None:
        self._down.clear()

    @property
    def _only_shortcuts(self) -> bool:
        """Whether Ctrl is down with no action of its own, so that it can only be the start of a shortcut."""
        return any(not self.is_bound(key) for key in CONTROLS & self._down.keys())

    @property
    def _may_begin_redo(self) -> bool:
        """Whether Shift, if it is down, may be on its way to Ctrl+Shift+Z."""
        held_alone = not CONTROLS.isdisjoint(self._down) and not self._sprinting
        return held_alone and self.is_bound("control+shift+z")

    def _button_for(self, key: str) -> str | None:
        control, shift = (not keys.isdisjoint(self._down) for keys in (CONTROLS, SHIFTS))
        if self._sprinting and key in MOVING_KEYS:
            return key
        if control and (letter := shortcut_letter(key, self.layout)):
            chords = [f"control+shift+{letter}", f"control+{letter}"] if shift else [f"control+{letter}"]
            plain = None if self._only_shortcuts or letter in UNDO_LETTERS else key
            return next(filter(self.is_bound, chords), plain)
        if shift and self.is_bound(f"shift+{key}"):
            return f"shift+{key}"
        if key in KEYPAD and not self.is_bound(key):
            return key[-1]
        return key

    def _suppress(self, modifiers: frozenset[str]) -> None:
        """A modifier that is part of a chord does nothing else until it is let go."""
        self._down |= dict.fromkeys(modifiers & self._down.keys())
        self._presses = [button for button in self._presses if button not in modifiers]
