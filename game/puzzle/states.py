"""The graph that searches walk: states of a `SearchGrid`, and the moves between them.

Two views with the same up direction and the same hidden axis differ only by a spin or a mirror image, and
offer the same moves under other names. So a state is a position and one of 24 such classes, and a search
keeps whichever of the class's views reached it first or most cheaply.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

from game.puzzle.grid import Position, SearchGrid, View, first_view, turn_view
from game.puzzle.mechanics import step, tip
from game.puzzle.moves import STEPS, TURNS, Move
from game.puzzle.rules import fits_flatland, required_block
from game.puzzle.stage import StageBlock
from game.space.axes import Axis

State: TypeAlias = tuple[Position, int, int]  # with the up direction and the hidden axis

MAX_STATES = 200_000  # a stage with nothing loose has at most 9**3 * 5 cells to stand on, in 24 classes
STEP_COST = 1
TURN_COST = 1 << 20  # more than there are states, so no number of steps outweighs a turn


class Transition(NamedTuple):
    """A move, worked out for one view."""

    move: Move
    cost: int
    ahead: int  # the direction of a step; 0 for a turn
    view: View
    up: int
    hidden: int


def state_bound(grid: SearchGrid) -> int:
    """How many states a search may hold. Each loose block and gem makes a state larger and slower."""
    _, loose, gems = grid.start
    return MAX_STATES * 4 // (4 + len(loose) + len(gems))


def first_state(grid: SearchGrid) -> tuple[State, View]:
    view = first_view(grid.size)
    return (grid.start, view[Axis.Y], view[Axis.W]), view


def wins(grid: SearchGrid, state: State) -> bool:
    player, _, gems = state[0]
    return player == grid.goal and not gems


def successors(grid: SearchGrid, state: State, view: View) -> list[tuple[Transition, State]]:
    """Each legal move and where it leads. Spins are left out, and so is the opposite of each dial turn."""
    position, old_up, _ = state
    cells = grid.filled(position[1])
    found = []
    for option in _options(view, cells[position[0] - old_up], grid.flat):
        _, _, ahead, _, up, hidden = option
        if ahead:
            after = step(grid, cells, position, ahead, up)
        else:
            after = position if up == old_up else tip(grid, cells, position, up)
        if isinstance(after, tuple):
            found.append((option, (after, up, hidden)))
    return found


@cache
def _options(view: View, underfoot: int, flat: bool) -> list[Transition]:
    def option(move: Move, cost: int, ahead: int, after: View) -> Transition:
        return Transition(move, cost, ahead, after, after[Axis.Y], abs(after[Axis.W]))

    options = [option(move, STEP_COST, move.sign * view[move.axis], view) for move in STEPS]
    for turn in TURNS:
        # A dial turn and its opposite lead to the same class, so one of them is enough.
        if (
            turn.counts
            and required_block(turn) <= StageBlock(underfoot).fixed
            and (turn.tips or turn.sign > 0)
        ):
            options.append(option(turn, TURN_COST, 0, turn_view(view, turn)))
    return [found for found in options if not flat or fits_flatland(found.move)]
