"""Fullscreen on the window's own monitor, with stand-ins for Windows and macOS."""

import ctypes
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from game.engine.window import DesktopWindow

HANDLE, NS_WINDOW = 0x7F00_0000_1000, 0x7F00_0000_2000


def desktop_window(monkeypatch, system, library):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(ctypes, "CDLL", lambda _: library)
    display = MagicMock(size=(1280, 720))
    window = display.surface
    window.pipe.get_display_width.return_value, window.pipe.get_display_height.return_value = 1920, 1080
    window.pipe.get_display_zoom.return_value = 1
    window.get_window_handle().get_int_handle.return_value = HANDLE
    window.get_properties().origin = (-900, 90)
    return DesktopWindow(display, None), display


@pytest.mark.parametrize("projector", [(-1024, 0, 0, 768), (1920, -200, 2944, 568)])
def test_on_windows_it_is_a_borderless_window_over_its_own_monitor(monkeypatch, projector):
    def monitor_info(monitor, info):
        assert (monitor.value, info.contents.size) == (HANDLE + 1, 40)
        info.contents.monitor[:] = projector

    user32 = SimpleNamespace(MonitorFromWindow=lambda hwnd, _: hwnd.value + 1, GetMonitorInfoW=monitor_info)
    desktop, display = desktop_window(monkeypatch, "win32", user32)
    desktop.set_fullscreen(True)
    display.size = (1024, 768)
    assert desktop.chosen_size is None
    desktop.set_fullscreen(True)
    desktop.set_fullscreen(False)
    asked = [call.args[0] for call in display.surface.request_properties.call_args_list]
    assert [(each.undecorated, tuple(each.origin), tuple(each.size)) for each in asked] == [
        (True, projector[:2], (1024, 768)),
        (False, (-900, 90), (1280, 720)),
    ]
    assert not any(each.has_fullscreen() for each in asked)


def test_on_macos_it_is_cocoas_own_and_captures_no_display(monkeypatch):
    selectors, cocoa = [], SimpleNamespace(behaviour=0, style=15)

    def register(name):
        selectors.append(name.value.decode())
        return len(selectors)

    @ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
    def send(receiver, selector, argument):
        message = receiver, selectors[selector - 1]
        if message == (NS_WINDOW, "setCollectionBehavior:"):
            cocoa.behaviour = argument
        elif message == (NS_WINDOW, "toggleFullScreen:") and cocoa.behaviour == 128:
            cocoa.style ^= 16384
        return {(HANDLE, "window"): NS_WINDOW, (NS_WINDOW, "styleMask"): cocoa.style}.get(message, 0)

    objc = SimpleNamespace(sel_registerName=register, objc_msgSend=send)
    desktop, display = desktop_window(monkeypatch, "darwin", objc)
    for wanted in (True, True, False, False, True):
        desktop.set_fullscreen(wanted)
        assert (cocoa.style != 15) == wanted
    display.surface.request_properties.assert_not_called()
