"""An outline shows a box, such as an opening or a wall's end, from the slices that miss it."""

from dataclasses import dataclass

import numpy as np

from game.roam.parts.part import PLACED, Part
from game.space.axes import Matrix, Vector
from game.world import scene_keys as keys
from game.world.rigid import Colour
from game.world.scene_bodies import SIZE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

KEYS = {
    "at": PLACED["at"],
    "size": SceneKey(SIZE, np.ones(4)),
    "turn": SceneKey(keys.turn, np.eye(4)),
    "colour": SceneKey(keys.colour, (1.0, 1.0, 1.0)),
    "label": SceneKey(keys.line, ""),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Outline(Part):
    size: Vector
    turn: Matrix
    colour: Colour
    label: str  # on the gauge


def make(world: World, values: Values) -> Outline:
    return Outline(**values)
