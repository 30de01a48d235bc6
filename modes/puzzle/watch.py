"""The screen on which moves play by themselves: a best solution, a best attempt or a replay."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from game.controls.actions import Action, Context
from game.puzzle.history import History
from game.puzzle.moves import Move, Turn
from game.puzzle.run import PuzzleRun
from game.render.stage.slice_view import Dressing
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from modes.puzzle import hud
from modes.puzzle.board import Board
from modes.puzzle.entry import LevelEntry
from modes.puzzle.keys import spoken
from modes.puzzle.skies import sky_for
from modes.screen import Next, Screen, Shell

PAUSE_AT_START, PAUSE_AT_END = 0.8, 1.8
PAUSE_ROUND_A_TURN, PAUSE_BEFORE_A_STEP = 0.55, 0.1


class Watching(Screen):
    contexts = (Context.PUZZLE,)
    still = False

    def __init__(
        self, shell: Shell, entry: LevelEntry, moves: Sequence[Move], then: Next, title: str = ""
    ) -> None:
        self._shell, self._moves, self._then = shell, moves, then
        self._entry = replace(entry, heading=title or entry.heading)

    def open(self) -> None:
        self.puzzle = PuzzleRun(History.begin(self._entry.level.stage))
        self.board = Board(self._shell, self.puzzle, sky_for(self._entry.look))
        self.finished = False
        self._waiting = deque(self._moves)
        self._rested, self._held = 0.0, False

    def close(self) -> None:
        self.board.close()

    def back(self) -> Next:
        return self._then

    def frame(self, ui: Ui) -> Next:
        run, layout = self.puzzle, self.board.layout(ui)
        self._rested = 0.0 if run.animator.busy or self._held else self._rested + ui.dt
        if self._rested >= self._pause(ui):
            self._rested = 0.0
            if self._waiting:
                run.make(self._waiting.popleft())
            else:
                self.finished = True
        self.board.advance(ui)
        coming = self._waiting[0] if self._waiting else None
        turn = run.animator.moment.turn or (
            coming if isinstance(coming, Turn) and not run.animator.busy else None
        )
        self.board.draw(ui, Dressing(), turn.plane if turn else None)
        hud.draw_heading(ui, layout.heading, self._entry, run)
        if turn:
            hud.draw_message(ui, layout.message, hud.Message(f"Turn {spoken(turn)}"))
        tools = {
            KeyHint((Action.MAKE_TURN,), "Go on" if self._held else "Hold"): bool(self._waiting),
            KeyHint((Action.RESTART,), "Watch again"): True,
            KeyHint((Action.PAUSE,), "Back"): True,
        }
        clicked = hud.toolbar(ui, layout.toolbar, tools) if self._shell.display.windowed else []
        actions = ui.controls.pressed + clicked
        self._held ^= Action.MAKE_TURN in actions
        if Action.RESTART in actions:
            return self
        return self._then if Action.PAUSE in actions or Action.UNDO in actions else None

    def beneath(self, ui: Ui) -> None:
        self.board.draw_as_backdrop(ui)

    def _pause(self, ui: Ui) -> float:
        """How long to rest before the next move. With no motion to follow, each step needs longer."""
        made = self.puzzle.history.past[-1].move
        if not self._waiting:
            return PAUSE_AT_END
        if made is None:
            return PAUSE_AT_START
        slow = isinstance(made, Turn) or isinstance(self._waiting[0], Turn) or ui.settings.reduced_motion
        return PAUSE_ROUND_A_TURN if slow else PAUSE_BEFORE_A_STEP
