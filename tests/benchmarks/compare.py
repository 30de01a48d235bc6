"""This checkout's frames and ticks beside those of another, of release 1.1 or later.

    python -m tests.benchmarks.compare CHECKOUT [--only WORD]

Each runs in a process of its own, and they take turns frame by frame, so that a change in the machine's
speed falls on both alike. Both play the other checkout's files, which a later release can always open.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import numpy as np

from game.formats.world_file import encode_world
from tests.benchmarks.timing import frame_size
from tests.driving import ROOT
from tests.landscape import make_landscape

FRAMES = 30
TICK_ROUNDS = 5
MAZE = "roam --size 3x3x3x3 --seed 1"
# Each command line, in which a word with a * names one of the checkout's assets, and its quality.
VIEWS = {
    "Plain maze": (MAZE, "medium"),
    "Plain maze, high quality": (MAZE, "high"),
    "Glass maze": (f"{MAZE} --style glass", "medium"),
    "Mirror maze": (f"{MAZE} --style mirrors", "medium"),
    "Halls": (f"{MAZE} --style halls", "medium"),
    "Chamber: the wall": ("roam levels/chambers/*-the-wall.toml", "medium"),
    "Chamber: the diagonal": ("roam levels/chambers/*-the-diagonal.toml", "medium"),
    "Chamber: the slab": ("roam levels/chambers/*-the-slab.toml", "medium"),
    "Chamber: the green": ("roam levels/chambers/*-the-green.toml", "medium"),
    "Toys: the tower": ("roam scenes/*-tower.toml", "medium"),
    "Toys: the tower, high quality": ("roam scenes/*-tower.toml", "high"),
    "Toys: the ball pit": ("roam scenes/*-ball-pit.toml", "medium"),
    "Puzzle: a turn": ("puzzle levels/*/*-the-free-game.toml", "medium"),
    "Lab: the 120-cell": ("lab 120-cell", "medium"),
}
PILES = {
    "Tick: 12 boxes": (12, ["box"]),
    "Tick: 50 boxes": (50, ["box"]),
    "Tick: 50 mixed": (50, ["ball", "box", "5-cell", "24-cell"]),
}
LAND_PLACES = 16
WALK_FRAMES = 450
PILE_SECONDS = 2  # in which they land and tumble, and none has time to sleep


@contextmanager
def contender(tree, size):
    """Start contender.py in a checkout, and yield a function that calls its methods."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PYTHONPATH": str(tree), "ANAKATA_HOME": home}
        command = [sys.executable, "-P", Path(__file__).with_name("contender.py"), *map(str, size)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=environment, cwd=tree, **pipes) as process:

            def call(*words):
                print(json.dumps(words), file=process.stdin, flush=True)
                if not (answer := process.stdout.readline()):
                    sys.exit(f"{tree} stopped at {words}.")
                return json.loads(answer)

            yield call


def pile_scene(count, shapes):
    """A scene file in which bodies drop, eight to a layer, onto a floor."""
    text = "format = 1\nsize = [12, 20, 12, 12]\n"
    text += '[[fill]]\nfrom = [0, 0, 0, 0]\nto = [11, 0, 11, 11]\nblock = "stone"\n'
    rng = np.random.default_rng(0)
    for number in range(count):
        x, z, w = (
            5 + 1.6 * np.array([number % 2, number // 2 % 2, number // 4 % 2]) + rng.uniform(-0.1, 0.1, 3)
        )
        turn = "xy={:.0f},zw={:.0f},xw={:.0f}".format(*rng.uniform(0, 90, 3))
        at = [float(x), 2 + 1.6 * (number // 8), float(z), float(w)]
        text += (
            f'[[body]]\nshape = "{shapes[number % len(shapes)]}"\nsize = 0.7\nat = {at}\nturn = "{turn}"\n'
        )
    return text


def cells(there, here):
    return f" {there:.2f} | {here:.2f} | {here / there:.2f} |"


def land_rows(there, here, landscape, smoke):
    """The land here, against the landscape there. Its worst frame is given against its own median."""
    landscape.write_bytes(encode_world(make_landscape(1)))
    there("open_landscape", str(landscape))
    here("open_land", 1)
    places = np.random.default_rng(0).integers(-3000, 3000, (1 if smoke else LAND_PLACES, 3))
    places[0] = 0
    laps = {False: [], True: []}
    for place, slanted in product(places.tolist(), laps):
        here("stand", place, slanted)
        laps[slanted] += [[there("view_frame"), here("view_frame")] for _ in range(6)]
    for name, rows in (("aligned", laps[False]), ("slanted", laps[True])):
        cpu, wall = np.median(rows, axis=0).T
        yield f"| Land on foot, {name}, against the landscape |{cells(*cpu)}{cells(*wall)}"
    usual = np.median([*laps[False], *laps[True]], axis=0)[1]
    here("walk")
    worst = np.max([here("view_frame") for _ in range(2 if smoke else WALK_FRAMES)], axis=0)
    cpu, wall = zip(usual, worst, strict=True)
    yield f"| Land: the median, and a walk's worst frame |{cells(*cpu)}{cells(*wall)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument(
        "--only", action="append", metavar="WORD", help="only the rows with this in their names"
    )
    parser.add_argument("--smoke", action="store_true", help="do the least work; the figures mean nothing")
    options = parser.parse_args()
    other = options.checkout.resolve()
    if not (other / "modes" / "launch.py").exists():
        parser.error(f"{other} is not a checkout of Anakata")
    frames, rounds = (2, 1) if options.smoke else (FRAMES, TICK_ROUNDS)

    def chosen(rows):
        words = [word.lower() for word in options.only or [""]]
        return [(name, row) for name, row in rows.items() if any(word in name.lower() for word in words)]

    size = frame_size(options.smoke)
    with (
        contender(other, size) as there,
        contender(ROOT, size) as here,
        tempfile.TemporaryDirectory() as folder,
    ):
        both = (there, here)
        print("| Median ms | CPU there | Here | Ratio | Clock there | Here | Ratio |\n" + "|---" * 7 + "|")
        for _ in chosen({"Land": None}):  # first, while no screen is open to draw over it
            print(*land_rows(there, here, Path(folder, "landscape.npz"), options.smoke), sep="\n", flush=True)
            for call in both:
                call("close_view")
        for name, (line, quality) in chosen(VIEWS):
            arguments = [
                str(next(other.glob(f"assets/{word}"))) if "*" in word else word for word in line.split()
            ]
            for call in both:
                call("open", arguments, quality)
            laps = [[call("frame", (number + 0.5) / frames) for call in both] for number in range(frames)]
            cpu, wall = np.median(laps, axis=0).T
            print(f"| {name} |{cells(*cpu)}{cells(*wall)}", flush=True)
        for name, pile in chosen(PILES):
            scene = Path(folder, "pile.toml")
            scene.write_text(pile_scene(*pile))
            laps = [[call("tick", str(scene), PILE_SECONDS) for call in both] for _ in range(rounds)]
            print(f"| {name} | | | |{cells(*np.median(laps, axis=0))}", flush=True)


if __name__ == "__main__":
    main()
