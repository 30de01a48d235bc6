"""What a move did to the loose blocks and the gems, for showing it."""

from dataclasses import dataclass

from game.puzzle import mechanics
from game.puzzle.grid import SearchGrid, cell_of, first_view
from game.puzzle.moves import Move, Step, Turn
from game.puzzle.stage import Stage, StageBlock
from game.space.axes import Axis, Cell, Face


@dataclass(frozen=True)
class Shift:
    """A loose block slides from `start` to `over`, and falls from there to `end`."""

    block: StageBlock
    start: Cell
    over: Cell  # the same as `start` unless it was pushed
    end: Cell | None  # None if it is lost


@dataclass(frozen=True)
class Effects:
    """A move's side effects. Cells are in the stage as it stands after the move."""

    pushed: Shift | None = None
    fallen: tuple[Shift, ...] = ()  # only those that fell, lowest first in each column
    gems: tuple[Cell, ...] = ()  # those collected, in the order that they were met


def effects(before: Stage, move: Move, after: Stage) -> Effects:
    """What `move` did to loose blocks and gems, in taking `before` to `after`."""
    if isinstance(move, Turn):
        before = before.turned(move)
    gems = tuple(sorted(before.gems - after.gems, key=lambda gem: -gem[Axis.Y]))
    if isinstance(move, Step):
        return Effects(pushed=_pushed(before, move, after), gems=gems)
    return Effects(fallen=_fallen(before), gems=gems)


def _pushed(before: Stage, step: Step, after: Stage) -> Shift | None:
    start = after.player
    if not before[start]:
        return None
    (end,) = set(after.loose) - set(before.loose)
    return Shift(before[start], start, Face.of(step.axis, step.sign).beyond(start), end)


def _fallen(turned: Stage) -> tuple[Shift, ...]:
    grid = SearchGrid.of(turned)
    size = turned.size
    shifts = []
    for place, rest in mechanics.pour(grid, grid.start[1], first_view(size)[Axis.Y]).items():
        if rest != place:
            start = cell_of(place, size)
            shifts.append(Shift(turned[start], start, start, cell_of(rest, size) if rest else None))
    return tuple(shifts)
