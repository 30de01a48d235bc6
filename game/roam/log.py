"""What a run remembers: the time, the rooms seen, and the path of the camera."""

from array import array
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from game.roam.command import TICK
from game.space.axes import Cell
from game.space.frames import Pose

PATH_RATE = 15  # poses a second
LONGEST_PATH = 4 * 3600 * PATH_RATE
POSE_FLOATS = 20


class Aid(StrEnum):
    """Help that keeps a run from counting as a best time. The values are stored in replays."""

    AUTOPILOT = "autopilot"
    HINTS = "hints"
    SPEED = "speed"  # a setting above 1
    BUILDING = "building"
    NOCLIP = "noclip"
    FLYING = "flying"  # in a world that is for walking
    SOLUTION = "solution"  # a chamber's, watched before the win
    OTHER = "other"  # a run saved by a release that did not record which


@dataclass
class RunLog:
    ticks: int = 0
    aids: set[str] = field(default_factory=set)  # those of `Aid` that were used
    trail: list[Cell] = field(default_factory=list)  # every room entered, in order
    path: "array[float]" = field(default_factory=lambda: array("f"))
    finds: dict[str, int] = field(default_factory=dict)  # in halls: when each thing was taken or opened
    hints: int = 0

    def __post_init__(self) -> None:
        self.visited = set(self.trail)

    @property
    def fair(self) -> bool:
        """Whether its time may count as a best."""
        return not self.aids

    def enter(self, room: Cell) -> bool:
        """Note where the player is, and say whether the room is new."""
        if not self.trail or self.trail[-1] != room:
            self.trail.append(room)
        new = room not in self.visited
        self.visited.add(room)
        return new

    @property
    def sample_count(self) -> int:
        return len(self.path) // POSE_FLOATS

    def tick(self, pose: Pose) -> bool:
        """Returns whether the pose has joined the path."""
        due = self.ticks % round(1 / TICK / PATH_RATE) == 0 and self.sample_count < LONGEST_PATH
        if due:
            self.path.extend([*pose.eye.tolist(), *pose.frame.ravel().tolist()])
        self.ticks += 1
        return due

    def samples(self, last: Pose | None = None) -> list[list[float]]:
        """The path, and after it the `last` pose."""
        numbers = np.append(self.path, np.append(*last) if last else [])
        rows: list[list[float]] = numbers.reshape(-1, POSE_FLOATS).round(4).tolist()
        return rows


def pose_along(samples: list[list[float]], position: float) -> Pose:
    """The pose at a fractional index into a recorded path."""
    index = min(int(position), len(samples) - 1)
    pair = np.array([samples[index], samples[min(index + 1, len(samples) - 1)]])
    before, after = (Pose(row[:4], row[4:].reshape(4, 4)) for row in pair)
    jumped = np.abs(pair[1] - pair[0]).max() > 1
    return before if jumped else before.toward(after, position - index)
