"""A seeded random player. To watch its memory over a long run: python -m tests.monkey 100000

Names from `tests.places` after the number keep it to those places.
"""

import gc
import os
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from game.controls.actions import Action
from game.engine.display import Display
from game.roam.run import Run
from game.storage.replays import replay_of, save_replay
from game.world.collider import overlaps
from modes.dialogs import Loading
from modes.screen import Go
from tests.driving import Player, draw_seldom, private_clipboard
from tests.places import PLACES, QUICK_PLACES

BUTTONS = sorted(
    {button for action in Action for button in action.defaults} - {"f12", "escape", "pad_start", "f1"}
)
SIZES = [(96, 54), (72, 54), (126, 54), (36, 60), (1, 1)]
VISIT_FRAMES = 250  # on average
SHORT_VISIT_FRAMES = 40  # to a place that was asked for, since it soon strays from there
LONGEST_DIALOG = 25  # frames, or it would spend most of them in the list of keys


def rampage(player, frames, seed, places=QUICK_PLACES, visit_frames=VISIT_FRAMES):
    """Returns how many frames were spent on each kind of screen, and on each page of the lab."""
    rng, held, seen, covered_for = random.Random(seed), {}, Counter(), 0
    for _ in range(frames):
        if not player.app.screens or rng.random() < 1 / visit_frames:
            leave_a_replay(player)
            player.go(Go.HOME)
            rng.choice(places)(player, rng)
        player.until(lambda: not player.app.screens or not isinstance(player.screen, Loading), seconds=600)
        covered_for = (covered_for + 1) * (len(player.app.screens) > 1)
        if covered_for > LONGEST_DIALOG:
            player.go(Go.RESUME)
        if player.app.screens:
            held = play_a_frame(player, rng, held)
        for screen in player.app.screens[-1:]:
            seen[type(getattr(screen, "page", screen)).__name__] += 1
            if (run := getattr(screen, "run", None)) and not run.player.mover.noclip:
                assert not overlaps(run.scene, run.player.mover.collider, run.player.mover.eye)
    return seen


def leave_a_replay(player):
    run = getattr(player.screen, "run", None) if player.app.screens else None
    if isinstance(run, Run) and (run.scene.room or run.timeline) and run.seconds > 1:
        save_replay(replay_of(run))


def play_a_frame(player, rng, held):
    roll, presses = rng.random(), ()
    if roll < 0.004:
        player.app.display.resize(rng.choice(SIZES))
    elif roll < 0.012:
        presses = (rng.choice(["escape", "escape", "f1"]),)
    elif roll < 0.1 and player.ui.widgets:
        rect = rng.choice(list(player.ui.widgets.values()))
        player.pointer, presses = tuple(value * player.ui.canvas.scale for value in rect.centre), ("mouse1",)
    elif roll < 0.4:
        presses = (rng.choice(BUTTONS),)
    held = {button: 1.0 for button in (*held, *presses) if rng.random() < 0.95}
    player.dt = rng.choices([1 / 240, 1 / 60, 1 / 30, 0.25], [8, 12, 4, 1])[0]
    motion = (rng.gauss(0, 20), rng.gauss(0, 20))
    player.tick(presses=presses, held=held, motion=motion, text=rng.choice(["", "", "", "7", "<", "界"]))
    return held


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main(frames, names):
    places = [place for place in PLACES if place.__name__ in names or not names]
    monkey, seen = Player(Display(SIZES[0], window=False), SIZES[0]), Counter()
    draw_seldom(monkey.app.display)
    print("| Frames | CPU seconds | Resident, at the main menu | Python objects |\n|---|---|---|---|")
    for part in range(1, 11):
        seen += rampage(monkey, frames // 10, part, places, SHORT_VISIT_FRAMES if names else VISIT_FRAMES)
        monkey.go(Go.HOME)
        cells = frames // 10 * part, round(time.process_time()), f"{resident_megabytes():.0f} MB"
        print("| {} | {} | {} | {} |".format(*cells, len(gc.get_objects())), flush=True)
    print("\n" + ", ".join(f"{name} {count}" for name, count in seen.most_common()))
    monkey.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"], private_clipboard():
        main(int(sys.argv[1]), sys.argv[2:])
