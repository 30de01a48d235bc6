"""What a level's maker wants to know about it, worked out a little at a time."""

import math
import time
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from game.puzzle import mechanics
from game.puzzle.grid import SearchGrid, first_view, place_of, turn_view
from game.puzzle.luck import compute_luck
from game.puzzle.moves import Score, Step
from game.puzzle.solver import Search, Solution
from game.puzzle.stage import Stage
from game.space.axes import Axis, Cell


class Analysis:
    """A level's solution, unused blocks and luck, found in that order. Call `work` until `done`."""

    def __init__(self, stage: Stage) -> None:
        grid = SearchGrid.of(stage)
        self.search = Search(grid)
        self.unused: frozenset[Cell] | None = None  # blocks that the solution does as well without
        self.luck: float | None = None  # it stays None with no solution, or past the bound
        self.done = False
        self._work_units = self._analyse(stage, grid)

    @property
    def par(self) -> int | None:
        return None if self.search.solution is None else Score.of(self.search.solution).turns

    def work(self, seconds: float = math.inf) -> "Analysis":
        deadline = time.perf_counter() + seconds
        for _ in self._work_units:
            if time.perf_counter() >= deadline:
                break
        return self

    def _analyse(self, stage: Stage, grid: SearchGrid) -> Iterator[None]:
        while not self.search.done:
            self.search.advance(1)
            yield
        if (solution := self.search.solution) is not None:
            self.unused = yield from _unused(stage, grid, solution)
            luck = yield from compute_luck(grid, Score.of(solution).turns)
            self.luck = None if luck is None else float(luck)
        self.done = True


def _unused(stage: Stage, grid: SearchGrid, solution: Solution) -> Generator[None, None, frozenset[Cell]]:
    """The unused blocks. One is used if the player stands on it, or would go another way without it."""
    player, loose, gems = grid.start
    trail = list(_footsteps(grid, solution))
    floors = {floor for _, floor, _ in trail}
    unused = set()
    for cell in map(tuple, np.argwhere(stage.blocks).tolist()):
        place = place_of(cell, stage.size)
        if grid.cells[place] and place in floors:
            continue
        others = tuple(block for block in loose if block[0] != place)
        cells = grid.cells[:place] + b"\0" + grid.cells[place + 1 :]
        without = replace(grid, cells=cells, start=(player, others, gems))
        if not loose or list(_footsteps(without, solution)) == trail:
            unused.add(cell)
        yield
    return frozenset(unused)


def _footsteps(grid: SearchGrid, solution: Solution) -> Iterator[tuple[int, int, int]]:
    """The player's place, and the place and kind of their floor, at each stop up to any refusal."""
    view = first_view(grid.size)
    position = grid.start
    for move in (None, *solution):
        cells = grid.filled(position[1])
        if isinstance(move, Step):
            after = mechanics.step(grid, cells, position, move.sign * view[move.axis], view[Axis.Y])
        else:
            view = turn_view(view, move) if move else view
            after = mechanics.tip(grid, cells, position, view[Axis.Y])
        if not isinstance(after, tuple):
            return
        position = after
        floor = after[0] - view[Axis.Y]
        yield position[0], floor, grid.filled(position[1])[floor]
