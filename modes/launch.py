"""Starting the app, in a window or without one, and stopping it safely when something goes wrong."""

import contextlib
import sys
import time
import traceback
from collections.abc import Callable

from game.engine.display import Display
from game.errors import GameError
from game.storage.files import home, unused, write_atomically
from game.storage.settings import SettingsFile
from game.ui.toasts import Toasts
from modes.app import WINDOW_SIZE, App
from modes.screen import Next, Shell


class CrashError(GameError):
    status = 70


def make_app(display: Display | None = None) -> App:
    """The app on `display`, or in a new window, with no screen open yet."""
    toasts = Toasts()
    settings = SettingsFile(home() / "settings.toml", toasts.tell)
    for problem in toasts.waiting:
        print(problem, file=sys.stderr)
    return App(display or Display(WINDOW_SIZE, window=True, vsync=settings.values.vsync), settings, toasts)


def play(first: Callable[[Shell], Next]) -> None:
    app = make_app()
    try:
        app.go(first(app.shell))
        app.run()
    except GameError:
        raise
    except Exception as error:
        raise CrashError(f"Anakata stopped on an unexpected error: {error!r}\n{_write_log()}") from error
    finally:
        with contextlib.suppress(Exception):
            app.close()


def _write_log() -> str:
    path = unused(home() / "logs" / f"crash-{time.strftime('%Y%m%d-%H%M%S')}.log")
    try:
        write_atomically(path, traceback.format_exc().encode())
    except GameError:
        return traceback.format_exc()
    return f"The details are in {path}"
