"""What a solution says about the next thing to do: first where to go, then which turn to make there."""

from dataclasses import dataclass
from itertools import takewhile

from game.puzzle.moves import Step, Turn
from game.puzzle.rules import follow
from game.puzzle.solver import Solution
from game.puzzle.stage import Stage
from game.space.axes import Cell


@dataclass(frozen=True)
class Hint:
    trail: tuple[Cell, ...]  # from the player's own cell to the place to be
    turn: Turn | None  # None where the trail ends at the goal

    @property
    def place(self) -> Cell:
        return self.trail[-1]


def next_hint(stage: Stage, solution: Solution) -> Hint:
    walk = list(takewhile(lambda move: isinstance(move, Step), solution))
    stages, _ = follow(stage, walk)
    turn = next((move for move in solution if isinstance(move, Turn)), None)
    return Hint(tuple(passed.player for passed in stages), turn)
