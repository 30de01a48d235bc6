"""What a run remembers: the rooms seen, the markers left, and the path of the camera."""

from array import array
from dataclasses import dataclass, field

import numpy as np

from game.space.axes import Cell, Vector
from game.space.frames import Pose

PATH_RATE = 15  # poses a second
LONGEST_PATH = 4 * 3600 * PATH_RATE
POSE_FLOATS = 20
MARKER_REACH = 2.0


@dataclass
class RunLog:
    ticks: int = 0
    fair: bool = True  # whether its time may count as a best
    trail: list[Cell] = field(default_factory=list)  # every room entered, in order
    markers: list[Vector] = field(default_factory=list)
    path: "array[float]" = field(default_factory=lambda: array("f"))

    def __post_init__(self) -> None:
        self.visited = set(self.trail)

    def enter(self, room: Cell) -> bool:
        """Note where the player is, and say whether the room is new."""
        if not self.trail or self.trail[-1] != room:
            self.trail.append(room)
        new = room not in self.visited
        self.visited.add(room)
        return new

    def record(self, pose: Pose) -> None:
        if len(self.path) < LONGEST_PATH * POSE_FLOATS:
            self.path.extend([*pose.eye.tolist(), *pose.frame.ravel().tolist()])

    def toggle_marker(self, at: Vector) -> None:
        """Take up the markers that are close by, or else leave one."""
        kept = [marker for marker in self.markers if np.linalg.norm(marker - at) > MARKER_REACH]
        self.markers = kept if len(kept) < len(self.markers) else [*kept, at]

    def samples(self) -> list[list[float]]:
        rows: list[list[float]] = np.reshape(self.path, (-1, POSE_FLOATS)).astype(float).round(4).tolist()
        return rows


def pose_along(samples: list[list[float]], position: float) -> Pose:
    """The pose at a fractional index into a recorded path."""
    index = min(int(position), len(samples) - 1)
    pair = np.array([samples[index], samples[min(index + 1, len(samples) - 1)]])
    before, after = (Pose(row[:4], row[4:].reshape(4, 4)) for row in pair)
    jumped = np.abs(pair[1] - pair[0]).max() > 1
    return before if jumped else before.toward(after, position - index)
