"""A turn's frame at 1280x720, here and in another checkout: `python tests/benchmarks/turn_frame.py CHECKOUT`.

Each tree runs in a process of its own, on the Python that runs this file, and they draw frames alternately.
"Work" is the processor time of all threads, which on a software driver includes the drawing.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
LEVELS = {"one-more-dimension": "xw+", "so-near": "xw+", "the-free-game": "xw+", "cloister": "z+ z+ z+ zw+"}
ROUNDS, FRAMES = 3, 30


def serve():
    """For each line of a level's name and a progress, draw that frame and answer with its times."""
    from game.engine.display import Display
    from game.puzzle.moves import parse_moves
    from modes.puzzle import level_from_file
    from tests.driving import Player

    display = Display((1280, 720), window=False)
    player, opened = Player(display, (1280, 720)), None
    for name, progress in map(str.split, sys.stdin):
        *walk, turn = parse_moves(LEVELS[name])
        if name != opened:
            player.go(level_from_file(player.shell, next(ROOT.glob(f"assets/levels/*/*-{name}.toml"))))
            run, opened = player.screen.puzzle, name
            for step in walk:
                run.make(step)
            player.until(lambda run=run: not (run.searching or run.animator.busy))
            display.finish()
        run.scrub(turn, float(progress))
        assert run.animator.moment.turn
        clock, work = time.perf_counter(), time.process_time()
        player.tick()
        display.finish()
        print(time.perf_counter() - clock, time.process_time() - work, flush=True)


def start(tree, home):
    settings = os.environ | {"PYTHONPATH": str(tree), "ANAKATA_HOME": home}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, Path(__file__).resolve()], env=settings, cwd=tree, **pipes)


def frame(server, name, progress):
    print(name, progress, file=server.stdin, flush=True)
    return [1000 * float(seconds) for seconds in server.stdout.readline().split()]


def compare(other):
    print(f"{'median milliseconds':20}{'clock there':>12}{'here':>7}{'work there':>12}{'here':>7}")
    moments = np.tile((np.arange(FRAMES) + 0.5) / FRAMES, ROUNDS)
    with (
        tempfile.TemporaryDirectory() as homes,
        start(other, f"{homes}/a") as a,
        start(ROOT, f"{homes}/b") as b,
    ):
        for name in LEVELS:
            there, here = np.median([[frame(one, name, moment) for one in (a, b)] for moment in moments], 0)
            print(f"{name:20}{there[0]:12.1f}{here[0]:7.1f}{there[1]:12.1f}{here[1]:7.1f}")


if __name__ == "__main__":
    compare(Path(sys.argv[1]).resolve()) if sys.argv[1:] else serve()
