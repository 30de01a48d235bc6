"""What Panda3D does not tell on X11, or tells late: the keypad, the layout in use, a moved window."""

import ctypes
from ctypes import c_int, c_long, c_ubyte, c_uint, c_ulong, c_void_p

KEY_PRESS, CONFIGURE_NOTIFY, MAPPING_NOTIFY = 2, 22, 34
KEYS_AND_STRUCTURE = 1 | 1 << 17
CORE_KEYBOARD = 0x100
KEYPAD_CODES = dict(zip((90, 87, 88, 89, 83, 84, 85, 79, 80, 81), "0123456789", strict=True))
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}
CODES = {key: first + number for first, row in ROWS.items() for number, key in enumerate(row)}


class KeyEvent(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("sent", c_int),
        ("display_windows_and_time", c_ulong * 5),
        ("positions_and_state", c_int * 5),
        ("code", c_uint),
        ("rest_of_the_union", c_long * 24),
    )


class X11Events:
    """A second connection to the server, which is sent its own copy of the window's key presses and moves."""

    def __init__(self, window: int) -> None:
        self._xlib = xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = c_void_p
        xlib.XkbKeycodeToKeysym.restype = c_ulong
        self._display = c_void_p(xlib.XOpenDisplay(None))
        xlib.XSelectInput(self._display, c_ulong(window), c_long(KEYS_AND_STRUCTURE))
        xlib.XSync(self._display, False)
        self._on_keypad: dict[str, bool] = {}
        self._moved = False

    def from_keypad(self, digit: str) -> bool:
        """Whether the latest press of this digit was on the keypad."""
        self._drain_events()
        return self._on_keypad.get(digit, False)

    def window_moved(self) -> bool:
        """Whether it has moved or changed size since this was last asked."""
        self._drain_events()
        moved = self._moved
        self._moved = False
        return moved

    def layout(self) -> dict[str, str]:
        """The Latin-1 character on each key in the layout that is on, or "" where it has another kind."""
        self._drain_events()
        state = (c_ubyte * 32)()  # an XkbStateRec, which begins with the layout's number
        self._xlib.XkbGetState(self._display, CORE_KEYBOARD, state)
        symbols = {
            key: self._xlib.XkbKeycodeToKeysym(self._display, code, state[0], 0)
            for key, code in CODES.items()
        }
        return {key: chr(symbol) if 0 < symbol < 256 else "" for key, symbol in symbols.items()}

    def _drain_events(self) -> None:
        self._xlib.XSync(self._display, False)
        event = KeyEvent()
        while self._xlib.XPending(self._display):
            self._xlib.XNextEvent(self._display, ctypes.byref(event))
            if event.type == MAPPING_NOTIFY:
                self._xlib.XRefreshKeyboardMapping(ctypes.byref(event))
            elif event.type != KEY_PRESS:
                self._moved |= event.type == CONFIGURE_NOTIFY
            elif event.code in KEYPAD_CODES:
                self._on_keypad[KEYPAD_CODES[event.code]] = True
            elif 0 <= (place := event.code - CODES["1"]) < 10:
                self._on_keypad[ROWS[10][place]] = False
