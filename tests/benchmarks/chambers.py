"""Whole frames, with the HUD, of the landscape, two mazes and each chamber's solution. In CPU time."""

import statistics
from functools import partial

from game.controls.bindings import RawInput
from game.roam.performer import Performer
from game.storage.chambers import game_chambers
from game.world.maze import MazeRecipe, MazeStyle
from modes.roam.activity import Activity
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.chambers import open_chamber
from modes.roam.screen import Roam, load_activity
from tests.benchmarks.timing import cpu_ms, frame_size, offscreen
from tests.driving import Player
from tests.landscape import make_landscape

FRAMES = 10
UPDATES_BETWEEN_FRAMES = 8  # so that the frames are of different views
WALKING = {"w": 1.0, "arrow_left": 0.3}


def enter(player, screen):
    player.go(screen)
    player.until(lambda: any(isinstance(each, Roam) for each in player.app.screens), 300)
    player.tick(2)
    while not isinstance(player.screen, Roam):
        player.press("escape")
    return player.screen


def median_frame(player, frames, held):
    """The median of the frames that were cast. Where the player stands still, the picture is cached."""
    section = player.screen.picture.backdrop.view

    def frame():
        player.tick(held=held)
        player.app.display.finish()

    times = []
    for _ in range(10 * frames):
        for _ in range(UPDATES_BETWEEN_FRAMES):
            player.app.update(RawInput(held=held), player.dt)
        player.app.display.finish()
        spent = cpu_ms(frame)
        if not section.still:
            times.append(spent)
        if len(times) == frames or not isinstance(player.screen, Roam):
            break
    return statistics.median(times)


def measure(smoke):
    player = Player(offscreen(smoke), frame_size(smoke))
    frames = 1 if smoke else FRAMES
    if not smoke:
        enter(player, load_activity(player.shell, Activity("Landscape", partial(make_landscape, 3))))
        yield "The landscape", f"{median_frame(player, frames, WALKING):.0f} ms"
    for style in (MazeStyle.PLAIN,) if smoke else (MazeStyle.PLAIN, MazeStyle.HALLS):
        recipe = MazeRecipe((2, 1, 1, 1) if smoke else (3, 3, 3, 3), 1, style)
        enter(player, load_activity(player.shell, MazeActivity(player.shell, recipe)))
        player.press("p")
        yield f"A maze on autopilot: {style}", f"{median_frame(player, 3 * frames, {}):.0f} ms"
    pack = game_chambers()
    times = {}
    for file in pack.files[: 1 if smoke else None]:
        run = enter(player, open_chamber(player.shell, file, pack)).run
        run.script = Performer(run).play(run.scene.walkthrough.solution)
        times[file.name] = median_frame(player, frames, {})
    ranked = sorted(times, key=times.get)
    yield "The quickest chamber", f"{times[ranked[0]]:.0f} ms ({ranked[0]})"
    yield "The median chamber", f"{statistics.median(times.values()):.0f} ms"
    yield "The three slowest", ", ".join(f"{times[name]:.0f} ms ({name})" for name in ranked[-3:])
    player.app.close()
