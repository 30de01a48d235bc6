"""Times the solver, the generator and the turn animation: `python -m tests.benchmarks.puzzles [--window]`."""

import os
import statistics
import sys
import tempfile
import time

import numpy as np

from game.controls.bindings import RawInput
from game.puzzle.generator import PARS, LevelRecipe, LevelStyle, generate
from game.puzzle.level import Level
from game.puzzle.solver import solve
from game.puzzle.stage import Stage, StageBlock
from game.storage.bookmarks import Bookmark
from game.storage.packs import campaign

SIZE = (1280, 720)
SEEDS = 25


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def report(name, times):
    print(f"{name:<52} median {statistics.median(times):7.1f} ms   worst {max(times):7.1f} ms", flush=True)


def full_stage(density):
    """Gyros at random, with the goal walled in, so that the solver has to look everywhere."""
    blocks = (StageBlock.GYRO * (np.random.default_rng(0).random((9,) * 4) < density)).astype(np.uint8)
    blocks[:3, :3, :3, :3] = blocks[4, 7, 4, 4] = StageBlock.GYRO
    blocks[1, 1, 1, 1] = blocks[4, 8, 4, 4] = StageBlock.AIR
    return Stage(blocks, (4, 8, 4, 4), (1, 1, 1, 1))


def time_rules():
    levels = [level for chapter in campaign() for level in chapter.levels]
    report("Solving a campaign level", [milliseconds(solve, level.stage) for level in levels])
    report("Searching all of a size-9 stage", [milliseconds(solve, full_stage(d)) for d in (0.2, 0.35, 0.5)])
    for style in LevelStyle:
        recipes = [LevelRecipe(par, seed, style) for par in PARS for seed in range(SEEDS)]
        report(f"Generating a level: {style}", [milliseconds(generate, recipe) for recipe in recipes])


def time_frames(window):
    from game.engine.display import Display
    from modes.launch import make_app
    from modes.puzzle.entry import LevelEntry, entry_at
    from modes.puzzle.play import Playing

    app = make_app(Display(SIZE, window=window, vsync=False))
    print(f"{app.display.renderer}, {SIZE[0]}x{SIZE[1]}, {'in a window' if window else 'offscreen'}")

    def frame():
        app.tick(RawInput(), 1 / 15)
        app.display.finish()

    def turn_frame(entry):
        """The median frame of the turns in the level's best solution."""
        app.go(screen := Playing(app.shell, entry))
        times = []
        for move in solve(entry.level.stage)[:-1]:
            screen.puzzle.make(move)
            while screen.puzzle.animator.moment.turn:
                times.append(milliseconds(frame))
            screen.puzzle.animator.advance(60)
        return statistics.median(times) if times else None

    places = [Bookmark(key=level.key) for chapter in campaign() for level in chapter.levels]
    report("A frame of a turn, by campaign level", [*filter(None, map(turn_frame, map(entry_at, places)))])
    app.go(screen := Playing(app.shell, LevelEntry(Level(full_stage(0.35)), "")))
    times = []
    while screen.puzzle.searching:
        times.append(milliseconds(frame))
    report(f"A frame while searching size 9 ({sum(times) / 1000:.1f} s in all)", times)
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANAKATA_HOME"] = folder
        time_rules()
        time_frames("--window" in sys.argv)
