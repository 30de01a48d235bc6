"""The command line: parse, call, print. Commands import the engine only when they need it."""

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout

from modes.cli.terminal import EscapingStream

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main() -> None:
    _prepare_streams()
    try:
        from modes.cli.commands import run  # here, as Ctrl+C may come while the libraries load

        with redirect_stdout(EscapingStream(sys.stdout)), redirect_stderr(EscapingStream(sys.stderr)):
            status = run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except (BrokenPipeError, SystemExit) as stop:  # typer turns the one into the other
        if not isinstance(stop, BrokenPipeError) and not isinstance(stop.__context__, BrokenPipeError):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would flush again as it ends
        status = PIPE_CLOSED
    except Exception as error:  # such as a library that fails to load
        from modes.failures import crash_error, double_clicked, report_failure

        if not double_clicked():
            raise
        report_failure(crash := crash_error(error))
        status = crash.status
    sys.exit(status)


def _prepare_streams() -> None:
    """Make printing safe. A double-clicked program may have no streams, and Windows's pipes are narrow."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
