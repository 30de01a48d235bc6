"""What a solution says about the next thing to do: first where to go, then what to do there."""

from dataclasses import dataclass

from game.puzzle.effects import effects
from game.puzzle.moves import Step, Turn
from game.puzzle.rules import play_all
from game.puzzle.solver import Solution
from game.puzzle.stage import Stage
from game.space.axes import Cell


@dataclass(frozen=True)
class Hint:
    """A trail to the next turn, push or gem of a solution, or else to the goal."""

    trail: tuple[Cell, ...]  # from the player's own cell to the place to be
    turn: Turn | None = None
    push: Step | None = None
    gem: bool = False

    @property
    def place(self) -> Cell:
        return self.trail[-1]


def next_hint(stage: Stage, solution: Solution) -> Hint:
    stages, _ = play_all(stage, solution)
    trail: tuple[Cell, ...] = (stage.player,)
    for move, before, after in zip(solution, stages, stages[1:], strict=False):
        if isinstance(move, Turn):
            return Hint(trail, turn=move)
        done = effects(before, move, after)
        if done.pushed:
            return Hint(trail, push=move)
        trail += (after.player,)
        if done.gems and not after.won:
            return Hint(trail, gem=True)
    return Hint(trail)
