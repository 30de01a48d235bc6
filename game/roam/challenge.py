"""What the toy box's challenges share: a task, a score, a goal, and the bodies that count."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.context import TickContext
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.entity import PlacedEntity
from game.world.references import check_bodies
from game.world.scene import Scene
from game.world.scene_keys import NAMES, PLACE, Keys, SceneKey

CHALLENGE_KEYS: Keys = {
    "at": SceneKey(PLACE),
    "task": SceneKey(keys.line, ""),
    "goal": SceneKey(keys.number(0, 1e6), 0.0),
    "body": NAMES,
}


@dataclass(eq=False, kw_only=True)
class Challenge(PlacedEntity):
    """A kind says how it is measured. A higher score is always the better."""

    MOST = 1
    UNIT: ClassVar[str] = ""
    DECIMALS: ClassVar[int] = 0

    task: str
    goal: float  # 0 sets none
    body: tuple[str, ...]  # with none named, every loose body counts
    score: float = 0.0
    best: float = 0.0  # since the scene began. What happens before the player acts is no achievement.
    let_go_at: Mapping[int, Vector] = field(default_factory=dict)  # by the id of each body that has been held

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", self.body)

    def measure(self, context: TickContext, bodies: list[LiveBody]) -> float | None:
        """The score now, or None while it is undecided."""
        raise NotImplementedError

    def tick(self, context: TickContext) -> None:
        bodies = context.loose(self.body)
        self.let_go_at = {**self.let_go_at, **{live.id: live.at for live in bodies if live.carried}}
        if (score := self.measure(context, bodies)) is not None:
            self.score = round(score, self.DECIMALS)
            if context.bodies.version:
                self.best = max(self.best, self.score)

    def came_from(self, live: LiveBody, cells: float) -> bool:
        """Whether it is out of hand, and was let go, or began, at least so far from `at`."""
        start = self.let_go_at.get(live.id, live.body.at)
        return not live.carried and bool(np.linalg.norm(start - self.at) >= cells)

    def format(self, score: float) -> str:
        return f"{score:.{self.DECIMALS}f} {self.UNIT}".strip()
