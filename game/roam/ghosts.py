"""Bodies that lie outside the slice, and the glide along the hidden direction that brings one back."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.command import TICK
from game.space.axes import Vector
from game.space.frames import ANA, FORWARD, Pose

CLOSING = 0.15  # of what is left to go, in each tick
FASTEST, SLOWEST = 9.0 * TICK, 0.6 * TICK  # cells in a tick
LONGEST = 4.0  # seconds, for a body that keeps running away


def in_slice(live: LiveBody, pose: Pose) -> bool:
    hidden = float(pose.sees(live.at)[ANA])
    if abs(hidden) > live.body.radius:
        return False
    ana = pose.frame[:, ANA] @ live.frame
    for part in live.body.parts:
        spread = (
            part.polytope.vertices @ (ana @ part.matrix) if part.polytope else [-part.radius, part.radius]
        )
        if np.min(spread) < -(hidden + part.at @ ana) < np.max(spread):
            return True
    return False


def nearest_ghost(bodies: Iterable[LiveBody], pose: Pose) -> LiveBody | None:
    """Of the loose bodies outside the slice, the one that is most nearly under the crosshair."""

    def off_centre(live: LiveBody) -> tuple[float, float]:
        right, up, forward, ana = seen = pose.sees(live.at)
        return round(math.atan2(math.hypot(right, up), seen[FORWARD]), 1), math.hypot(forward, ana)

    loose = (live for live in bodies if not (live.body.fixed or live.carried))
    return next((live for live in sorted(loose, key=off_centre) if not in_slice(live, pose)), None)


@dataclass
class Glide:
    number: int  # of the body
    left: float = LONGEST

    def stride(self, target: Vector, stance: Pose) -> Vector:
        """This tick's motion. `left` falls to 0 with the one that arrives."""
        away = float(stance.sees(target)[ANA])
        length = min(max(CLOSING * abs(away), SLOWEST), FASTEST)
        self.left = 0.0 if length >= abs(away) else self.left - TICK
        return math.copysign(min(length, abs(away)), away) * stance.frame[:, ANA]
