"""A target is a globe that is on while a beam shines through it, or else while none does."""

from dataclasses import dataclass
from typing import ClassVar

from game.roam.context import TickContext
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.rigid import Colour
from game.world.scene_keys import NAMES, Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Target(Part):
    TABLE = "target"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "size": SceneKey(keys.number(0.05, 100), 0.8),
        "colour": SceneKey(keys.colour, None),
        "needs": NAMES,
        "shade": SceneKey(keys.flag, False),
        "stays": SceneKey(keys.flag, False),
    }

    size: float  # its diameter
    colour: Colour | None
    needs: tuple[str, ...]
    shade: bool  # whether it wants to be out of the light
    stays: bool
    awake: bool = False  # it senses from the next tick, when a beam with the same needs has been traced
    _lit: bool = False  # since its last tick

    @property
    def shown(self) -> bool:
        return self.awake or not self.needs

    def shine(self) -> None:
        """A beam calls this in each tick in which it passes through."""
        self._lit = True

    def tick(self, context: TickContext) -> None:
        context.switch(self, (self.on and self.stays) or (self.awake and self._lit != self.shade))
        self.awake = context.signalled(self.needs)
        self._lit = False
