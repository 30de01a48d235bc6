"""The best solution: fewest turns, then fewest steps. This is Dijkstra's search, up to a bound."""

from heapq import heappop, heappush
from typing import TypeAlias

from game.errors import BadInputError
from game.puzzle.grid import SearchGrid
from game.puzzle.moves import Move, Score
from game.puzzle.stage import Stage
from game.puzzle.states import State, first_state, state_bound, successors, wins

Solution: TypeAlias = tuple[Move, ...]


class SearchBoundError(BadInputError):
    """The search gave up. That says nothing about whether there is a solution."""

    def __init__(self, bound: int) -> None:
        super().__init__(
            f"the search stopped at its bound of {bound:,} positions, so the par is not known. The level "
            "can still be played. Fewer loose blocks or gems, or less room to push, make the search smaller."
        )


class Search:
    """A search that can be run a little at a time, so that a window stays alive meanwhile."""

    def __init__(self, grid: SearchGrid) -> None:
        start, view = first_state(grid)
        self.solution: Solution | None = None
        self.gave_up = False
        self.bound = state_bound(grid)
        self._grid = grid
        self._costs = {start: 0}
        self._came_from: dict[State, tuple[State, Move]] = {}
        self._frontier = [(0, start, view)]

    @property
    def done(self) -> bool:
        return not self._frontier

    @property
    def unsolvable(self) -> bool:
        return self.done and self.solution is None and not self.gave_up

    def advance(self, states: int) -> None:
        """Look at the moves from up to this many more states."""
        grid, frontier, costs = self._grid, self._frontier, self._costs
        for _ in range(states):
            if not frontier:
                break
            cost_so_far, state, view = heappop(frontier)
            if wins(grid, state):
                self.solution = self._trace(state)
                frontier.clear()
            elif len(costs) > self.bound:
                self.gave_up = True
                frontier.clear()
            elif cost_so_far == costs[state]:
                for option, reached in successors(grid, state, view):
                    cost = cost_so_far + option.cost
                    if cost < costs.get(reached, cost + 1):
                        costs[reached] = cost
                        self._came_from[reached] = (state, option.move)
                        heappush(frontier, (cost, reached, option.view))
        if not frontier:
            costs.clear()
            self._came_from.clear()

    def finish(self) -> Solution | None:
        """The solution, or None if there is none. Raises `SearchBoundError` if that cannot be told."""
        while not self.done:
            self.advance(10_000)
        if self.gave_up:
            raise SearchBoundError(self.bound)
        return self.solution

    def _trace(self, state: State) -> Solution:
        moves = []
        while state in self._came_from:
            state, move = self._came_from[state]
            moves.append(move)
        return tuple(reversed(moves))


def solve(stage: Stage) -> Solution | None:
    """The best moves from where the player stands, or None if the goal is out of reach."""
    return Search(SearchGrid.of(stage)).finish()


def true_par(stage: Stage, stated: int | None) -> int | None:
    """The par that stars are given by. What a file has `stated` counts only past the search's bound."""
    try:
        best = solve(stage)
    except SearchBoundError:
        return stated
    return None if best is None else Score.of(best).turns
