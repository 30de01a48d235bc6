"""Checking a win by playing its moves again.

The rules are deterministic, so on the machine that recorded them the moves give the very same run. Another
processor or release may round differently. The checkpoints among the moves tell that from a false claim.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from game.errors import BadInputError
from game.roam.command import TICK, Command
from game.roam.limits import CHAMBER_W_SPEED
from game.roam.log import Aid
from game.roam.moves import CHECKPOINT_STEP_CELLS, Break, Checkpoint, Move, NewerMovesError, decode_moves
from game.roam.performer import Performer
from game.roam.run import Run
from game.space.frames import ANA
from game.world.intents import Intent
from game.world.scene import Scene

MAX_CORRECTION_CELLS = 0.1  # at one checkpoint, which is about one tick's stride
MAX_TOTAL_CORRECTION_CELLS = 2.0
LATE_WIN_TICKS = round(0.25 / TICK)  # that a run which has drifted is given to finish
COPY_CELLS = 0.15  # from the stored solution, within which a run that never strays is a copy of it
COPY_RADIANS = 0.03


class Outcome(Enum):
    WON = auto()
    NO_WIN = auto()  # the moves are damaged or impossible, or they play as recorded and do not win
    DIVERGED = auto()  # they do not play here as they did there, so they prove nothing either way


class Checked(NamedTuple):
    outcome: Outcome
    seconds: float = 0.0
    hints: int = 0
    aids: tuple[str, ...] = ()
    reason: str = ""  # why they did not win


def check_moves(scene: Scene, moves: bytes) -> Checked:
    """Play the moves of a chamber or a maze, from its start. All that it reports is found by playing."""
    playback = Playback(scene)
    try:
        for move in decode_moves(moves):
            playback.play(move)
    except NewerMovesError as error:
        return Checked(Outcome.DIVERGED, reason=str(error))
    except BadInputError as error:
        return Checked(Outcome.NO_WIN, reason=str(error))
    return playback.finish()


class Playback:
    def __init__(self, scene: Scene) -> None:
        self.run = Run(scene)
        self.drifted_at: float | None = None  # seconds, when it first missed a checkpoint
        self._correction_left = MAX_TOTAL_CORRECTION_CELLS
        self._last = Command()
        self._has_moved = False
        solutions = (scene.walkthrough.solution, scene.walkthrough.extra_solution)
        self._copied = [SolutionRun(scene, each) for each in solutions if each and self.run.chamber]

    def play(self, move: Move) -> None:
        run = self.run
        match move:
            case Checkpoint():
                self._compare(move)
            case Break() if run.chamber:
                raise BadInputError("the moves break off and go on, which a chamber does not allow")
            case Break():
                self.run = Run.resumed(run.scene, run.log, run.player.body_pose, run.player.left_places)
            case Command():
                self._step(move)
            case _:
                run.do(move)

    def finish(self) -> Checked:
        run = self.run
        seconds = run.seconds
        aids = {*run.log.aids, Aid.AUTOPILOT} if self._copied and self._has_moved else run.log.aids
        found = Checked(Outcome.WON, seconds, run.log.hints, tuple(sorted(aids)))
        if self.drifted_at is None:
            return found if run.won else found._replace(outcome=Outcome.NO_WIN, reason="the moves do not win")
        for _ in range(LATE_WIN_TICKS):
            if run.won:
                return found
            run.step(Command(self._last.move, speed=self._last.speed))
        reason = f"after {self.drifted_at:.0f} s the moves no longer play as they were recorded"
        return found._replace(outcome=Outcome.DIVERGED, reason=reason)

    def _step(self, command: Command) -> None:
        run = self.run
        if run.chamber and abs(command.move[ANA]) > CHAMBER_W_SPEED:
            run.log.aids.add(Aid.SPEED)
        run.step(command)
        run.take_events()
        self._last = command
        self._has_moved |= not _is_idle(command)
        if self._has_moved:
            self._copied = [solution for solution in self._copied if solution.keeps_beside(run)]

    def _compare(self, recorded: Checkpoint) -> None:
        """A small drift of the player is put right, but never through a wall."""
        run = self.run
        here = run.checkpoint()
        if np.abs(np.subtract(recorded, here)).max() <= CHECKPOINT_STEP_CELLS:
            return
        if self.drifted_at is None:
            self.drifted_at = run.seconds
        drift = math.dist(recorded.eye, here.eye)
        if 2 * CHECKPOINT_STEP_CELLS < drift <= min(MAX_CORRECTION_CELLS, self._correction_left):
            self._correction_left -= drift
            for along_axis in np.diag(recorded.eye - here.eye):
                if abs(along_axis.sum()) > CHECKPOINT_STEP_CELLS:
                    run.player.shift(along_axis)


class SolutionRun:
    """A chamber's stored solution, played beside a run from the first move of each."""

    def __init__(self, scene: Scene, solution: tuple[Intent, ...]) -> None:
        self._run = Run(scene)
        self._commands = Performer(self._run).play(solution)
        self._has_moved = False

    def keeps_beside(self, other: Run) -> bool:
        """Go on by one tick."""
        run = self._run
        for command in self._commands:
            run.step(command)
            self._has_moved |= not _is_idle(command)
            if self._has_moved:
                break
        else:
            run.step(Command())
        facing = np.abs(run.pose.frame - other.pose.frame).max() <= COPY_RADIANS
        return run.won or (bool(facing) and math.dist(run.pose.eye, other.pose.eye) <= COPY_CELLS)


def _is_idle(command: Command) -> bool:
    return not (any(command.move) or command.turn or command.twist or command.one_shots or command.drag)
