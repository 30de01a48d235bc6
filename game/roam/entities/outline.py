"""An outline shows a box, such as an opening or a wall's end, from the slices that miss it."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.space.axes import Matrix, Vector
from game.world import scene_keys as keys
from game.world.entity import Part
from game.world.reorientation import Reorientation
from game.world.rigid import Colour
from game.world.scene_keys import PLACE, SIZE, Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Outline(Part):
    TABLE = "ghost"
    KEYS: ClassVar[Keys] = {
        "at": SceneKey(PLACE),
        "size": SceneKey(SIZE, np.ones(4)),
        "turn": SceneKey(keys.turn, np.eye(4)),
        "colour": SceneKey(keys.colour, (1.0, 1.0, 1.0)),
        "label": SceneKey(keys.line, ""),
    }

    size: Vector
    turn: Matrix
    colour: Colour
    label: str  # on the gauge

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.turn = turn.matrix @ self.turn
