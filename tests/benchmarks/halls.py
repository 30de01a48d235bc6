"""A maze of halls beside the plain one of the same seed: loading, and frames on autopilot.

Run it as `python -m tests.benchmarks.halls`. The times are CPU time, and the two mazes take turns.
"""

import os
import statistics
import tempfile
import time

ROUNDS, FRAMES = 3, 60


def main():
    from game.engine.display import Display
    from game.world.maze import MazeRecipe, MazeStyle
    from modes.roam.mazes.activity import MazeActivity
    from tests.driving import Player
    from tests.modes.roaming import enter

    size = (1280, 720)
    player = Player(Display(size, window=False), size, dt=0.2)
    player.shell.settings.change("quality", "medium")
    times = {style: ([], []) for style in (MazeStyle.PLAIN, MazeStyle.HALLS)}
    for seed in range(ROUNDS + 1):
        for style, (loads, frames) in times.items():
            activity = MazeActivity(player.shell, MazeRecipe(seed=seed, style=style))
            began = time.process_time()
            enter(player, activity)
            player.app.display.draw()
            loads.append(time.process_time() - began)
            player.press("p")
            for _ in range(FRAMES if seed else 3):  # the first round compiles the shaders
                player.dt = 0.2
                player.tick()
                player.dt, began = 1 / 60, time.process_time()
                player.tick()
                player.app.display.draw()
                frames.append(time.process_time() - began)
    for style, (loads, frames) in times.items():
        load, frame = (1000 * statistics.median(each) for each in (loads[1:], frames))
        print(f"{style}: loads in {load:.0f} ms; a frame is {frame:.1f} ms")
    player.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ANAKATA_HOME"] = home
        main()
