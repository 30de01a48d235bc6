"""A sign is words that hang in the air."""

from dataclasses import dataclass, field
from typing import ClassVar

from game.space.axes import Face, Vector
from game.world import scene_keys as keys
from game.world.entity import PlacedEntity
from game.world.reorientation import Reorientation
from game.world.rigid import Colour
from game.world.scene_keys import PLACE, Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Sign(PlacedEntity):
    TABLE = "sign"
    KEYS: ClassVar[Keys] = {
        "at": SceneKey(PLACE),
        "text": SceneKey(keys.line),
        "colour": SceneKey(keys.colour, None),
        "backward": SceneKey(keys.flag, False),
    }
    MOST = 200

    text: str
    colour: Colour | None = None
    backward: bool = False  # whether it is in mirror writing
    # A reader whose ana is opposite to this sees the sign mirrored.
    front: Vector = field(default_factory=lambda: Face.ANA.normal)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.front = turn.matrix @ self.front
