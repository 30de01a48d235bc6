"""A turn's frame at 1280x720, here and in another checkout: `python tests/benchmarks/turn_frame.py CHECKOUT`.

The two trees take turns, each in a process of its own, on the Python that runs this file.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LEVELS = {"so-near": "xw+", "the-free-game": "xw+", "cloister": "z+ z+ z+ zw+"}  # each ends with its turn
ROUNDS, FRAMES = 3, 30


def measure():
    """Print the median milliseconds of a frame for each level: on the clock, and of all threads' work."""
    from game.engine.display import Display
    from game.puzzle.moves import parse_moves
    from modes.puzzle import level_from_file
    from tests.driving import Player

    display = Display((1280, 720), window=False)
    player, results = Player(display, (1280, 720)), {}
    for name, line in LEVELS.items():
        player.go(level_from_file(player.shell, next(ROOT.glob(f"assets/levels/*/*-{name}.toml"))))
        run, (*walk, turn) = player.screen.puzzle, parse_moves(line)
        for step in walk:
            run.make(step)
        player.until(lambda run=run: not (run.thinking or run.animator.busy))
        times = []
        for frame in range(FRAMES):
            run.scrub(turn, (frame + 0.5) / FRAMES)
            assert run.animator.moment.turn
            clock, work = time.perf_counter(), time.process_time()
            player.tick()
            display.finish()
            times.append((time.perf_counter() - clock, time.process_time() - work))
        results[name] = [1000 * statistics.median(column) for column in zip(*times, strict=True)]
    print(json.dumps(results))


def measured_in(tree):
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"PYTHONPATH": str(tree), "ANAKATA_HOME": home}
        return json.loads(
            subprocess.check_output([sys.executable, Path(__file__).resolve()], env=settings, cwd=tree)
        )


def compare(other):
    rounds = [[measured_in(tree) for tree in (other, ROOT)] for _ in range(ROUNDS)]
    print(f"{'milliseconds':16}{'clock there':>12}{'here':>7}{'work there':>12}{'here':>7}")
    for name in LEVELS:
        (clock_there, work_there), (clock_here, work_here) = (
            [statistics.median(one[tree][name][kind] for one in rounds) for kind in (0, 1)] for tree in (0, 1)
        )
        print(f"{name:16}{clock_there:12.1f}{clock_here:7.1f}{work_there:12.1f}{work_here:7.1f}")


if __name__ == "__main__":
    compare(Path(sys.argv[1]).resolve()) if sys.argv[1:] else measure()
