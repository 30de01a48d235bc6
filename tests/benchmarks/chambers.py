"""A frame of each chamber's solution beside one of the landscape: python -m tests.benchmarks.chambers [N ...]

The numbers choose chambers. Times are CPU time over all threads, at 1280x720 with the HUD.
"""

import os
import statistics
import sys
import tempfile
import time
from functools import partial

from game.controls.bindings import RawInput
from game.engine.display import Display
from game.roam.performer import Performer
from game.storage.chambers import game_chambers
from game.world.landscape import make_landscape
from modes.roam.activity import Activity
from modes.roam.pages.chambers import open_chamber
from modes.roam.screen import Roam, load_activity
from tests.driving import Player

SIZE, FRAMES = (1280, 720), 12


def enter(player, screen):
    player.go(screen)
    player.until(lambda: any(isinstance(each, Roam) for each in player.app.screens), 300)
    player.tick(2)
    while not isinstance(player.screen, Roam):
        player.press("escape")
    return player.screen.run


def median_frame(player, held):
    times = []
    for _ in range(FRAMES):
        for _ in range(8):  # move on, so that the frames are of different views
            player.app.update(RawInput(held=held), player.dt)
        began = time.process_time()
        player.tick(held=held)
        player.app.display.finish()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def main(numbers):
    player, pack = Player(Display(SIZE, window=False), SIZE), game_chambers()
    enter(player, load_activity(player.shell, Activity("Landscape", partial(make_landscape, 3))))
    landscape = median_frame(player, {"w": 1.0, "arrow_left": 0.3})
    print(f"| Place | CPU ms | Ratio |\n|---|---|---|\n| The landscape | {landscape:.0f} | 1 |")
    for number in numbers or range(1, len(pack.files) + 1):
        run = enter(player, open_chamber(player.shell, file := pack.files[number - 1], pack))
        run.script = Performer(run).play(run.scene.walkthrough.solution)
        frame = median_frame(player, {})
        print(f"| {file.name} | {frame:.0f} | {frame / landscape:.2f} |", flush=True)
    player.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        main([int(word) for word in sys.argv[1:]])
