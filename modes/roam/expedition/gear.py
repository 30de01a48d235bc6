"""What the player rides: the great leaf that is their glider, and the river's lily pad."""

from collections.abc import Iterator

import numpy as np

from game.render.palette import Colour
from game.render.things.drawables import Drawable
from game.roam.player import Player
from game.space.frames import UP
from modes.roam.looks.polytopes import rods

LEAF, RIB, PAD = Colour.of("6cc04e"), Colour.of("d6e88a"), Colour.of("4fa648")
_FAN = np.linspace(-1.25, 1.25, 9)
# From the eye: right, up and forward. The lobes fan out from a stalk overhead.
STALK = np.array([0, 0.85, 0.3, 0])
LOBE_TIPS = np.column_stack([2.1 * np.sin(_FAN), 0.72 - 0.16 * _FAN**2, 1.1 + 1.1 * np.cos(_FAN), 0 * _FAN])
_ROUND = np.linspace(0.12, 2 * np.pi - 0.12, 72)  # with a notch in front
PAD_RIM = np.column_stack([1.5 * np.sin(_ROUND), 0 * _ROUND, 1.9 * np.cos(_ROUND), 0 * _ROUND])


def gear(player: Player) -> Iterator[Drawable]:
    (eye, view), level = player.pose, player.rig.level_view
    if player.mover.gliding:
        tips = eye + LOBE_TIPS @ view.T
        stalks = np.broadcast_to(eye + view @ STALK, tips.shape)
        yield rods(
            0.6 * stalks + 0.4 * tips + 0.24 * view[:, UP], tips + 0.24 * view[:, UP], 0.24, LEAF, 0.35
        )
        yield rods(stalks, tips, 0.02, RIB, 0.35)
    if player.mover.rafting:
        middle = player.mover.feet + level @ (0, 0.1, 1.7, 0)
        rim = middle + PAD_RIM @ level.T
        spokes, lift = np.broadcast_to(middle, rim.shape), 0.085 * level[:, UP]
        yield rods(spokes, rim, 0.085, PAD, 0.1)
        yield rods(np.vstack([middle, rim]) + lift, np.vstack([rim, middle]) + lift, 0.04, LEAF, 0.2)
        yield rods(spokes[4::9] + lift, rim[4::9] + lift, 0.014, RIB, 0.2)
