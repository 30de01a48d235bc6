"""What Windows, macOS and odd devices do, with stand-ins for them."""

import ctypes
import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
from panda3d.core import InputDevice, Texture, WindowProperties

from game.controls.pointer import WheelLimit
from game.engine import opengl
from game.engine.boot import _without_subprocesses, boot
from game.engine.devices import Devices
from game.engine.memory import release_memory
from game.engine.pads import Pads
from game.engine.window import DesktopWindow, fitting_size
from game.errors import NoGraphicsError
from game.storage.files import write_atomically
from modes.cli import main
from tests.driving import ROOT

XBOX_ORDER = [*(f"face_{letter}" for letter in "abxy"), "lshoulder", "rshoulder", "start", "back", "lstick"]
SONY_AT_REST = {"right_x": -1, "right_y": 1, "left_trigger": 0.5, "right_trigger": 0.5}


class StandInPad:
    def __init__(self, vendor=0, **axes):
        self.vendor_id, self.axes, self.down = vendor, axes, set()
        self.known = True

    def poll(self):
        pass

    def find_axis(self, axis):
        value = next((v for n, v in self.axes.items() if getattr(InputDevice.Axis, n) == axis), 0)
        return SimpleNamespace(value=value if self.known else 0, known=self.known)

    @property
    def buttons(self):
        names = ["hat_up", *XBOX_ORDER]
        return [
            SimpleNamespace(handle=SimpleNamespace(name=name), pressed=name in self.down) for name in names
        ]


def test_a_gamepad_becomes_buttons_with_a_dead_zone():
    pads, pad = Pads(), StandInPad()
    pads.poll([pad], True)
    pad.axes, pad.down = {"left_x": -1.0, "left_y": 0.1, "right_trigger": 0.6}, {"face_a", "hat_up"}
    assert set(pads.poll([pad], True)) == {"pad_face_a", "pad_dpad_up", "pad_left_x-"}
    assert pads.held["pad_rtrigger"] == pytest.approx(0.5) and len(pads.held) == 4


@pytest.mark.parametrize("vendor", [0x054C, 0x1234])
def test_a_pad_that_is_merely_plugged_in_does_nothing(vendor):
    pads, pad = Pads(), StandInPad(vendor, **SONY_AT_REST)
    assert [pads.poll([pad], True) for _ in range(3)] == [[]] * 3 and not pads.held


@pytest.mark.parametrize("vendor", [0x054C, 0x1234])
def test_axes_that_are_not_yet_known_are_not_taken_to_be_at_rest(vendor):
    pads, pad = Pads(), StandInPad(vendor, **SONY_AT_REST)
    for pad.known in (False, False, True, True):
        assert pads.poll([pad], True) == [] and not pads.held


def test_a_sony_pad_that_is_taken_for_an_xbox_one_is_put_right():
    pads, pad = Pads(), StandInPad(0x054C, **SONY_AT_REST)
    pads.poll([pad], True)
    pad.axes |= {"left_trigger": 1, "right_y": -1}  # the right stick to the right, and R2
    pad.down = {"face_b"}  # the second button, which is the cross
    assert set(pads.poll([pad], True)) == {"pad_right_x+", "pad_rtrigger", "pad_face_a"}


def devices_on(system, monkeypatch):
    """On a stand-in for a window with a German layout, which it tells as Cocoa does."""
    monkeypatch.setattr(sys, "platform", system)
    display, handlers, pad = MagicMock(), {}, StandInPad()
    window = display.surface
    window.get_type().name = "GraphicsWindow"
    window.get_keyboard_map().get_mapped_button_label = lambda _: ""
    window.get_keyboard_map().get_mapped_button = lambda key: SimpleNamespace(
        name={"y": "z", "z": "y"}.get(key, key)
    )
    window.get_x_size.return_value = window.get_y_size.return_value = 600
    window.get_pointer.return_value = SimpleNamespace(in_window=True, x=5000, y=0)
    display.base.accept = lambda event, call, given=(): handlers.update(
        {event: lambda name: call(*given, name)}
    )
    display.base.devices.get_devices.return_value = [pad]
    return SimpleNamespace(devices=Devices(display), window=window, send=handlers, pad=pad)


@pytest.fixture
def mac(monkeypatch):
    return devices_on("darwin", monkeypatch)


@pytest.mark.parametrize(
    ("held", "pressed"), [(["lcontrol"], ("control+f",)), (["lcontrol", "ralt"], ("ralt", "f"))]
)
def test_altgr_on_windows_is_not_ctrl(monkeypatch, held, pressed):
    windows = devices_on("win32", monkeypatch)
    for key in (*held, "f"):
        windows.send["keyDown"](key)
    assert windows.devices.poll(lambda button: "+" in button).presses == pressed


def test_cmd_z_undoes_by_the_letter_and_does_not_stick(mac):
    for _ in range(2):
        mac.send["keyDown"]("lmeta")
        mac.send["keyDown"]("y")
        assert mac.devices.poll(lambda button: "+" in button).presses == ("control+z",)
        mac.send["keyUp"]("lmeta")
        assert not mac.devices.poll(bool).held
    assert mac.devices.layout["y"] == "z"


def test_a_mac_has_its_pointer_in_relative_mode_and_never_recentred(mac):
    mac.devices.grab_pointer(True)
    mac.devices.poll(bool)
    assert mac.window.request_properties.call_args[0][0].mouse_mode == WindowProperties.M_relative
    mac.window.move_pointer.assert_not_called()


def test_a_mac_pointer_that_is_outside_the_window_is_brought_in_before_it_is_pinned(mac):
    mac.window.get_pointer().in_window = False
    mac.devices.grab_pointer(True)
    mac.window.move_pointer.assert_called_once_with(0, 300, 300)


