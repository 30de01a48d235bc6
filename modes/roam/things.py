"""How the live things look."""

import math

import numpy as np

from game.render.section.state import MAX_ORBS, Orb, ViewState
from game.roam.flare import Flare
from game.roam.snapshot import Snapshot
from game.roam.things import Marker, those
from game.world.world import Spotlight

FLARE = np.array([1.0, 0.36, 0.2])
MARKER = (0.06, 0.7, 0.4)


def view_state(snapshot: Snapshot) -> ViewState:
    flares = [(flare.at, FLARE * flare.brightness) for flare in those(Flare, snapshot.things)]
    markers = sorted(those(Marker, snapshot.things), key=lambda each: math.dist(each.at, snapshot.pose.eye))
    return ViewState(
        snapshot.pose,
        torch=snapshot.torch,
        orbs=[
            *(Orb(at, 0.5, tuple(glow)) for at, glow in flares),
            *(Orb(marker.at, 0.5, MARKER) for marker in markers[:MAX_ORBS]),
        ],
        spotlights=[Spotlight(at, tuple(7 * glow)) for at, glow in flares],
        buried=snapshot.noclip,
    )
