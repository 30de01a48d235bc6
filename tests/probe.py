"""Runs the `anakata` command, and writes what is on its screen to a file after each frame.

To spare the processor, it draws only some frames and keeps to a monitor's pace, which Xvfb does not set.
"""

import itertools
import json
import sys
import time
from pathlib import Path

import modes.app
from modes.app import App
from modes.cli import main
from tests.driving import draw_seldom, record_words

FRAME_SECONDS = 1 / 60

report = Path(sys.argv.pop(1))
run = App.run


def watched(app):
    words, frames, tick = record_words(app.ui.canvas), itertools.count(), app.tick
    seconds = 0.0

    def tick_and_report(raw, dt):
        nonlocal seconds
        seconds += dt
        bottom, screen = app.screens[0], app.screens[-1]
        tick(raw, dt)
        scale = app.ui.canvas.scale
        state = {
            "frame": next(frames),
            "seconds": seconds,
            # The game ignores a second click for a moment, and the mouse while its window moves.
            "deaf": app._double_clicks._seconds > 0 or time.monotonic() < app.devices._settled_at,
            "window": app.display.surface.get_window_handle().get_int_handle(),
            "screen": type(screen).__name__,
            "words": " ".join(words),
            "widgets": {name: [v * scale for v in rect.centre] for name, rect in app.ui.widgets.items()},
            "focus": app.ui.focus,
            "size": app.display.size,
            "resting": app.idle,
        }
        # Under a dialog too: what a dialog's last frame says is often what a test waits for.
        if flight := getattr(bottom, "run", None):
            state["pose"] = [*flight.pose.eye, *flight.pose.frame.flat]
            state["edited"] = bool(bottom.run.builder.version)
        report.with_suffix(".new").write_text(json.dumps(state))
        report.with_suffix(".new").replace(report)

    app.tick = tick_and_report
    draw_seldom(app.display)
    run(app)


App.run = watched
modes.app.MIN_VSYNC_FRAME_SECONDS = FRAME_SECONDS
main()
