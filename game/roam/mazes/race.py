"""A race against a replay: the countdown, who leads, and who has won."""

import math

import numpy as np

from game.roam.entities.rival import Rival
from game.roam.run import Run
from game.space.axes import Cell

COUNTDOWN_SECONDS = 3.0
GOAL_CELLS = 2.5  # from a goal's centre along any axis, within which a path that ends there has won


class Race:
    def __init__(self, run: Run, name: str, path: list[list[float]], rate: float, seconds: float) -> None:
        """The ghost took `seconds` over its `path`. It joins the run, which must be at its start."""
        poses = np.array(path)
        self.rival = Rival(name, poses, rate, -COUNTDOWN_SECONDS)
        self.lead: float | None = None  # seconds, at the latest new room that the ghost also went through
        won = (np.abs(run.guide.goals - poses[-1, :4]).max(axis=1) <= GOAL_CELLS).any()
        self.time_to_beat = seconds if won else math.inf
        self._run = run
        self._rooms_seen = len(run.log.visited)
        self._entered: dict[Cell | None, float] = {}  # when the ghost first came into each room
        if rooms := run.guide.rooms:
            for index, eye in enumerate(poses[:, :4]):
                self._entered.setdefault(rooms.at(eye), index / rate)
        run.context.spawn(self.rival)

    @property
    def countdown(self) -> float:
        """The seconds that are left of it."""
        return max(0.0, -self.rival.seconds)

    @property
    def margin(self) -> float:
        """The seconds by which the player would win if they arrived now."""
        return self.time_to_beat - self._run.seconds

    def advance(self, seconds: float) -> None:
        """Call it in each frame."""
        run = self._run
        if self.countdown:
            self.rival.seconds = min(self.rival.seconds + seconds, 0.0)
        if len(run.log.visited) > self._rooms_seen:
            self._rooms_seen = len(run.log.visited)
            entered = self._entered.get(run.room)
            self.lead = None if entered is None else entered - run.seconds
