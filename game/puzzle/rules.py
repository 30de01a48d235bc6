"""What a move does to a stage. Every function is pure."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from game.puzzle.moves import STEPS, Move, Step, Turn
from game.puzzle.stage import Stage, StageBlock, above, below
from game.space.axes import Axis, Cell, Face, Plane


class Reason(Enum):
    WALL = "That wall is too high to climb"
    CEILING = "There is no head room for the climb"
    VOID = "There is nothing to land on"
    TIPS_INTO_VOID = "That turn would leave nothing to land on"
    NEEDS_DIAL = "That turn needs a dial (round plates) or a gyro (a caged ball) underfoot"
    NEEDS_GYRO = "That turn needs a gyro (a caged ball) underfoot"
    FLAT = "A flat creature only steps along x and turns in xw"
    OUT_OF_REACH = "No walk leads there from here"
    WON = "The goal is already reached"


@dataclass(frozen=True)
class Refusal:
    """Why a move cannot be made, and the cells to blame, in the stage as it stood before the move."""

    reason: Reason
    cells: tuple[Cell, ...] = ()


def needs(turn: Turn) -> StageBlock:
    """The least block from which `turn` can be made."""
    if not turn.counts:
        return StageBlock.STONE
    return StageBlock.GYRO if turn.tips else StageBlock.DIAL


def fits_flatland(move: Move) -> bool:
    return move.axis is Axis.X if isinstance(move, Step) else move.plane is Plane.XW


def play(stage: Stage, move: Move) -> Stage | Refusal:
    if stage.won:
        return Refusal(Reason.WON)
    if stage.flat and not fits_flatland(move):
        return Refusal(Reason.FLAT)
    return _step(stage, move) if isinstance(move, Step) else _turn(stage, move)


def _step(stage: Stage, step: Step) -> Stage | Refusal:
    target = Face.of(step.axis, step.sign).beyond(stage.player)
    if not stage[target]:
        return _fall(replace(stage, player=target)) or Refusal(Reason.VOID, (target,))
    if stage[above(target)]:
        return Refusal(Reason.WALL, (target, above(target)))
    if stage[above(stage.player)]:
        return Refusal(Reason.CEILING, (above(stage.player),))
    return replace(stage, player=above(target))


def _turn(stage: Stage, turn: Turn) -> Stage | Refusal:
    floor = (below(stage.player),)
    if stage.underfoot < needs(turn):
        return Refusal(Reason.NEEDS_GYRO if turn.tips else Reason.NEEDS_DIAL, floor)
    return _fall(stage.turned(turn)) or Refusal(Reason.TIPS_INTO_VOID, floor)


def _fall(stage: Stage) -> Stage | None:
    """The stage once a block or the goal has stopped the player, or None if neither would."""
    cell = stage.player
    while cell != stage.goal and not stage[below(cell)]:
        if cell[Axis.Y] <= 0:
            return None
        cell = below(cell)
    return replace(stage, player=cell)


def follow(stage: Stage, moves: Iterable[Move]) -> tuple[list[Stage], Refusal | None]:
    """`stage` and the stage after each move, as far as the first refusal."""
    stages = [stage]
    for move in moves:
        outcome = play(stages[-1], move)
        if isinstance(outcome, Refusal):
            return stages, outcome
        stages.append(outcome)
    return stages, None


def walks(stage: Stage) -> dict[Cell, tuple[Step, ...]]:
    """The shortest walk to every cell that the player can reach without turning."""
    found: dict[Cell, tuple[Step, ...]] = {stage.player: ()}
    queue = deque([stage])
    while queue:
        here = queue.popleft()
        for step in STEPS:
            there = play(here, step)
            if isinstance(there, Stage) and there.player not in found:
                found[there.player] = (*found[here.player], step)
                queue.append(there)
    return found
