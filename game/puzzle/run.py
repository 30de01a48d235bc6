"""A level being played: the history, the motions that follow it, and what the solver makes of it."""

import math
import time
from dataclasses import replace
from enum import IntEnum
from functools import cached_property

from game.puzzle.animation import frame_after
from game.puzzle.cell_marks import CellMarks
from game.puzzle.grid import SearchGrid
from game.puzzle.hints import Hint, next_hint
from game.puzzle.history import History
from game.puzzle.motion import Animator, Motion, motions
from game.puzzle.moves import TURNS, Move, Score, Step, Turn
from game.puzzle.rules import Reason, Refusal, play, walks
from game.puzzle.solver import Search, Solution
from game.puzzle.stage import Stage, below
from game.space.axes import Cell, Plane

COMMIT_PROGRESS = 0.5
MIN_SEARCH_SECONDS, MAX_SEARCH_SECONDS = 0.01, 0.05  # of each frame, while a search is running


class HintLevel(IntEnum):
    NONE = 0
    PLACE = 1
    MOVE = 2


class LegalMoves:
    """What can be done from one stage, worked out when first asked."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    @cached_property
    def walks(self) -> dict[Cell, tuple[Step, ...]]:
        return walks(self._stage)

    @cached_property
    def turns(self) -> list[Turn]:
        return [turn for turn in TURNS if isinstance(play(self._stage, turn), Stage)]

    @cached_property
    def handles(self) -> list[Turn]:
        """The counted turns that are offered: the legal ones, and tips that only a loose block prevents."""
        outcomes = {turn: play(self._stage, turn) for turn in TURNS if turn.counts}
        return [
            turn
            for turn, outcome in outcomes.items()
            if isinstance(outcome, Stage) or outcome.reason is Reason.CRUSHED
        ]

    @cached_property
    def planes(self) -> set[Plane]:
        return {turn.plane for turn in self.turns}


class PuzzleRun:
    def __init__(self, history: History, hints: int = 0, clue: str = "") -> None:
        self.history = history
        self.marks = CellMarks(history.stage.size)
        self._clue = clue
        self._asked_about_dead_end = False  # until the player is out of it
        self.hints = hints  # how many have been given; watching the solution counts as one
        self.help = HintLevel.NONE
        self._unanswered_hints = 0  # hints asked for while the search that must answer them is still running
        self.animator = Animator(history.stage)
        self.refusal: Refusal | None = None
        self._from_start = Search(SearchGrid.of(history.past[0].stage))
        self._restart_search()

    @property
    def stage(self) -> Stage:
        return self.history.stage

    @property
    def searching(self) -> bool:
        return not (self._from_start.done and self._from_here.done)

    @property
    def best(self) -> Solution | None:
        """The best solution from the start, once it is known."""
        return self._from_start.solution

    @property
    def par(self) -> int | None:
        return None if self.best is None else Score.of(self.best).turns

    @property
    def computing_par(self) -> bool:
        return not self._from_start.done

    @property
    def unsolvable(self) -> bool:
        return self._from_start.unsolvable

    @property
    def dead_end(self) -> bool:
        """Whether the player has asked for help, and the goal cannot be reached from here."""
        return self._from_here.unsolvable and self._asked_about_dead_end

    @property
    def clue(self) -> str:
        """The level's clue, once any help has been taken."""
        return self._clue if self.hints else ""

    @property
    def shows_paths(self) -> bool:
        """Whether every legal step is drawn, which is part of a hint."""
        return bool(self.help)

    @property
    def too_large(self) -> bool:
        """Whether the search from here gave up, so that there is neither a hint nor word of a dead end."""
        return self._from_here.gave_up

    @property
    def hint(self) -> Hint | None:
        solution = self._from_here.solution
        return next_hint(self.stage, solution) if self.help and solution else None

    @property
    def will_commit(self) -> bool:
        """Whether letting go now would make the turn that is being dragged."""
        return self.animator.scrub is not None and self.animator.scrub[1] > COMMIT_PROGRESS

    def advance_search(self, frame_seconds: float) -> None:
        """Search for about half of a frame, so that a stage that is slow to draw is not slow to solve too."""
        deadline = time.perf_counter() + min(max(frame_seconds / 2, MIN_SEARCH_SECONDS), MAX_SEARCH_SECONDS)
        while self.searching and time.perf_counter() < deadline:
            (self._from_here if self._from_start.done else self._from_start).advance(1)
        if self._from_here.solution is not None:
            self._asked_about_dead_end = False
        if self._unanswered_hints and self._from_here.done:
            if self.too_large:
                self.hints -= self._unanswered_hints
                self.help = HintLevel.NONE
            self._unanswered_hints = 0

    def make(self, move: Move, begun: float = 0.0) -> None:
        """Play a move, or note its refusal. A dragged turn has `begun` part of its motion already."""
        self._cancel_scrub()
        outcome = self.history.play(move)
        if isinstance(outcome, Refusal):
            self.refusal = outcome
            return
        first, *rest = motions(self.stage, move, outcome.stage)
        if isinstance(move, Turn) and move.counts:
            self.help = HintLevel.NONE
        self._set_history(
            outcome, [replace(first, start=begun, seconds=first.seconds * (1.05 - begun)), *rest]
        )

    def walk_to(self, cell: Cell) -> None:
        if cell not in self.options.walks:
            self.refusal = Refusal(Reason.OUT_OF_REACH, (cell if cell == self.stage.goal else below(cell),))
        for step in self.options.walks.get(cell, ()):
            self.make(step)

    def undo(self) -> None:
        undone = self.history.undo()
        move = self.history.past[-1].move
        forward = motions(undone.stage, move, self.stage) if move else []
        self._set_history(undone, [motion.reversed() for motion in reversed(forward)])

    def redo(self) -> None:
        if self.history.future:
            entry = self.history.future[0]
            self._set_history(
                self.history.redo(), motions(self.stage, entry.move, entry.stage) if entry.move else []
            )

    def mark(self, cell: Cell) -> None:
        """Mark or unmark the fixed block that `cell` is, or rests on. A cell in mid-air is marked itself."""
        block = cell
        while self.stage[block].loose or (block == cell and not self.stage[block]):
            block = below(block)
        self.marks.toggle(block if self.stage[block] else cell, frame_after(self.history.moves))

    def restart(self) -> None:
        self._set_history(self.history.restart(), [])

    def ask_for_help(self) -> None:
        """Give the next help: the level's clue, the place, and then (or if the player is there) the move.

        Any of them also tells of a dead end.
        """
        if self._clue and not self.hints:
            self.hints = 1
            self._asked_about_dead_end = True
            return
        if self.too_large:
            self.refusal = Refusal(Reason.TOO_LARGE)
        if self.dead_end or self.too_large:
            return
        self._asked_about_dead_end = True
        if self.help is not HintLevel.MOVE or self.dead_end:
            self.hints += 1
            if not self._from_here.done:
                self._unanswered_hints += 1
        self.refusal = None
        self.help = HintLevel(min(self.help + 1, HintLevel.MOVE))
        if (hint := self.hint) and len(hint.trail) == 1:
            self.help = HintLevel.MOVE

    def scrub(self, turn: Turn, progress: float) -> None:
        """Hold a turn part-way, without making it."""
        self.animator.advance(math.inf)
        outcome = play(self.stage, turn)
        if outcome != self.refusal:
            self.refusal = outcome if isinstance(outcome, Refusal) else None
        self.animator.scrub = None if self.refusal else (turn, progress)

    def release_scrub(self) -> None:
        held = self.animator.scrub
        if held and self.will_commit:
            self.animator.scrub = None
            self.make(*held)
        self._cancel_scrub()

    def _cancel_scrub(self) -> None:
        if held := self.animator.scrub:
            self.animator.scrub = None
            self.animator.add([Motion(self.stage, 0.25, held[0], start=held[1], end=0)], self.stage)

    def _set_history(self, history: History, steps: list[Motion]) -> None:
        """Move to another point of the history. With no motions to show, the picture cuts straight there."""
        if history.past[-1] is self.history.past[-1]:
            self.history = history
            return
        self._cancel_scrub()
        if not steps:
            self.animator = Animator(history.stage)
            self.help = HintLevel.NONE
        self.animator.add(steps, history.stage)
        self.history = history
        self.refusal = None
        self._restart_search()

    def _restart_search(self) -> None:
        at_start = self.history.past[-1].move is None
        self._from_here = self._from_start if at_start else Search(SearchGrid.of(self.stage))
        self.options = LegalMoves(self.stage)
