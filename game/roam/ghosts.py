"""Which bodies lie outside the slice, and which of those are shown as ghosts."""

import numpy as np

from game.roam.bodies import LiveBody
from game.space.frames import ANA, Pose
from game.world.rigid import RigidBody


def in_slice(live: LiveBody, pose: Pose) -> bool:
    hidden = float(pose.to_view(live.at)[ANA])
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


def leaves_a_ghost(body: RigidBody) -> bool:
    """A fixed body of one part is scenery."""
    return not body.fixed or len(body.parts) > 1
