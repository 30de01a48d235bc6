"""The best solution: fewest turns, then fewest steps.

This is Dijkstra's search over a `Grid`. Two views with the same up direction and the same hidden axis
differ only by a spin or a mirror image, and offer the same moves under other names. So a state is a cell
and one of 24 such classes, and it keeps whichever of the class's views reached it most cheaply.
"""

from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from game.puzzle.grid import VOID, SearchGrid, View, first_view, turn_view
from game.puzzle.moves import STEPS, TURNS, Move
from game.puzzle.rules import fits_flatland, needs
from game.puzzle.stage import Stage
from game.space.axes import Axis

Solution: TypeAlias = tuple[Move, ...]

STEP_COST = 1
TURN_COST = 1 << 20  # more than there are states, so no number of steps outweighs a turn


class Option(NamedTuple):
    """A move, worked out for one view."""

    move: Move
    cost: int
    ahead: int  # the direction of a step; 0 for a turn
    view: View
    up: int
    hidden: int


@cache
def _options(view: View, underfoot: int, flat: bool) -> list[Option]:
    def option(move: Move, cost: int, ahead: int, after: View) -> Option:
        return Option(move, cost, ahead, after, after[Axis.Y], abs(after[Axis.W]))

    options = [option(step, STEP_COST, step.sign * view[step.axis], view) for step in STEPS]
    for turn in TURNS:
        # A dial turn and its opposite lead to the same class, so one of them is enough.
        if turn.counts and needs(turn) <= underfoot and (turn.tips or turn.sign > 0):
            options.append(option(turn, TURN_COST, 0, turn_view(view, turn)))
    return [found for found in options if not flat or fits_flatland(found.move)]


State: TypeAlias = tuple[int, int, int]  # cell, up direction, hidden axis


class Search:
    """A search that can be run a little at a time, so that a window stays alive meanwhile."""

    def __init__(self, grid: SearchGrid) -> None:
        view = first_view(grid.size)
        start = (grid.start, view[Axis.Y], view[Axis.W])
        self.solution: Solution | None = None
        self._grid = grid
        self._costs = {start: 0}
        self._came_by: dict[State, tuple[State, Move]] = {}
        self._frontier = [(0, start, view)]

    @property
    def done(self) -> bool:
        return not self._frontier

    def advance(self, states: int) -> None:
        """Look at the moves from up to this many more states."""
        cells, goal, flat = self._grid.cells, self._grid.goal, self._grid.flat
        frontier, costs = self._frontier, self._costs
        for _ in range(states):
            if not frontier:
                return
            spent, state, view = heappop(frontier)
            here = state[0]
            if here == goal:
                self.solution = self._trace(state)
                frontier.clear()
                return
            if spent > costs[state]:
                continue
            for move, cost, ahead, after, up, hidden in _options(view, cells[here - state[1]], flat):
                there = here + ahead
                if cells[there]:
                    there += up
                    if cells[there] or cells[here + up]:
                        continue
                while there != goal and not cells[there - up]:
                    there -= up
                if there != goal and cells[there - up] == VOID:
                    continue
                reached = (there, up, hidden)
                if reached not in costs or spent + cost < costs[reached]:
                    costs[reached] = spent + cost
                    self._came_by[reached] = (state, move)
                    heappush(frontier, (spent + cost, reached, after))

    def finish(self) -> Solution | None:
        while not self.done:
            self.advance(10_000)
        return self.solution

    def _trace(self, state: State) -> Solution:
        moves = []
        while state in self._came_by:
            state, move = self._came_by[state]
            moves.append(move)
        return tuple(reversed(moves))


def solve(stage: Stage) -> Solution | None:
    """The best moves from where the player stands, or None if the goal is out of reach."""
    return Search(SearchGrid.of(stage)).finish()
