"""What a solution asks of the player, beyond walking and turning."""

from enum import Enum, auto

from game.puzzle.moves import Step
from game.puzzle.rules import play_all
from game.puzzle.solver import Solution
from game.puzzle.stage import Stage, turn_cells
from game.space.axes import Axis


class Idea(Enum):
    CLIMB = auto()
    DROP = auto()
    RETURN = auto()  # walk back onto a cell in another view: turn over there, then carry that view here
    TIP = auto()


def ideas(stage: Stage, solution: Solution) -> set[Idea]:
    found = set()
    stages, _ = play_all(stage, solution)
    visited = [stage.player]
    for move, before, after in zip(solution, stages, stages[1:], strict=False):
        if isinstance(move, Step):
            if rise := after.player[Axis.Y] - before.player[Axis.Y]:
                found.add(Idea.CLIMB if rise > 0 else Idea.DROP)
            if after.player in visited:
                found.add(Idea.RETURN)
        else:
            visited = [tuple(cell) for cell in turn_cells(visited, move, stage.size).tolist()]
            if move.tips:
                found.add(Idea.TIP)
        visited.append(after.player)
    return found
