"""This tree's frames against those of release 1.0, at 1280x720.

    python -m tests.benchmarks.against_release CHECKOUT [WORLD.npz ...] [--only WORD] [--frames N]

Each tree draws in a process of its own (see contender.py), and they take turns frame by frame, so that a
change in the machine's speed falls on both alike. The release is always at medium quality.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.driving import ROOT, virtual_screen

MAZES = ["maze plain"]
OPEN_PLACES = ["landscape", "maze glass", "maze mirrors", *(f"gallery {number}" for number in range(5))]
WINDOW = [
    *(f"window's own cost, {scale}" for scale in ("from scale 0.67", "from half size", "at full size")),
    "window, whole frame at full size",
]


@contextlib.contextmanager
def contender(tree, **environment):
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PYTHONPATH": str(tree), "ANAKATA_HOME": home, **environment}
        command = [sys.executable, "-P", Path(__file__).with_name("contender.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=environment, cwd=tree, **pipes) as process:

            def ask(*words):
                print(json.dumps(words), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask


def race(release, today, view, qualities, frames):
    """Prints the mean CPU time and the median wall time of a frame, for each quality."""
    runners = [(release, "medium"), *((today, quality) for quality in qualities)]
    for ask in (release, today):
        ask("open", view, frames)
    laps = [[ask("frame", number, quality) for ask, quality in runners] for number in (0, 1, *range(frames))]
    by_runner = list(zip(*laps[2:], strict=True))
    cpu = [statistics.mean(cpu for cpu, _ in times) for times in by_runner]
    wall = [statistics.median(wall for _, wall in times) for times in by_runner]
    for number, quality in enumerate(qualities, 1):
        print(
            f"| {Path(view).name} | {quality} "
            f"| {cpu[0]:.1f} | {cpu[number]:.1f} | {cpu[number] / cpu[0]:.2f} "
            f"| {wall[0]:.1f} | {wall[number]:.1f} | {wall[number] / wall[0]:.2f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("worlds", type=Path, nargs="*", help="each is seen from its start, at a slant")
    parser.add_argument("--only", action="append", help="only the views whose names hold this word")
    parser.add_argument("--frames", type=int, default=16)
    options = parser.parse_args()

    def chosen(views):
        return [view for view in views if any(word in view for word in options.only or [""])]

    print("| View | Quality | CPU ms, 1.0 | Now | Ratio | Wall ms, 1.0 | Now | Ratio |\n" + "|---" * 8 + "|")
    trees = (options.checkout.resolve(), ROOT)
    with contender(trees[0]) as release, contender(trees[1]) as today:
        for view in chosen([*MAZES, *(str(world.resolve()) for world in options.worlds), *OPEN_PLACES]):
            race(release, today, view, ("medium", "high"), options.frames)
    if chosen(WINDOW):
        with (
            virtual_screen() as first,
            virtual_screen() as second,
            contender(trees[0], DISPLAY=first) as release,
            contender(trees[1], DISPLAY=second) as today,
        ):
            for view in chosen(WINDOW):
                race(release, today, view, ("medium",), 4 * options.frames)


if __name__ == "__main__":
    main()
