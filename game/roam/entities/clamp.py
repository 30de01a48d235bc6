"""A clamp holds a body fast where it began, until its signals are on."""

from dataclasses import dataclass, replace
from typing import ClassVar

from game.roam.context import TickContext
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.scene import Scene
from game.world.scene_keys import Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Clamp(Part):
    """A clamp's signal is on once it has let go."""

    TABLE = "clamp"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "body": SceneKey(keys.name),
        "needs": SceneKey(keys.names),
        "size": SceneKey(keys.number(0.05, 100), 1.6),
    }

    body: str
    needs: tuple[str, ...]
    size: float  # the diameter of the bubble that shows it

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", [self.body])

    def start(self, context: TickContext) -> None:
        self._held = []
        for live in context.loose((self.body,)):
            context.bodies.remove(live)
            self._held.append(context.bodies.add(replace(live.body, fixed=True), owner=self))

    def tick(self, context: TickContext) -> None:
        if not self.on and context.signalled(self.needs):
            context.bodies.remove_owned(self)
            for live in self._held:
                context.bodies.add(replace(live.body, fixed=False))
            context.switch(self, True)
