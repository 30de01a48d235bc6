"""Fullscreen as a borderless window over the monitor that the game is on, for each system.

Panda3D's own fullscreen does that only on X11. On Windows it takes the primary display, and on macOS it
captures every display.
"""

import ctypes
import sys
from ctypes import CFUNCTYPE, c_char_p, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any, Protocol

from panda3d.core import WindowProperties

MONITOR_DEFAULTTONEAREST = 2
OBJC_LIBRARY = "/usr/lib/libobjc.A.dylib"
NS_STYLE_FULLSCREEN = 1 << 14
NS_BEHAVIOUR_FULLSCREEN_PRIMARY = 1 << 7


class Fullscreen(Protocol):
    @property
    def active(self) -> bool: ...

    def enter(self) -> None: ...

    def leave(self, size: tuple[int, int], origin: tuple[int, int]) -> None: ...


def fullscreen_for(window: Any) -> Fullscreen:
    if sys.platform == "win32":
        return WindowsFullscreen(window)
    return MacFullscreen(window) if sys.platform == "darwin" else X11Fullscreen(window)


class X11Fullscreen:
    """Given the whole desktop's size, Panda3D changes no video mode and asks the window manager."""

    def __init__(self, window: Any) -> None:
        self._window = window

    @property
    def active(self) -> bool:
        return bool(self._window.is_fullscreen())

    def enter(self) -> None:
        desktop = self._window.pipe.get_display_width(), self._window.pipe.get_display_height()
        self._window.request_properties(WindowProperties(fullscreen=True, size=desktop))

    def leave(self, size: tuple[int, int], origin: tuple[int, int]) -> None:
        self._window.request_properties(WindowProperties(fullscreen=False, size=size, origin=origin))


class MonitorInfo(ctypes.Structure):
    """Windows's MONITORINFO. A rectangle is left, top, right and bottom."""

    _fields_ = (("size", c_uint32), ("monitor", c_int32 * 4), ("work", c_int32 * 4), ("flags", c_uint32))


class WindowsFullscreen:
    """Windows hides the task bar for a borderless window that covers a whole monitor."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self.active = False

    def enter(self) -> None:
        user32 = ctypes.CDLL("user32.dll")
        user32.MonitorFromWindow.restype = c_void_p
        handle = c_void_p(self._window.get_window_handle().get_int_handle())
        monitor = c_void_p(user32.MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST))
        info = MonitorInfo(size=ctypes.sizeof(MonitorInfo))
        user32.GetMonitorInfoW(monitor, ctypes.pointer(info))
        left, top, right, bottom = info.monitor
        self._window.request_properties(
            WindowProperties(undecorated=True, origin=(left, top), size=(right - left, bottom - top))
        )
        self.active = True

    def leave(self, size: tuple[int, int], origin: tuple[int, int]) -> None:
        self._window.request_properties(WindowProperties(undecorated=False, size=size, origin=origin))
        self.active = False


class MacFullscreen:
    """Cocoa's own fullscreen. Panda3D cannot place a window on a display left of or above the main one."""

    def __init__(self, window: Any) -> None:
        self._objc = ctypes.CDLL(OBJC_LIBRARY)
        self._objc.sel_registerName.restype = c_void_p
        view = window.get_window_handle().get_int_handle()
        self._ns_window = self._send(view, "window")

    @property
    def active(self) -> bool:
        return bool(self._send(self._ns_window, "styleMask") & NS_STYLE_FULLSCREEN)

    def enter(self) -> None:
        self._send(self._ns_window, "setCollectionBehavior:", NS_BEHAVIOUR_FULLSCREEN_PRIMARY)
        self._send(self._ns_window, "toggleFullScreen:")

    def leave(self, size: tuple[int, int], origin: tuple[int, int]) -> None:
        """Leave fullscreen. Cocoa remembers the window's size and place itself."""
        self._send(self._ns_window, "toggleFullScreen:")

    def _send(self, receiver: int, selector: str, argument: int = 0) -> int:
        """Call an Objective-C method whose argument and result, if it has them, are one word each."""
        address = ctypes.cast(self._objc.objc_msgSend, c_void_p).value or 0
        send = CFUNCTYPE(c_size_t, c_void_p, c_void_p, c_size_t)(address)
        return int(send(receiver, self._objc.sel_registerName(c_char_p(selector.encode())), argument))
