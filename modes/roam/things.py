"""How the live things look."""

import math

import numpy as np

from game.render.section.state import MAX_ORBS, Orb, ViewState
from game.roam.run import Run
from game.space.frames import Pose
from game.world.world import Spotlight

FLARE = np.array([1.0, 0.36, 0.2])
MARKER = (0.06, 0.7, 0.4)


def view_state(run: Run, pose: Pose) -> ViewState:
    flares = [(flare.at, FLARE * flare.brightness) for flare in run.flares]
    markers = sorted(run.log.markers, key=lambda at: math.dist(at, pose.eye))[:MAX_ORBS]
    return ViewState(
        pose,
        torch=run.torch,
        orbs=[*(Orb(at, 0.5, tuple(glow)) for at, glow in flares), *(Orb(at, 0.5, MARKER) for at in markers)],
        spotlights=[Spotlight(at, tuple(7 * glow)) for at, glow in flares],
        buried=run.mover.noclip,
    )
