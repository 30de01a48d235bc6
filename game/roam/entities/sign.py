"""A sign is words that hang in the air."""

from dataclasses import dataclass
from typing import ClassVar

from game.world import scene_keys as keys
from game.world.entity import PlacedEntity
from game.world.rigid import Colour
from game.world.scene_keys import PLACE, Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Sign(PlacedEntity):
    TABLE = "sign"
    KEYS: ClassVar[Keys] = {
        "at": SceneKey(PLACE),
        "text": SceneKey(keys.line),
        "colour": SceneKey(keys.colour, None),
    }
    MOST = 200

    text: str
    colour: Colour | None = None
