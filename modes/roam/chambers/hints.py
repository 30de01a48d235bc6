"""A chamber's hints for one prize: its clues in words, the route marked, and the solution played."""

from concurrent.futures import Executor, Future
from enum import IntEnum

from game.controls.actions import Action
from game.errors import BadInputError
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.proof import Verdict, perform
from game.space.axes import Matrix
from game.ui import theme
from game.ui.messages import Message
from game.world.reorientation import Reorientation
from game.world.scene import Scene
from modes.roam.ending.look_back import downsample, route_taken
from modes.roam.looks.look import shaped


class HintLevel(IntEnum):
    CLUE = 1
    ROUTE = 2
    SOLUTION = 3


LABELS = {
    HintLevel.CLUE: "Hint: a clue",
    HintLevel.ROUTE: "Hint: mark the way",
    HintLevel.SOLUTION: "Hint: play the solution",
}
OFFERS = {
    HintLevel.CLUE: "says more",
    HintLevel.ROUTE: "marks the way",
    HintLevel.SOLUTION: "plays the solution",
}


class Hints:
    def __init__(self, scene: Scene, jobs: Executor, extra: bool) -> None:
        """With `extra` they are about the harder prize."""
        self.extra = extra
        self.solution = scene.walkthrough.extra_solution if extra else scene.walkthrough.solution
        self.taken = 0
        self._clues = scene.walkthrough.extra_clue if extra else scene.walkthrough.clue
        self._scene, self._jobs = scene, jobs
        self._levels = [*(HintLevel.CLUE for _ in self._clues), HintLevel.ROUTE, HintLevel.SOLUTION]
        self._solving: Future[Verdict] | None = None
        self._route: Matrix | None = None  # in the file's axes

    @property
    def _next(self) -> HintLevel:
        return self._levels[min(self.taken, len(self._levels) - 1)]

    @property
    def next_label(self) -> str:
        return LABELS[self._next]

    def take(self) -> HintLevel:
        level = self._next
        if level is not HintLevel.CLUE and not self.solution:
            raise BadInputError("This chamber's file has no more hints.")
        if level is HintLevel.ROUTE:
            self._solving = self._jobs.submit(perform, self._scene, extra=self.extra)
        self.taken += 1
        return level

    def message(self, key: Action) -> Message:
        """For the latest that was taken. The marked way goes with the last clue."""
        lines = [*self._clues[: self.taken][-1:]]
        if self.solution:
            lines.append(f"{{{key.name}}} {OFFERS[self._next]}.")
        title = f"{'Blue gem: hint' if self.extra else 'Hint'} {self.taken} of {len(self._levels)}"
        return Message(title, "\n".join(lines))

    def drawables(self, orientation: Reorientation) -> list[Drawable]:
        if self._solving and self._solving.done():
            run = self._solving.result().run
            self._route = run.context.orientation.point_before(downsample(route_taken(run, 0.3)))
            self._solving = None
        if self._route is None:
            return []
        route = orientation.point(self._route)
        beads = route[:: max(4, len(route) // 12)][1:]  # their ghosts show where it leaves the slice
        balls = [Solid(shaped("ball", 0.4), at, colour=theme.GOOD, glow=0.8) for at in beads]
        return [*balls, Beam(route, theme.GOOD, 0.05)]
