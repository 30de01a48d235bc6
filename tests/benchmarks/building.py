"""How long large edits hold up the game: python -m tests.benchmarks.building

The target is a second for a fill of 100,000 cells, from the click to the next picture.
"""

import os
import tempfile
import time
from functools import partial

from game.engine.display import Display
from game.world.landscape import make_lakeland
from game.world.stamps import CellBox
from modes.roam.activity import Activity
from tests.driving import Player
from tests.modes.roaming import enter

SIZE = (1280, 720)
BOX = CellBox((12, 8, 24, 4), (40, 5, 20, 25))

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        player = Player(Display(SIZE, window=False), SIZE)
        screen = enter(player, Activity("Lakeland", partial(make_lakeland, 1), building=True))
        screen.run.builder.selection = BOX
        player.press("control+b", "9")
        for button in ("Fill", "Undo", "Hollow", "Mirror w", "Extrude toward +w", "Empty"):
            player.until(lambda: screen.relighter.settled)
            player.point(*(value * player.ui.canvas.scale for value in player.ui.widgets[button].centre))
            began, worked, version = time.perf_counter(), time.thread_time(), screen.run.builder.version
            player.press("mouse1")
            player.screenshot()
            shown, worked = time.perf_counter() - began, time.thread_time() - worked
            assert screen.run.builder.version != version
            player.until(lambda: screen.relighter.settled)
            lit = time.perf_counter() - began
            print(
                f"{button:18} shown in {shown:.2f} s ({worked:.2f} s of the main thread), lit in {lit:.2f} s"
            )
        player.app.close()
