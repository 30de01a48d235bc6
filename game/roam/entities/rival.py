"""The ghost of a replay, in a race. It follows its path by the run's clock, and nothing collides with it."""

import copy
from typing import Self

import numpy as np

from game.roam.command import TICK
from game.roam.context import TickContext
from game.roam.movement import UPWARD
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA, Pose
from game.space.rotations import ease, rotation
from game.world.collider import FLYER, slide
from game.world.entity import Entity

START_OFFSET = np.array([0.9, 0.2, 2.9, 0.0])  # from the player's first view, where it waits to be seen
TURN_RADIANS = 0.9 * np.pi
TURN_SECONDS = 0.5
DANCE_RADIANS = 0.5
JOIN_SECONDS = 2.0  # in which it comes from there on to its path
ARRIVAL_CELLS = 1.5  # toward ana, from which it swells into the slice during the countdown
ARRIVAL_SECONDS = 1.8
RISE_CELLS = 1.5  # by which it floats up, once its path has ended


class Rival(Entity):
    def __init__(self, name: str, path: Matrix, rate: float, seconds: float) -> None:
        """`path` has a pose in each row, `rate` times a second. `seconds` is negative before the start."""
        self.name = name
        self.seconds = seconds
        self.watcher: Vector | None = None  # the player's eye, while the view is from there
        self._path, self._rate = path, rate
        self._first_seconds = seconds
        self._path_seconds = len(path) / rate
        self._players_frame = np.eye(4)
        self._waiting_offset = np.zeros(4)
        self._ana = np.zeros(4)

    @property
    def at(self) -> Vector:  # type: ignore[override]
        return self.place(self.seconds)

    def start(self, context: TickContext) -> None:
        eye, frame = context.player.pose
        self.watcher = eye
        self._ana = frame[:, ANA]
        self._waiting_offset = slide(context.scene, FLYER, eye, frame @ START_OFFSET).eye - eye

    def tick(self, context: TickContext) -> None:
        self.seconds = (context.log.ticks + 1) * TICK
        self.watcher = context.player.pose.eye
        self._players_frame = context.player.rig.level_view

    def between_ticks(self, amount: float) -> Self:
        shown = copy.copy(self)
        if self.seconds > 0:
            shown.seconds -= (1 - amount) * TICK
        return shown

    def place(self, seconds: float) -> Vector:
        waiting = (1 - ease(seconds / JOIN_SECONDS)) * self._waiting_offset
        arriving = (1 - ease((seconds - self._first_seconds) / ARRIVAL_SECONDS)) * ARRIVAL_CELLS
        risen = ease(seconds - self._path_seconds) * RISE_CELLS
        return self._sample(seconds)[:4] + waiting + arriving * self._ana + risen * UPWARD

    @property
    def pose(self) -> Pose:
        """It faces as its player did. Before that it looks back at the player, and afterward it dances."""
        frame = self._sample(self.seconds)[4:].reshape(4, 4).clip(-1, 1)
        angle = TURN_RADIANS * ease(-self.seconds / TURN_SECONDS)
        if self.seconds > self._path_seconds:
            frame = self._players_frame
            angle = np.pi + DANCE_RADIANS * np.sin(2 * self.seconds)
        return Pose(self.at, frame @ rotation(Plane.XZ, angle))

    def _sample(self, seconds: float) -> Vector:
        position = min(max(seconds * self._rate, 0), len(self._path) - 1)
        before = self._path[int(position)]
        after = self._path[min(int(position) + 1, len(self._path) - 1)]
        return np.array(before + (after - before) * (position % 1))
