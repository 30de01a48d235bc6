"""Starting the app, in a window or without one, and stopping it safely when something goes wrong."""

import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from game.controls.bindings import RawInput
from game.engine.display import Display
from game.engine.window import DEFAULT_SIZE, DesktopWindow
from game.errors import GameError
from game.physics.warmup import shared_warmup
from game.storage.chambers import migrate_results
from game.storage.files import home
from game.storage.progress import Progress
from game.storage.settings import SettingsFile
from game.storage.window_size import window_size
from game.ui.emblem import emblem
from game.ui.messages import MessageQueue, Slot
from modes.app import App
from modes.failures import crash_error
from modes.screen import Next, Shell


def make_app(display: Display | None = None, folder: Path | None = None) -> App:
    """The app on `display`, or in a new window, with no screen open yet."""
    messages = MessageQueue()
    settings = SettingsFile((folder or home()) / "settings.toml", messages.tell)
    progress = Progress((folder or home()) / "progress.sqlite", messages.tell)
    migrate_results(progress)
    for problem in messages.waiting(Slot.NEWS):
        print(problem.text, file=sys.stderr)
    if display is not None:
        return App(display, None, settings, progress, messages)
    remembered = window_size(progress)
    display = Display(remembered or DEFAULT_SIZE, window=True, vsync=settings.values.vsync)
    window = DesktopWindow(display, remembered)
    window.set_title_and_icon("Anakata", emblem())
    return App(display, window, settings, progress, messages)


def preload() -> None:
    """Imports what is too slow to load before the first picture, and would hold up a frame in play."""
    for name in ("sparse.csgraph", "ndimage", "spatial"):
        import_module(f"scipy.{name}")


def play(first: Callable[[Shell], Next]) -> None:
    """Open the window on the first screen, and run the game until it ends."""
    try:
        _play(make_app(), first)
    except GameError:
        raise
    except Exception as error:
        raise crash_error(error) from error


def _play(app: App, first: Callable[[Shell], Next]) -> None:
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # a logout or a closed terminal; each system has two
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: app.stop())
    try:
        app.go(first(app.shell))
        app.tick(RawInput(), 0.0)
        app.shell.jobs.submit(preload)
        if not os.environ.get("ANAKATA_NO_WARMUP"):
            app.shell.jobs.submit(shared_warmup)
        app.run()
    finally:
        app.close()
