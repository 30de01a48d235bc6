"""The line that shows for a while after a hint, and the point on it to make for."""

from dataclasses import dataclass

import numpy as np

from game.roam.command import TICK
from game.roam.context import TickContext
from game.space.axes import Axis, Matrix, Vector
from game.world.entity import Entity

ON_ROUTE_CELLS = 0.7
ON_LINE_CELLS = 0.2  # near enough to fit wherever the line does


@dataclass(eq=False)
class HintedRoute(Entity):
    at: Vector  # its end
    points: Matrix
    seconds_left: float = 25.0
    reached: int = 0  # how many of the points lie behind the player
    way_back: Vector | None = None  # onto the line, for a player who is caught on something beside it

    @property
    def target(self) -> Vector:
        return np.asarray(self.points[self.reached]) if self.way_back is None else self.way_back

    def tick(self, context: TickContext) -> None:
        """A player who is anywhere on a leg makes for its end."""
        self.seconds_left -= TICK
        offsets = context.player.mover.eye - self.points
        legs = np.diff(self.points, axis=0, append=self.points[-1:])
        shares = ((offsets * legs).sum(axis=1) / np.maximum((legs**2).sum(axis=1), 1e-9)).clip(0, 1)
        misses = offsets - shares[:, None] * legs
        on_leg = np.linalg.norm(misses, axis=1) < ON_ROUTE_CELLS
        if context.player.mover.climbing:  # one cannot step off a ladder below the floor
            on_leg &= misses[:, Axis.Y] > -0.05
        near = np.flatnonzero(on_leg)
        reached = max(self.reached, int(near.max(initial=-1)) + 1)
        if self.seconds_left <= 0 or reached == len(self.points):
            context.entities.remove(self)
            return
        self.reached = reached
        mover = context.player.mover
        miss = misses[reached - 1]
        if mover.walking or not reached or np.abs(miss).max() < ON_LINE_CELLS:
            self.way_back = None
        elif mover.stopped:
            self.way_back = mover.eye - miss
