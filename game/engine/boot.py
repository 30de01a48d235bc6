"""Starting Ursina 7 or 8 quietly, on an OpenGL 3.2 core context, with or without a window."""

import io
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from panda3d.core import AudioManager, InputDevice, InputDeviceManager, load_prc_file_data

from game.errors import NoGraphicsError

CONFIG = """
gl-version 3 2
auto-flip false
gl-force-flush true
model-cache-dir
textures-power-2 none
print-pipe-types false
framebuffer-alpha false
default-directnotify-level error
notify-level fatal
notify-level-glgsg error
"""
WITHOUT_WINDOW = "Every command but roam, lab, puzzle and edit works without one."
NO_DISPLAY = f"No display was found, so no window can open.\n{WITHOUT_WINDOW}"
NO_WINDOW = f"No window could open: the display does not answer, or lacks OpenGL 3.2.\n{WITHOUT_WINDOW}"
NO_OPENGL = (
    "No usable OpenGL 3.2 was found. Update the graphics driver; "
    "on Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri"
)


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def attached_devices() -> tuple[list[str], bool]:
    """The gamepads, and whether a sound device opens. Ask before `boot`, which may switch sound off."""
    with _silenced_output():
        manager: Any = InputDeviceManager.get_global_ptr()
        pads = manager.get_devices(InputDevice.DeviceClass.gamepad)
        sound = bool(AudioManager.create_AudioManager().is_valid())
    return [f"{pad.name} ({pad.vendor_id:04x}:{pad.product_id:04x})" for pad in pads], sound


def boot(size: tuple[int, int] | None, vsync: bool) -> Any:
    """Return the Ursina application, with a window of `size`, or with none."""
    if size and not has_display():
        raise NoGraphicsError(NO_DISPLAY)
    load_prc_file_data("", CONFIG + f"sync-video {vsync}")
    if size is None:
        load_prc_file_data("", "audio-library-name null")
        if sys.platform == "linux":
            load_prc_file_data("", "load-display p3headlessgl")
    with _silenced_output(), _in_an_empty_folder():
        with _without_subprocesses():
            import ursina

        # Its own panel of counters and buttons is never shown, and takes time to build.
        ursina.window.make_editor_gui = lambda: None
        # It would answer a resize by laying that panel out.
        ursina.window.update_aspect_ratio = lambda: None
        try:
            base = ursina.Ursina(
                title="Anakata",
                icon="",
                size=size or (64, 64),
                window_type="onscreen" if size else "offscreen",
                vsync=vsync,
                borderless=False,
                fullscreen=False,
                development_mode=False,
                editor_ui_enabled=False,
            )
        except Exception as error:  # Panda3D raises a bare Exception when it cannot open a window
            if type(error) is not Exception:
                raise NoGraphicsError(f"The engine could not start: {error!r}") from error
            raise NoGraphicsError(NO_WINDOW if size else NO_OPENGL) from error
    gsg = base.win.get_gsg()
    if (gsg.driver_version_major, gsg.driver_version_minor) < (3, 2) or not gsg.supports_glsl:
        raise NoGraphicsError(NO_OPENGL)
    # Ursina's scene and UI use shaders that a core profile rejects. The game draws in its own viewports.
    for region in base.win.display_regions:
        region.active = False
    base.win.get_overlay_display_region().active = False
    for task in ("igLoop", "update"):
        base.taskMgr.remove(task)
    load_prc_file_data("", "textures-auto-power-2 false")
    return base


@contextmanager
def _in_an_empty_folder() -> Iterator[None]:
    """Ursina searches the whole folder of `argv[0]` for assets, and executes any settings.py in it."""
    command = sys.argv[0]
    with tempfile.TemporaryDirectory() as empty:
        sys.argv[0] = str(Path(empty, "anakata"))
        try:
            yield
        finally:
            sys.argv[0] = command


@contextmanager
def _without_subprocesses() -> Iterator[None]:
    """On Linux, importing Ursina runs `which blender`, and fails on a system that has no `which`."""
    run = subprocess.run
    if sys.platform == "linux":  # on Windows it asks for the system's name, which needs a program to run
        subprocess.run = lambda command, **_: subprocess.CompletedProcess(command, 1)  # type: ignore[assignment]
    try:
        yield
    finally:
        subprocess.run = run


@contextmanager
def _silenced_output() -> Iterator[None]:
    """Ursina prints as it starts, and with no sound device OpenAL and ALSA write straight to stderr."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(io.StringIO()))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        with suppress(OSError):  # a program that was double-clicked may have no stderr
            stderr = os.dup(2)
            stack.callback(os.close, stderr)
            stack.callback(os.dup2, stderr, 2)
            os.dup2(stack.enter_context(Path(os.devnull).open("wb")).fileno(), 2)
        yield
