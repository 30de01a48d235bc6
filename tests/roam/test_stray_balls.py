"""On the green, a ball that misses comes back to the tee."""

import math
from pathlib import Path

import numpy as np
import pytest

from game.roam.command import TICK, Command
from game.roam.run import Run
from game.storage.scenes import read_scene

(GREEN,) = Path(__file__).parents[2].glob("assets/levels/chambers/*-the-green.toml")
STRAYS = {
    "left": (1.5, 3.4, 10, 4.5),
    "beyond": (10, 3.4, 21, 4.5),
    "on the green": (10.5, 2.9, 12, 3.5),
}


@pytest.mark.parametrize("side", STRAYS)
def test_a_stray_ball_comes_back(side):
    run = Run(read_scene(GREEN))
    ball = next(live for live in run.bodies.live.values() if live.body.name == "ball")
    run.bodies.simulation.place(ball.number, np.array(STRAYS[side], float), ball.frame)
    for seconds, is_home in ((1, False), (8.5, True)):
        for _ in range(round(seconds / TICK)):
            run.step(Command())
        assert (math.dist(run.bodies.live[ball.number].at, ball.body.at) < 0.1) == is_home
