"""A seeded random player. To watch its memory over a long run: python -m tests.monkey 100000"""

import gc
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from game.controls.actions import Action
from game.engine.display import Display
from game.world.body import overlaps
from modes.dialogs import Loading
from modes.screen import Go
from tests.driving import Player

BUTTONS = sorted(
    {button for action in Action for button in action.defaults} - {"f12", "escape", "pad_start", "f1"}
)
SIZES = [(160, 90), (120, 90), (210, 90), (60, 100), (1, 1)]
PLACES = [Go.HOME, Go.ROAM, Go.ROAM, Go.PUZZLES, Go.EDITOR, Go.LAB, Go.SANDBOX, Go.TOYS]


def rampage(player, frames, seed):
    """Returns how many frames were spent on each kind of screen."""
    chance, held, seen = random.Random(seed), {}, Counter()
    for _ in range(frames):
        if not player.app.screens or chance.random() < 1 / 250:
            player.go(chance.choice(PLACES))
        player.until(lambda: not isinstance(player.screen, Loading), seconds=600)
        roll, presses = chance.random(), ()
        if roll < 0.004:
            player.app.display.resize(chance.choice(SIZES))
        elif roll < 0.012:
            presses = (chance.choice(["escape", "escape", "f1"]),)
        elif roll < 0.1 and player.ui.widgets:
            rect = chance.choice(list(player.ui.widgets.values()))
            player.pointer, presses = (
                tuple(value * player.ui.canvas.scale for value in rect.centre),
                ("mouse1",),
            )
        elif roll < 0.4:
            presses = (chance.choice(BUTTONS),)
        held = {button: 1.0 for button in (*held, *presses) if chance.random() < 0.95}
        player.dt = chance.choice([1 / 240, 1 / 60, 1 / 30, 1 / 30, 0.25])
        motion = (chance.gauss(0, 20), chance.gauss(0, 20))
        player.tick(
            presses=presses, held=held, motion=motion, text=chance.choice(["", "", "", "7", "<", "界"])
        )
        for screen in player.app.screens[-1:]:
            seen[type(screen).__name__] += 1
            if (run := getattr(screen, "run", None)) and not run.player.mover.noclip:
                assert not overlaps(run.world, run.player.mover.body, run.player.mover.eye)
    return seen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        monkey = Player(Display(SIZES[0], window=False), SIZES[0])
        for part in range(10):
            screens = rampage(monkey, int(sys.argv[1]) // 10, seed=part)
            monkey.go(Go.HOME)
            gc.collect()
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
            print(
                f"{resident / 2**20:.0f} MB, {len(gc.get_objects())} objects",
                dict(screens.most_common(5)),
                flush=True,
            )
