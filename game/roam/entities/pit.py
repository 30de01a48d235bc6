"""A pit is an unseen box that sends back what enters it, as a fall does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.roam.command import TICK
from game.roam.context import TickContext
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.reorientation import Reorientation
from game.world.scene import Scene
from game.world.scene_keys import NAMES, SIZE, Keys, SceneKey


@dataclass(eq=False, kw_only=True)
class Pit(Part):
    """A pit's signal is on when the player is in it."""

    TABLE = "pit"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "size": SceneKey(SIZE),
        "body": NAMES,
        "resting": SceneKey(keys.flag, False),
        "seconds": SceneKey(keys.number(0, 600), 0.0),
        "says": SceneKey(keys.line, ""),
    }

    size: Vector
    body: tuple[str, ...]  # with none named, it is for the player alone
    resting: bool  # whether it waits for a body to stop
    seconds: float  # for which a body may stay, so that a throw is seen to its end
    says: str  # to a player whom it sends back, in place of the words for a fall
    _stayed: Mapping[int, float] = field(default_factory=dict)  # seconds, by the body's id

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", self.body)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.size = np.abs(turn.matrix) @ self.size

    def holds(self, point: Vector) -> bool:
        return bool((np.abs(point - self.at) <= self.size / 2).all())

    def tick(self, context: TickContext) -> None:
        if not self.body:
            context.switch(self, self.holds(context.player.mover.eye))
            return
        stayed = {}
        for live in context.loose(self.body):
            if self.holds(live.at) and not live.carried and (live.asleep or not self.resting):
                stayed[live.id] = self._stayed.get(live.id, 0) + TICK
                if stayed[live.id] > self.seconds:
                    context.bodies.put_back(live)
        self._stayed = stayed
