"""Every step that a stage allows with its present way up, along w too: what the map draws."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.puzzle import mechanics
from game.puzzle.grid import SearchGrid, cell_of, first_view, place_of
from game.puzzle.stage import LOOSE, Stage, above
from game.space.axes import Axis, Cell, Vector

NEVER_COLLECTED = (0,)  # a gem in the void, which keeps the goal shut


@dataclass(frozen=True)
class Paths:
    """A row for each step, from one standing place to another. A step that can be retraced has one row."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    axes: NDArray[np.int64]
    one_way: NDArray[np.bool_]  # not said of the step that wins, after which there is no other
    pushes: NDArray[np.bool_]
    on_loose: NDArray[np.bool_]  # whether either end is on top of a loose block
    distances: Vector  # steps from the player, were every turn allowed; infinite if none lead there
    reached: list[Cell]  # the places that such steps lead to, nearest first


def paths(stage: Stage) -> Paths:
    steps = _steps(stage)
    distances = _distances(steps, place_of(stage.player, stage.size))
    goal = None if stage.gems else place_of(stage.goal, stage.size)
    kept = [(start, end) for start, end in steps if start < end or (end, start) not in steps]
    cells = {place: cell_of(place, stage.size) for pair in kept for place in pair}
    ends = np.array([(cells[start], cells[end]) for start, end in kept], np.int64).reshape(-1, 2, 4)
    tops = {above(tuple(cell)) for cell in stage.loose}
    return Paths(
        ends[:, 0],
        ends[:, 1],
        np.array([steps[pair] for pair in kept], np.int64),
        np.array([(end, start) not in steps and end != goal for start, end in kept], bool),
        np.array([stage[cells[end]] in LOOSE for _, end in kept], bool),
        np.array([cells[start] in tops or cells[end] in tops for start, end in kept], bool),
        np.array([distances.get(start, np.inf) for start, _ in kept], float),
        [cell_of(place, stage.size) for place in distances],
    )


def _steps(stage: Stage) -> dict[tuple[int, int], Axis]:
    """The axis of each legal step. While gems are left, the goal is tried both shut and open."""
    grid = SearchGrid.of(stage)
    view = first_view(stage.size)
    loose = grid.start[1]
    steps = {}
    cells = grid.filled(loose)
    tops = (place_of(above(tuple(cell)), stage.size) for cell in np.argwhere(stage.blocks).tolist())
    standing = [top for top in tops if not cells[top] and (stage.gems or top != grid.goal)]
    axes = (Axis.X, Axis.W) if stage.flat else (Axis.X, Axis.Z, Axis.W)
    directions = [(axis, sign * view[axis]) for axis in axes for sign in (-1, 1)]
    for gems in ((), NEVER_COLLECTED) if stage.gems else ((),):
        for start in standing:
            for axis, ahead in directions:
                outcome = mechanics.step(grid, cells, (start, loose, gems), ahead, view[Axis.Y])
                if not isinstance(outcome, mechanics.Reason):
                    steps[start, outcome[0]] = axis
    return steps


def _distances(steps: dict[tuple[int, int], Axis], player: int) -> dict[int, int]:
    successors: dict[int, list[int]] = {}
    for start, end in steps:
        successors.setdefault(start, []).append(end)
    distances = {player: 0}
    queue = [player]
    for here in queue:
        for there in successors.get(here, ()):
            if there not in distances:
                distances[there] = distances[here] + 1
                queue.append(there)
    return distances
