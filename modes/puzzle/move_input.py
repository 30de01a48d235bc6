"""Turns the player's keys, clicks and drags into moves, and knows which turn they are considering."""

from itertools import pairwise

from game.controls.actions import Action
from game.puzzle.moves import Turn
from game.puzzle.rules import Reason, Refusal, play
from game.puzzle.run import HintLevel, PuzzleRun
from game.space.axes import Cell, Plane
from game.ui.frame import Ui
from modes.puzzle.board import Board
from modes.puzzle.keys import ACTION_TURNS, DIRECTIONS
from modes.puzzle.pointer import Pointer
from modes.puzzle.turn_words import planes_in

COMMANDS = {
    Action.UNDO: PuzzleRun.undo,
    Action.REDO: PuzzleRun.redo,
    Action.RESTART: PuzzleRun.restart,
    Action.PUZZLE_HINT: PuzzleRun.ask_for_help,
}


class MoveInput:
    def __init__(self, run: PuzzleRun) -> None:
        self.pointer = Pointer()
        self.picked: Turn | None = None  # previewed from the keyboard or the gamepad
        self.offered: Action | None = None  # help whose price has been named, which a second press accepts
        self._run = run
        self._hover_at_last_move: Turn | Plane | None = None  # kept until the pointer leaves it

    @property
    def marked(self) -> Turn | None:
        """The turn whose handle stands out."""
        hint = self._run.hint
        return self.picked or (hint.turn if hint and self._run.help is HintLevel.MOVE else None)

    @property
    def pointed(self) -> Turn | None:
        """The turn whose handle is under the pointer."""
        return self.pointer.turn

    @property
    def ring(self) -> Plane | None:
        return self.pointer.ring.plane if self.pointer.ring else None

    @property
    def preview(self) -> Turn | None:
        """The picked turn, the one pointed at, or the hinted one, even if it is refused here."""
        wanted = [self.picked]
        if self._hover_at_last_move is None:  # or a preview of the next turn would hide what the last one did
            wanted += [self.pointed, self.ring and Turn(self.ring, 1)]
        return next(filter(None, [*wanted, self._hinted]), None)

    @property
    def blamed(self) -> tuple[Cell, ...]:
        """What refused the last move, or the block that the previewed turn would drop on the player."""
        if self._run.refusal:
            return self._run.refusal.cells
        outcome = play(self._run.stage, turn) if (turn := self.preview) and turn.tips else None
        return outcome.cells if isinstance(outcome, Refusal) and outcome.reason is Reason.CRUSHED else ()

    @property
    def _hinted(self) -> Turn | None:
        """The turn that a hint has named, once the player stands where it is to be made."""
        hint = self._run.hint
        return hint.turn if hint and self._run.help is HintLevel.MOVE and len(hint.trail) == 1 else None

    def update(self, ui: Ui, board: Board, tools: list[Action]) -> list[Action]:
        """Play what was asked for. Returns the actions that went ahead, since some are the screen's."""
        before = self._run.history
        self._use_mouse(ui, board)
        accepted = []
        for action in ui.controls.pressed + tools + self._repeats(ui):
            if self._is_confirmed(action):
                self._act(action, board)
                accepted.append(action)
        under = self.pointed or self.ring
        if self._run.history is not before:
            self.picked = self.offered = self.pointer.drag = None
            self._hover_at_last_move = under
        elif under != self._hover_at_last_move and not self._run.animator.busy and any(ui.motion):
            self._hover_at_last_move = None
        return accepted

    def _use_mouse(self, ui: Ui, board: Board) -> None:
        self.pointer.update(ui, board)
        if ui.clicked and self.pointer.push:
            self._run.make(self.pointer.push)
        elif ui.clicked and self.pointer.cell:
            self._run.walk_to(self.pointer.cell)

    def _repeats(self, ui: Ui) -> list[Action]:
        """A held key repeats only as fast as the player moves. It takes a new press to cross a restart."""
        if self._run.animator.busy or ui.controls.pressed:
            return []
        history = self._run.history
        repeatable = dict.fromkeys(DIRECTIONS, True) | {
            Action.UNDO: history.past[-1].move is not None,
            Action.REDO: bool(history.future and history.future[0].move),
        }
        return [action for action in ui.controls.repeated[:1] if repeatable.get(action)]

    def _is_confirmed(self, action: Action) -> bool:
        """The first help of an attempt costs a star, so its first press only says that."""
        run = self._run
        helps = {Action.PUZZLE_HINT: True, Action.WATCH: run.best is not None}.get(action)
        unannounced = helps and not run.hints and not run.stage.won and action is not self.offered
        self.offered = action if unannounced else None
        return not unannounced

    def _act(self, action: Action, board: Board) -> None:
        run = self._run
        if run.stage.won:
            return
        if action in DIRECTIONS:
            run.make(board.camera.step_toward(*DIRECTIONS[action]))
        elif action in ACTION_TURNS:
            run.make(ACTION_TURNS[action])
        elif action is Action.MAKE_TURN and (turn := self.picked or self._hinted):
            run.make(turn)
        elif action is Action.PICK_TURN:
            turns = [Turn(plane, sign) for plane in planes_in(run.stage) for sign in (-1, 1)]
            cycle = [None, *sorted(turns, key=lambda turn: (not turn.counts, turn not in run.options.turns))]
            self.picked = dict(pairwise(cycle)).get(self.picked)
        elif action is Action.PUZZLE_MARK:
            run.mark(self.pointer.block or run.stage.player)
        elif action in COMMANDS:
            self.picked = None
            COMMANDS[action](run)
