"""Keeping the land loaded round the player, in the place of a finite world's `Relighter`."""

from typing import TYPE_CHECKING

from game.roam.run import Run
from game.space.axes import Cell

if TYPE_CHECKING:
    from game.land.streaming import Streamer


class LandStreaming:
    def __init__(self, streamer: "Streamer", run: Run) -> None:
        self._streamer, self._run = streamer, run

    @property
    def settled(self) -> bool:
        return self._streamer.settled

    def edited(self, low: Cell, high: Cell) -> None:
        """The grid has already put the blocks in the store. Their light should start at once."""
        self.advance(0)

    def advance(self, seconds: float) -> None:
        self._streamer.follow(self._run.player.mover.eye)
