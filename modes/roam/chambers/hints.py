"""A chamber's three hints for one prize: where to look, the route marked, and the solution played."""

from concurrent.futures import Executor, Future
from enum import IntEnum

from game.controls.actions import Action
from game.errors import BadInputError
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.proof import Verdict, perform
from game.ui import theme
from game.ui.messages import Message
from game.world.scene import Scene
from modes.roam.ending.look_back import downsample, route_taken
from modes.roam.looks.look import shaped


class HintLevel(IntEnum):
    CLUE = 1
    ROUTE = 2
    SOLUTION = 3


LABELS = {
    HintLevel.CLUE: "Hint: where to look",
    HintLevel.ROUTE: "Hint: mark the way",
    HintLevel.SOLUTION: "Hint: play the solution",
}


class Hints:
    def __init__(self, scene: Scene, jobs: Executor, extra: bool) -> None:
        """With `extra` they are about the harder prize."""
        self.extra = extra
        self.solution = scene.walkthrough.extra_solution if extra else scene.walkthrough.solution
        self._clue = scene.walkthrough.extra_clue if extra else scene.walkthrough.clue
        self._scene, self._jobs = scene, jobs
        self._next = HintLevel.CLUE if self._clue else HintLevel.ROUTE
        self._solving: Future[Verdict] | None = None
        self._route: list[Drawable] = []

    @property
    def next_label(self) -> str:
        return LABELS[self._next]

    def take(self) -> HintLevel:
        level = self._next
        if level is not HintLevel.CLUE and not self.solution:
            raise BadInputError("This chamber's file has no more hints.")
        if level is HintLevel.ROUTE:
            self._solving = self._jobs.submit(perform, self._scene, extra=self.extra)
        self._next = HintLevel(min(level + 1, HintLevel.SOLUTION))
        return level

    def message(self, level: HintLevel, key: Action) -> Message:
        lines = [self._clue] if self.extra else [self._scene.hint, self._clue]
        if self.solution:
            lines.append(
                f"{{{key.name}}} {'marks the way' if level is HintLevel.CLUE else 'plays the solution'}."
            )
        title = f"{'Blue gem: hint' if self.extra else 'Hint'} {level} of {len(HintLevel)}"
        return Message(title, "\n".join(filter(None, lines)))

    def drawables(self) -> list[Drawable]:
        if self._solving and self._solving.done():
            route = downsample(route_taken(self._solving.result().run, 0.3))
            self._solving = None
            beads = route[:: max(4, len(route) // 12)][1:]  # their ghosts show where it leaves the slice
            self._route = [Solid(shaped("ball", 0.4), at, colour=theme.GOOD, glow=0.8) for at in beads]
            self._route.append(Beam(route, theme.GOOD, 0.05))
        return self._route
