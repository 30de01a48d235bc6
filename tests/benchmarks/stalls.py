"""The longest frame after each first use of something in a maze, in a window."""

import statistics

import numpy as np

from game.controls.actions import Action
from game.controls.bindings import RawInput
from game.render.section.quality import AdaptiveQuality
from game.world.blocks import Block
from game.world.maze import MazeRecipe
from modes.launch import make_app, preload
from modes.roam.mazes.activity import MazeActivity
from modes.roam.screen import Roam, load_activity
from tests.benchmarks.timing import frame_size, wall_ms
from tests.worlds import fill

CELL = (6, 1, 6, 6)


def measure(smoke):
    app = make_app()
    app.display.resize(frame_size(smoke))
    preload()

    def frame(*presses, motion=(3, 0)):
        """One frame. The view turns, since a still one is not cast again."""
        app.tick(RawInput(presses=presses, motion=motion), 1 / 60)
        app.display.finish()

    def stand_still():
        return max(wall_ms(lambda: frame(motion=(0, 0))) for _ in range(8))

    def press(action):
        return lambda: wall_ms(frame, action.defaults[0])

    def after(change, *arguments):
        return lambda: wall_ms(change, *arguments) + wall_ms(frame)

    def place(block):
        fill(roam.run, CELL, CELL, block)

    def bury():
        roam.run.player.mover.noclip = True
        roam.run.player.mover.eye = np.full(4, 0.5)

    AdaptiveQuality.note = lambda *_: None  # every frame is given the same dt, which would tell it nothing
    settings = app.shell.settings
    settings.change("quality", "medium")
    recipe = MazeRecipe((2, 1, 1, 1) if smoke else (3, 3, 3, 3), 1)
    app.go(load_activity(app.shell, MazeActivity(app.shell, recipe)))
    loading = [wall_ms(frame)]
    while not isinstance(roam := app.screens[-1], Roam):
        loading.append(wall_ms(frame))
    loading.append(wall_ms(frame))
    yield (
        "Loading a maze, and the longest frame meanwhile",
        f"{sum(loading) / 1000:.1f} s, {max(loading) / 1000:.1f} s",
    )

    usual = statistics.median(wall_ms(frame) for _ in range(2 if smoke else 60))
    assert not roam.picture.backdrop.view.still, "the section was not cast again"
    first_uses = {
        "standing still": stand_still,
        "marker": press(Action.MARKER),
        "flare": press(Action.FLARE),
        "build mode": press(Action.BUILD_MODE),
        **{f"{name} quality": after(settings.change, "quality", name) for name in ("low", "high", "medium")},
        **{block.name: after(place, block) for block in (Block.STONE, Block.LAMP, Block.MIRROR)},
        "eye in a block": after(bury),
    }
    stalls = {}
    for name, use in first_uses.items():
        stalls[name] = max(use(), *(wall_ms(frame) for _ in range(1 if smoke else 12))) / usual
    yield "The longest frame after a first flare, over the median", f"{stalls.pop('flare'):.1f} times"
    yield "After any other first use", f"{min(stalls.values()):.1f} to {max(stalls.values()):.1f} times"
    app.close()