def test_pads_are_not_heard_without_the_focus_or_when_switched_off(mac):
    def press(**options):
        mac.pad.down = set()
        mac.devices.poll(bool, **options)
        mac.pad.down = {"face_a"}
        return mac.devices.poll(bool, **options).presses

    assert (press(), press(pads=False)) == (("pad_face_a",), ())
    mac.window.get_properties().foreground = False
    assert press() == ()


@pytest.mark.parametrize("rate", [10, 60])
def test_a_trackpad_is_slowed_to_a_wheels_speed_and_a_wheel_is_not(rate):
    def count(notches_in_frame):
        limit = WheelLimit()
        limit.filtered([], 100 - 1 / rate)
        return sum(
            len(limit.filtered(["wheel_up"] * notches_in_frame(n), 100 + n / rate)) for n in range(rate)
        )

    assert 11 <= count(lambda _: 60 // rate) <= 14
    assert count(lambda frame: frame % (rate // 10) == 0) == 10


def test_a_zoomed_desktop_gets_a_larger_window():
    assert fitting_size((2880, 1800), None, zoom=2) == (2560, 1440)


def test_leaving_fullscreen_returns_to_the_same_monitor(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    display = MagicMock(size=(1280, 720))
    window = display.surface
    window.pipe.get_display_width.return_value, window.pipe.get_display_height.return_value = 3840, 1080
    window.pipe.get_display_zoom.return_value, window.get_properties().origin = 1, (2100, 90)
    desktop = DesktopWindow(display, None)
    for fullscreen in (True, False):
        window.is_fullscreen.return_value = not fullscreen
        desktop.set_fullscreen(fullscreen)
    assert tuple(window.request_properties.call_args[0][0].origin) == (2100, 90)


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def scanned(path, target):
        if refusals:
            raise refusals.pop()
        replace(path, target)

    monkeypatch.setattr(Path, "replace", scanned)
    write_atomically(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new" and not refusals


@pytest.mark.parametrize("stream", [None, "ascii"])
def test_a_command_ends_well_with_a_narrow_pipe_or_none(tmp_path, monkeypatch, stream):
    monkeypatch.setattr(sys, "stdout", stream and io.TextIOWrapper(io.BytesIO(), stream))
    monkeypatch.setattr(
        sys, "argv", ["anakata", "maze", "--size", "1x1x1x1", "-o", str(tmp_path / "Łukasz.npz")]
    )
    with pytest.raises(SystemExit) as stop:
        main()
    assert stop.value.code == 0


def test_the_engine_may_print_a_folder_that_the_code_page_cannot_spell():
    ansi = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    script = "from game.engine import boot\nwith boot._silenced_output(): print('\\u0141ukasz')"
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | ansi, cwd=ROOT, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(("system", "output"), [("win32", "ver"), ("linux", None)])
def test_as_the_engine_loads_windows_may_still_ask_a_program_for_its_version(monkeypatch, system, output):
    monkeypatch.setattr(subprocess, "run", lambda command, **_: SimpleNamespace(stdout=command))
    monkeypatch.setattr(sys, "platform", system)
    with _without_subprocesses():
        assert subprocess.check_output("ver") == output


def test_a_failure_to_start_is_not_blamed_on_opengl(display, monkeypatch):
    monkeypatch.setattr("ursina.Ursina", lambda **_: 1 / 0)
    with pytest.raises(NoGraphicsError, match="ZeroDivisionError"):
        boot(None, True)


def test_the_physics_compiles_with_no_thread_on_the_standard_input():
    """As OpenBLAS loads on Windows it looks at that input, and waits for any read of it to end."""
    script = "from game.physics.__main__ import *\nend_with_parent()\nprint(os.read(0, 1))"
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.read().strip() == b"b''"


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_closing_a_screen_does_not_read_the_program_in_search_of_glibc(monkeypatch, system):
    monkeypatch.setattr("platform.libc_ver", lambda: pytest.fail("it reads all of sys.executable"))
    monkeypatch.setattr(ctypes, "CDLL", MagicMock())
    monkeypatch.setattr(sys, "platform", system)
    release_memory(in_cycles=False)
    ctypes.CDLL.assert_not_called()


@pytest.mark.parametrize(("system", "driver"), [("darwin", True), ("win32", True), ("win32", False)])
def test_only_the_changed_words_of_a_texture_go_up(monkeypatch, system, driver):
    bound, stored, words = [], np.zeros(9000, np.uint32), np.arange(9000, dtype=np.uint32)
    calls = {
        "glBindBuffer": opengl.BIND(lambda _, buffer: bound.append(buffer)),
        "glBufferSubData": opengl.WRITE(
            lambda _, first, size, source: ctypes.memmove(stored.ctypes.data + first, source, size)
        ),
    }

    def ask_the_driver(name):
        return ctypes.cast(calls[name.decode()], ctypes.c_void_p).value if driver else None

    libraries = {
        "opengl32.dll": SimpleNamespace(wglGetProcAddress=ask_the_driver),
        "OpenGL": SimpleNamespace(**calls),
    }
    texture = MagicMock(texture_type=Texture.TT_buffer_texture)
    texture.was_image_modified.return_value, texture.prepare_now().get_native_buffer_id.return_value = (
        False,
        7,
    )
    monkeypatch.setattr(ctypes, "CDLL", lambda path: libraries[path.rpartition("/")[2]])
    monkeypatch.setattr(opengl, "_opengl", opengl._opengl.__wrapped__)
    monkeypatch.setattr(sys, "platform", system)
    assert opengl.upload_ranges(MagicMock(), texture, words, np.array([5, 8000]), 2) == driver
    assert (bound, stored[stored > 0].tolist()) == (([7, 0], [5, 6, 8000, 8001]) if driver else ([], []))
