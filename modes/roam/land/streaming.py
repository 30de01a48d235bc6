"""Keeping the land loaded round the player, in the place of a finite world's `Relighter`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.render.section.view import Step
from game.roam.run import Run
from game.space.axes import Cell

if TYPE_CHECKING:
    from game.land.streaming import Streamer

# The far land gets this long after the shaders are ready. Then play begins, and the rest follows.
FAR_LAND_WAITS, WAIT_SECONDS = 20, 0.1


class LandStreaming:
    def __init__(self, streamer: "Streamer", run: Run) -> None:
        self._streamer, self._run = streamer, run

    @property
    def settled(self) -> bool:
        return self._streamer.settled

    def edited(self, low: Cell, high: Cell) -> None:
        """The grid has already put the blocks in the store. Their light should start at once."""
        self.advance(0)

    def alongside(self, steps: Sequence[Step]) -> list[Step]:
        """Load the far land while the shaders compile, which takes only one core."""
        follow = partial(self.advance, 0)
        wait = partial(self._streamer.load, self._run.player.mover.eye, seconds=WAIT_SECONDS)
        return [*(each for step in steps for each in (follow, step)), *[wait] * FAR_LAND_WAITS]

    def advance(self, seconds: float) -> None:
        self._streamer.follow(self._run.player.mover.eye)
