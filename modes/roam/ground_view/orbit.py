"""Looking round orbits the ground view. Turning into w leaves it alone, so that the sheet is seen to turn."""

import math

import numpy as np

from game.render.ground.camera import OrbitCamera
from game.space.axes import GROUND_AXES, Matrix
from game.space.frames import ANA, FORWARD, RIGHT, nearest_aligned

SHOULDER_RADIANS = math.radians(-28)  # from straight behind, where an upright sheet would be seen edge on
PITCH_RADIANS = math.radians(30)
MAX_PITCH_RADIANS = math.radians(80)
SETTLING_RATE = 3.0  # a second


def _ground_axes(heading: Matrix) -> Matrix:
    """Rows: right, forward and ana."""
    return heading[GROUND_AXES][:, [RIGHT, FORWARD, ANA]].T


class Orbit:
    def __init__(self, heading: Matrix, pitch: float) -> None:
        """It begins behind the player, with the axis that is nearest to ana pointing up."""
        self._base = _ground_axes(nearest_aligned(heading))
        self._axes = _ground_axes(heading)
        self._first_pitch = pitch
        self._shoulder = 0.0
        behind, ana = self._behind(), self._axes[2]

        def openness(shoulder: float) -> float:
            return abs(float(OrbitCamera(self._base, behind + shoulder, PITCH_RADIANS).axes[2] @ ana)) // 0.01

        self._shoulder = max(SHOULDER_RADIANS, -SHOULDER_RADIANS, key=openness)  # so the sheet is not edge on
        self._yaw = self._behind()

    def follow(self, heading: Matrix, pitch: float, seconds: float) -> OrbitCamera:
        before = self._axes
        self._axes = _ground_axes(heading)
        right, forward, _ = before @ self._axes[1]
        levelness = float(self._axes[2] @ self._base[2])
        self._yaw += math.atan2(right, forward) * (-1 if levelness < -0.5 else 1)
        if abs(levelness) > 0.95:
            self._yaw += math.remainder(self._behind() - self._yaw, math.tau) * min(
                SETTLING_RATE * seconds, 1
            )
        downward = np.clip(PITCH_RADIANS + self._first_pitch - pitch, -MAX_PITCH_RADIANS, MAX_PITCH_RADIANS)
        return OrbitCamera(self._base, self._yaw, float(downward))

    def _behind(self) -> float:
        right, forward, _ = self._base @ self._axes[1]
        return math.atan2(right, forward) + self._shoulder
