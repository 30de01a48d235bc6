"""The screen on which moves play by themselves: a best solution, a best attempt or a replay."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from game.controls.actions import Action, Context
from game.puzzle.history import History
from game.puzzle.moves import Move, Turn
from game.puzzle.run import PuzzleRun
from game.ui.frame import Ui
from modes.puzzle import hud
from modes.puzzle.board import Board
from modes.puzzle.entry import LevelEntry
from modes.puzzle.keys import turn_label
from modes.screen import Next, Screen, Shell

START_PAUSE_SECONDS = 0.8
END_PAUSE_SECONDS = 1.8
TURN_PAUSE_SECONDS = 0.55
STEP_PAUSE_SECONDS = 0.1


class Watching(Screen):
    contexts = (Context.PUZZLE,)
    still = False
    can_hide_panels = True

    def __init__(
        self,
        shell: Shell,
        entry: LevelEntry,
        moves: Sequence[Move],
        then: Next,
        title: str = "",
        film: bool = False,
    ) -> None:
        """A `film` has the pictures alone."""
        self._shell = shell
        self._moves = moves
        self._then = then
        self._film = film
        self._entry = replace(entry, heading=title or entry.heading)

    def open(self) -> None:
        self.puzzle = PuzzleRun(History.begin(self._entry.level.stage))
        self.board = Board(self._shell, self.puzzle, self._entry.theme, self._entry.panels)
        self.finished = False
        self._toolbar = hud.Toolbar(align=1)
        self._waiting = deque(self._moves)
        self._rested = 0.0
        self._held = False

    def close(self) -> None:
        self.board.close()

    def back(self) -> Next:
        return self._then

    def frame(self, ui: Ui) -> Next:
        run = self.puzzle
        self._rested = 0.0 if run.animator.busy or self._held else self._rested + ui.dt
        if self._rested >= self._pause(ui):
            self._rested = 0.0
            if self._waiting:
                run.make(self._waiting.popleft())
            else:
                self.finished = True
        self.board.advance(ui)
        if self._film:
            self.board.draw_for_film(ui)
        clicked = [] if self._film else self._draw(ui)
        actions = ui.controls.pressed + clicked
        self.board.enlarge_for(actions)
        self._held ^= Action.MAKE_TURN in actions
        ui.panels_hidden ^= Action.PUZZLE_HINT in actions
        if Action.RESTART in actions:
            return self
        return self._then if Action.PAUSE in actions or Action.UNDO in actions else None

    def beneath(self, ui: Ui) -> None:
        self.board.draw_as_backdrop(ui)

    def _draw(self, ui: Ui) -> list[Action]:
        """Returns the tools that were clicked."""
        animator = self.puzzle.animator
        layout = self.board.layout(ui)
        coming = self._waiting[0] if self._waiting and not animator.busy else None
        turn = animator.moment.turn or (coming if isinstance(coming, Turn) else None)
        self.board.draw(ui, self.board.options(ui), turn.plane if turn else None)
        hud.draw_heading(ui, layout, self._entry, self.puzzle)
        if turn:
            hud.draw_message(ui, layout.message, hud.Message(f"Turn {turn_label(turn)}"))
        tools = {
            Action.MAKE_TURN: ("Go on" if self._held else "Hold", bool(self._waiting)),
            Action.RESTART: ("Watch again", True),
            Action.PUZZLE_HINT: ("Hide", True),  # a gamepad has no button to spare, and a replay has no hints
            Action.PAUSE: ("Back", True),
        }
        return self._toolbar.draw(ui, layout.toolbar, tools)

    def _pause(self, ui: Ui) -> float:
        """How long to rest before the next move. With no motion to follow, each step needs longer."""
        made = self.puzzle.history.past[-1].move
        if not self._waiting:
            return END_PAUSE_SECONDS
        if made is None:
            return START_PAUSE_SECONDS
        slow = isinstance(made, Turn) or isinstance(self._waiting[0], Turn) or ui.settings.reduced_motion
        return TURN_PAUSE_SECONDS if slow else STEP_PAUSE_SECONDS
