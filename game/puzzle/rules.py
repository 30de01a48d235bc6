"""What a move does to a stage. Every function is pure."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from game.puzzle import mechanics
from game.puzzle.grid import SearchGrid, cell_of, first_view, place_of, turn_view
from game.puzzle.mechanics import Reason
from game.puzzle.moves import STEPS, Move, Step, Turn
from game.puzzle.stage import Stage, StageBlock, above, below
from game.space.axes import Axis, Cell, Face, Plane

__all__ = ["Reason", "Refusal", "fits_flatland", "play", "play_all", "required_block", "stuck", "walks"]


@dataclass(frozen=True)
class Refusal:
    """Why a move cannot be made, and the cells to blame, in the stage as it stood before the move."""

    reason: Reason
    cells: tuple[Cell, ...] = ()


def required_block(turn: Turn) -> StageBlock:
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
    grid = SearchGrid.of(stage)
    view = first_view(stage.size)
    cells = grid.filled(grid.start[1])
    outcome = mechanics.step(grid, cells, grid.start, step.sign * view[step.axis], view[Axis.Y])
    if not isinstance(outcome, Reason):
        return grid.stage(outcome)
    target = Face.of(step.axis, step.sign).beyond(stage.player)
    if outcome is Reason.VOID:
        return Refusal(outcome, (target,))
    over_target = (target, above(target)) if stage[above(target)] else ()
    in_the_way = over_target or (above(stage.player),)
    unmoved = stuck(stage, step)
    return Refusal(outcome, tuple(dict.fromkeys((*(unmoved.cells if unmoved else ()), *in_the_way))))


def stuck(stage: Stage, step: Step) -> Refusal | None:
    """If `step` meets a loose block that will not be pushed, why not. The step may still climb it."""
    face = Face.of(step.axis, step.sign)
    target = face.beyond(stage.player)
    if not stage[target].loose:
        return None
    grid = SearchGrid.of(stage)
    view = first_view(stage.size)
    cells = grid.filled(grid.start[1])
    outcome = mechanics.push(cells, place_of(target, stage.size), step.sign * view[step.axis], view[Axis.Y])
    if not isinstance(outcome, Reason):
        return None
    return Refusal(outcome, (target, above(target) if outcome is Reason.PINNED else face.beyond(target)))


def _turn(stage: Stage, turn: Turn) -> Stage | Refusal:
    floor = (below(stage.player),)
    if stage.underfoot.fixed < required_block(turn):
        return Refusal(Reason.NEEDS_GYRO if turn.tips else Reason.NEEDS_DIAL, floor)
    grid = SearchGrid.of(stage)
    up = turn_view(first_view(stage.size), turn)[Axis.Y]
    player, loose, _ = grid.start
    cells = grid.filled(loose)
    outcome = mechanics.tip(grid, cells, grid.start, up)
    if outcome is Reason.CRUSHED:
        return Refusal(outcome, (cell_of(mechanics.overhead(cells, player, up), stage.size),))
    return Refusal(outcome, floor) if isinstance(outcome, Reason) else grid.stage(outcome).turned(turn)


def play_all(stage: Stage, moves: Iterable[Move]) -> tuple[list[Stage], Refusal | None]:
    """`stage` and the stage after each move, as far as the first refusal."""
    stages = [stage]
    for move in moves:
        outcome = play(stages[-1], move)
        if isinstance(outcome, Refusal):
            return stages, outcome
        stages.append(outcome)
    return stages, None


def walks(stage: Stage) -> dict[Cell, tuple[Step, ...]]:
    """The shortest walk to every cell that the player can reach without turning or pushing anything."""
    grid = SearchGrid.of(stage)
    view = first_view(stage.size)
    _, loose, _ = grid.start
    cells = grid.filled(loose)
    steps = [step for step in STEPS if not stage.flat or fits_flatland(step)]
    found: dict[int, tuple[Step, ...]] = {grid.start[0]: ()}
    queue = deque([grid.start])
    while queue:
        player, _, gems = here = queue.popleft()
        for step in steps if gems or player != grid.goal else ():
            there = mechanics.step(grid, cells, here, step.sign * view[step.axis], view[Axis.Y])
            if not isinstance(there, Reason) and there[1] == loose and there[0] not in found:
                found[there[0]] = (*found[player], step)
                queue.append(there)
    return {cell_of(place, stage.size): walk for place, walk in found.items()}
