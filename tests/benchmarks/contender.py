"""One side of compare.py. It runs in either checkout, and does the work that each line of stdin asks for.

It opens things through the command line, which stays the same between releases as Python names do not.
"""

import io
import json
import sys
import time
from contextlib import redirect_stdout

from game.controls.actions import Context
from game.controls.bindings import RawInput
from game.engine.display import Display
from game.puzzle.moves import parse_moves
from modes import launch
from modes.backdrop import Backdrop
from modes.cli import commands

PLAYING = {Context.ROAM, Context.PUZZLE, Context.LAB}
LOADING_SECONDS = 240


class Contender:
    def __init__(self, size):
        self.app = launch.make_app(Display(size, window=False))
        self.cached = False
        launch.play = lambda first: self.app.go(first(self.app.shell))
        draw = Backdrop.draw

        def watched(backdrop, *arguments, **options):
            state = draw(backdrop, *arguments, **options)
            self.cached = backdrop.view.still
            return state

        Backdrop.draw = watched

    def command(self, arguments):
        """Run `anakata` with these arguments, and return what it prints."""
        with redirect_stdout(io.StringIO()) as printed:
            commands.app(arguments, standalone_mode=False)
        return printed.getvalue()

    def open(self, arguments, quality):
        app = self.app
        app.shell.settings.change("quality", quality)
        self.command(arguments)
        deadline = time.monotonic() + LOADING_SECONDS
        while not any(PLAYING.intersection(screen.contexts) for screen in app.screens):
            assert time.monotonic() < deadline, f"{arguments} did not open"
            app.tick(RawInput(), 1 / 60)
        for _ in range(3):  # past any greeting, and the compiling of shaders
            app.tick(RawInput(presses=("escape",) if len(app.screens) > 1 else (), motion=(1, 0)), 1 / 60)
        app.display.finish()

    def frame(self, progress):
        """Milliseconds of CPU time and of the clock, for a frame in which the picture changes."""
        screen = self.app.screens[-1]
        assert PLAYING.intersection(screen.contexts)
        if Context.PUZZLE in screen.contexts:
            screen.puzzle.scrub(*parse_moves("xw+"), progress)
            assert screen.puzzle.animator.moment.turn
        self.cached = False
        cpu, wall = time.process_time(), time.perf_counter()
        self.app.tick(RawInput(motion=(12, 0) if screen.grabs_pointer else (0, 0)), 1 / 60)
        self.app.display.finish()
        assert not self.cached, "the section was not cast again"
        return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)

    def tick(self, scene, seconds):
        """Milliseconds for a tick of the physics, as `anakata simulate` reports it."""
        return json.loads(self.command(["simulate", scene, "--seconds", str(seconds), "--json"]))["tick_ms"]


if __name__ == "__main__":
    contender = Contender(tuple(map(int, sys.argv[1:])))
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(contender, method)(*arguments)), flush=True)
    contender.app.close()
