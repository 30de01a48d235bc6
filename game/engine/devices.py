"""Raw input from the keyboard, the mouse and any gamepad, gathered into one record a frame."""

import time
from typing import Any

from panda3d.core import InputDevice, ModifierButtons, WindowProperties

from game.controls.bindings import BUTTONS, KEYS, PAD_BUTTONS, PAD_STICKS, RawInput
from game.engine.display import Display

DEAD_ZONE = 0.2
PRESS_POINT = 0.6
SETTLING_SECONDS = 0.3


def pad_strengths(pad: Any) -> dict[str, float]:
    """How hard each button, trigger and half of a stick's axis is pushed, for those that are."""
    pushed = {name: float(pad.find_button(name).pressed) for name in PAD_BUTTONS}
    for name, axis in (("ltrigger", "left_trigger"), ("rtrigger", "right_trigger")):
        pushed[name] = max(pushed[name], pad.find_axis(getattr(InputDevice.Axis, axis)).value)
    for stick in PAD_STICKS:
        value = pad.find_axis(getattr(InputDevice.Axis, stick)).value
        pushed[f"{stick}+"], pushed[f"{stick}-"] = value, -value
    return {
        f"pad_{name}": (value - DEAD_ZONE) / (1 - DEAD_ZONE)
        for name, value in pushed.items()
        if value > DEAD_ZONE
    }


class Devices:
    def __init__(self, display: Display) -> None:
        self._base = base = display.base
        self._window = display.surface
        self._presses: list[str] = []
        self._repeats: list[str] = []
        self._text = ""
        self._held: set[str] = set()
        self._pad: dict[str, float] = {}
        self._pointer: tuple[float, float] | None = None
        self._grabbed = self._closing = self._had_focus = False
        self._placing: object = None
        self._settled_at = 0.0
        self._keyboard: Any = self._window.get_keyboard_map()

        base.ignore_all()  # Ursina's own handlers, and the one that exits when the window closes
        base.mouseWatcherNode.set_modifier_buttons(ModifierButtons())
        thrower = base.buttonThrowers[0].node()
        thrower.set_modifier_buttons(ModifierButtons())
        thrower.set_raw_button_down_event("keyDown")
        thrower.set_raw_button_up_event("keyUp")
        self._window.set_close_request_event("closing")
        base.accept("keyDown", self._down)
        base.accept("keyUp", self._held.discard)
        # Mouse buttons come only as plain events, along with a second copy of every key.
        base.accept("buttonDown", lambda name: None if name in KEYS else self._down(name))
        base.accept("buttonUp", lambda name: None if name in KEYS else self._held.discard(name))
        base.accept("buttonHold", self._repeats.append)
        base.accept("keystroke", self._type)
        base.accept("closing", lambda: setattr(self, "_closing", True))

    def poll(self) -> RawInput:
        foreground = bool(self._window.get_properties().foreground)
        self._had_focus |= foreground
        focused = foreground or not self._had_focus
        if not focused:
            self._held.clear()  # their release goes to another window
        self._poll_pads()
        motion = self._poll_pointer()
        raw = RawInput(
            presses=tuple(self._presses),
            repeats=tuple(self._repeats),
            held=dict.fromkeys(self._held, 1.0) | self._pad,
            pointer=None if self._grabbed else self._pointer,
            motion=motion,
            text=self._text,
            focused=focused,
            closing=self._closing,
        )
        self._presses.clear()
        self._repeats.clear()
        self._text, self._closing = "", False
        return raw

    def grab_pointer(self, grab: bool) -> None:
        """Hide the pointer and keep it in the window. Ursina's own lock jumps and resizes the window."""
        if grab != self._grabbed:
            self._grabbed, self._pointer = grab, None
            mode = WindowProperties.M_confined if grab else WindowProperties.M_absolute
            self._window.request_properties(WindowProperties(cursor_hidden=grab, mouse_mode=mode))

    def key_label(self, key: str) -> str:
        """What is printed on the physical `key` in the player's keyboard layout, if that is known."""
        return str(self._keyboard.get_mapped_button_label(key))

    def _down(self, name: str) -> None:
        if name in self._held:
            return
        if self._held & {"lcontrol", "rcontrol"} and len(name) == 1:
            # A shortcut goes by its letter, not by its place: Ctrl+Z is undo on every layout.
            chord = f"control+{self._keyboard.get_mapped_button(name).name or name}"
            if chord in BUTTONS:
                self._presses.append(chord)
                return
        if name in BUTTONS:
            self._presses.append(name)
            self._held.add(name)

    def _type(self, character: str) -> None:
        if character.isprintable():
            self._text += character

    def _poll_pads(self) -> None:
        now: dict[str, float] = {}
        for pad in self._base.devices.get_devices(InputDevice.DeviceClass.gamepad):
            pad.poll()
            now |= pad_strengths(pad)
        self._presses += [name for name in now if self._pad.get(name, 0) < PRESS_POINT <= now[name]]
        self._pad = now

    def _poll_pointer(self) -> tuple[float, float]:
        before, pointer = self._pointer, self._window.get_pointer(0)
        self._pointer = now = (pointer.x, pointer.y) if pointer.in_window else None
        if now is None:
            return 0.0, 0.0
        x, y = self._window.get_x_size() // 2, self._window.get_y_size() // 2
        if self._grabbed and max(abs(now[0] - x), abs(now[1] - y)) > y / 4:
            self._window.move_pointer(0, x, y)
            # Not every system lets the pointer be moved, so see where it really is.
            pointer = self._window.get_pointer(0)
            self._pointer = (pointer.x, pointer.y)
        if before is None or (self._window_is_moving() and self._grabbed):
            return 0.0, 0.0
        return now[0] - before[0], now[1] - before[1]

    def _window_is_moving(self) -> bool:
        """A window that moves under a still pointer would otherwise turn the view."""
        properties = self._window.get_properties()
        placing = (properties.fullscreen, *properties.size, *properties.origin)
        if placing != self._placing:
            self._placing, self._settled_at = placing, time.monotonic() + SETTLING_SECONDS
        return time.monotonic() < self._settled_at
