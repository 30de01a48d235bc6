"""Telling the player that the game has stopped, even where nobody reads stderr. It imports no engine."""

import sys
import time
import traceback

from game.engine.message_box import show_message_box
from game.errors import GameError, NoGraphicsError
from game.storage.files import home, unused_path, write_atomically


class CrashError(GameError):
    status = 70


def crash_error(error: Exception) -> CrashError:
    """The error to raise for an unexpected one, whose traceback this writes to a log."""
    return CrashError(f"Anakata stopped on an unexpected error: {error!r}\n{_write_log(error)}")


def double_clicked() -> bool:
    """Whether this is the download, started with no terminal or no command. A script always has both."""
    return hasattr(sys, "frozen") and (sys.__stderr__ is None or len(sys.argv) == 1)


def report_failure(error: GameError) -> None:
    """Print the error. One of graphics is also logged, and a double-clicked download shows it in a box."""
    print(error, file=sys.stderr)
    details = f"\n{_write_log(error)}" if isinstance(error, NoGraphicsError) else ""
    if double_clicked():
        show_message_box(f"{error}{details}")


def _write_log(error: Exception) -> str:
    """Write the traceback to a new log, and say where. If it cannot be written, return the traceback."""
    text = "".join(traceback.format_exception(error))
    path = unused_path(home() / "logs" / f"crash-{time.strftime('%Y%m%d-%H%M%S')}.log")
    try:
        write_atomically(path, text.encode(errors="backslashreplace"))
    except GameError:
        return text
    return f"The details are in {path}"
