"""Raw input from the keyboard, the mouse and any gamepad, gathered into one record a frame."""

import sys
import time
from collections.abc import Callable

from panda3d.core import InputDevice, ModifierButtons, WindowProperties

from game.controls.bindings import RawInput
from game.controls.buttons import BUTTONS, CHARACTERS, KEYS
from game.controls.keyboard import Keyboard, Layout
from game.controls.pointer import PointerMotion, WheelLimit
from game.engine.display import Display
from game.engine.pads import Pads
from game.engine.x11 import X11Events

SETTLING_SECONDS = 0.3
SETTLING_FRAMES = 4
COMMAND_KEYS = {"lmeta": "lcontrol", "rmeta": "rcontrol"}  # on a Mac, shortcuts are made with Cmd
LAYOUT_POLL_SECONDS = 1.0  # between looks at the keyboard's layout, while no key is pressed
RECENTRE_FRACTION = 0.75  # of the way to the window's edge, before a grabbed pointer is put back


class Devices:
    def __init__(self, display: Display) -> None:
        self._base = base = display.base
        self._window = display.surface
        self._keyboard = Keyboard()
        self._motion = PointerMotion()
        self._events: list[tuple[str, bool]] = []  # each key or mouse button, and whether it went down
        self._repeating = False
        self._text = ""
        self._pads = Pads()
        self._wheel = WheelLimit()
        self._mac, self._windows = sys.platform == "darwin", sys.platform == "win32"
        self._grabbed = self._closing = self._had_focus = False
        self._geometry: object = None
        self._unsettled_frames = 0
        self._settled_at = self._layout_due = 0.0
        on_x11 = self._window.get_type().name.startswith("glx")
        self._x11 = X11Events(self._window.get_window_handle().get_int_handle()) if on_x11 else None

        base.ignore_all()  # Ursina's own handlers, and the one that exits when the window closes
        base.mouseWatcherNode.set_modifier_buttons(ModifierButtons())
        thrower = base.buttonThrowers[0].node()
        thrower.set_modifier_buttons(ModifierButtons())
        thrower.set_raw_button_down_event("keyDown")
        thrower.set_raw_button_up_event("keyUp")
        self._window.set_close_request_event("closing")
        for suffix, down in (("Down", True), ("Up", False)):
            base.accept(f"key{suffix}", self._queue_button, [KEYS, down])
            # Mouse buttons come only as plain events, along with a second copy of every key.
            base.accept(f"button{suffix}", self._queue_button, [BUTTONS - KEYS, down])
        base.accept("buttonHold", lambda _: setattr(self, "_repeating", True))
        base.accept("keystroke", self._queue_character)
        base.accept("closing", lambda: setattr(self, "_closing", True))

    @property
    def layout(self) -> Layout:
        return self._keyboard.layout

    def poll(self, is_bound: Callable[[str], bool], pads: bool = True) -> RawInput:
        """This frame's input. `is_bound` says whether a button or a chord means anything at present."""
        foreground = bool(self._window.get_properties().foreground)
        self._had_focus |= foreground
        focused = foreground or not self._had_focus
        self._keyboard.is_bound = is_bound
        self._process_key_events()
        if not focused:
            self._keyboard.release_all()  # their release goes to another window
        pointer, motion = self._poll_pointer()
        gamepads = self._base.devices.get_devices(InputDevice.DeviceClass.gamepad)
        presses = [*self._keyboard.take_presses(), *self._pads.poll(gamepads, pads and focused)]
        raw = RawInput(
            presses=self._wheel.filtered(presses, time.monotonic()),
            repeats=tuple(self._keyboard.held[-1:]) if self._repeating else (),
            held=dict.fromkeys(self._keyboard.held, 1.0) | self._pads.held,
            pointer=None if self._grabbed else pointer,
            motion=(motion.real, motion.imag),
            text=self._text,
            focused=focused,
            closing=self._closing,
        )
        self._text = ""
        self._closing = self._repeating = False
        return raw

    def grab_pointer(self, grab: bool) -> None:
        """Hide the pointer and keep it in the window. Ursina's own lock jumps and resizes the window."""
        if grab != self._grabbed:
            self._grabbed = grab
            self._motion.reset()
            # Cocoa reports a position from before a recentring as a move. Its relative mode needs none.
            grabbed = WindowProperties.M_relative if self._mac else WindowProperties.M_confined
            mode = grabbed if grab else WindowProperties.M_absolute
            self._window.request_properties(WindowProperties(cursor_hidden=grab, mouse_mode=mode))
            if grab and self._mac and not self._window.get_pointer(0).in_window:
                # That mode pins the pointer where it is, and outside the window it reports nothing.
                self._window.move_pointer(0, self._window.get_x_size() // 2, self._window.get_y_size() // 2)

    def _queue_button(self, known: frozenset[str], down: bool, name: str) -> None:
        name = COMMAND_KEYS.get(name, name) if self._mac else name
        if self._windows and name == "ralt" and self._events[-1:] == [("lcontrol", True)]:
            self._events.pop()  # AltGr comes as Ctrl and then Alt, so typing with it would fire shortcuts
        if name in known:
            self._events.append((name, down))

    def _queue_character(self, character: str) -> None:
        if character.isprintable():
            self._text += character

    def _process_key_events(self) -> None:
        keyboard = self._keyboard
        if self._events or time.monotonic() > self._layout_due:
            keyboard.layout = self._read_layout()
            self._layout_due = time.monotonic() + LAYOUT_POLL_SECONDS
        for key, down in self._events:
            if not down:
                keyboard.release(key)
                keyboard.release(f"keypad_{key}")
            elif key.isdigit() and self._x11 and self._x11.from_keypad(key):
                self._repeating |= keyboard.press(f"keypad_{key}")
            else:
                self._repeating |= keyboard.press(key)
        self._events.clear()

    def _read_layout(self) -> Layout:
        mapping = self._window.get_keyboard_map()
        labels = {key: str(mapping.get_mapped_button_label(key)).lower() for key in CHARACTERS}
        # macOS gives no labels, but does say which character a key stands for.
        named = {key: str(mapping.get_mapped_button(key).name) for key in CHARACTERS if not labels[key]}
        labels |= {key: name for key, name in named.items() if len(name) == 1}
        if self._x11:  # there Panda3D knows only the first of the layouts that the player switches among
            labels |= {
                key: typed or ("" if labels[key].isascii() else labels[key])
                for key, typed in self._x11.layout().items()
            }
        return labels

    def _poll_pointer(self) -> tuple[tuple[float, float] | None, complex]:
        pointer = self._window.get_pointer(0)
        if not pointer.in_window:
            self._motion.reset()
            return None, 0j
        motion = self._motion.moved_to(complex(pointer.x, pointer.y))
        x, y = self._window.get_x_size() // 2, self._window.get_y_size() // 2
        if (
            self._grabbed
            and not self._mac
            and max(abs(pointer.x - x), abs(pointer.y - y)) > RECENTRE_FRACTION * min(x, y)
        ):
            self._window.move_pointer(0, x, y)
            moved = self._window.get_pointer(0)  # not every system lets the pointer be moved
            self._motion.warped_to(complex(moved.x, moved.y))
        return (pointer.x, pointer.y), 0j if self._window_is_moving() and self._grabbed else motion

    def _window_is_moving(self) -> bool:
        """Whether the window has just moved, which under a still pointer would turn the view."""
        properties = self._window.get_properties()
        geometry = (properties.fullscreen, *properties.size, *properties.origin)
        # The pointer is read afresh, so it can show a move of the window before Panda3D has heard of it.
        if (self._x11 and self._x11.window_moved()) or geometry != self._geometry:
            self._geometry = geometry
            self._settled_at = time.monotonic() + SETTLING_SECONDS
            self._unsettled_frames = SETTLING_FRAMES  # one slow frame may outlast the seconds
        self._unsettled_frames -= 1
        return time.monotonic() < self._settled_at or self._unsettled_frames >= 0
