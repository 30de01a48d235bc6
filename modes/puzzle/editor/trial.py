"""Playing the level that is being edited. It earns no stars and leaves no attempt."""

from functools import partial

from game.controls.actions import Action
from game.puzzle.history import History
from game.puzzle.level import Level
from game.puzzle.stars import Record
from game.storage.puzzles import Results
from game.ui.frame import Ui
from modes.puzzle.editor.model import EditorModel
from modes.puzzle.entry import LevelEntry
from modes.puzzle.play import Playing
from modes.puzzle.solved import Solved
from modes.screen import Choice, Next, Over, Screen, Shell


class UnrecordedResults(Results):
    def attempt(self, level: Level) -> tuple[History, int]:
        """A new attempt with one hint counted, since no star is at stake and so none need be warned of."""
        return History.begin(level.stage), 1

    def save_attempt(self, level: Level, history: History, hints: int) -> None:
        pass

    def delete_attempt(self, level: Level) -> None:
        pass

    def add_win(self, level: Level, win: Record) -> None:
        pass


class Trial(Playing):
    def __init__(self, shell: Shell, entry: LevelEntry, editor: Screen, model: EditorModel) -> None:
        super().__init__(shell, entry, UnrecordedResults(shell.progress))
        self._editor = editor
        self._model = model

    def frame(self, ui: Ui) -> Next:
        """The key that led here leads back, unless it has a use in play."""
        keys = set(ui.controls.raw.presses).intersection(ui.bindings.buttons[Action.TRY_LEVEL])
        self._model.watch_draft(ui.dt)
        where = super().frame(ui)
        return self._editor if keys and not ui.controls.pressed else where

    def save(self) -> None:
        super().save()
        self._editor.save()

    def back(self) -> Next:
        return self._editor

    def _tools(self) -> dict[Action, tuple[str, bool]]:
        return super()._tools() | {Action.PAUSE: ("Editor", True)}

    def _solved(self, win: Record) -> Next:
        choices = [
            Choice("Back to the editor", lambda: self._editor),
            Choice("Play again", partial(Trial, self._shell, self.entry, self._editor, self._model)),
        ]
        par = self._scoring.par
        remark = (
            "It can be done in fewer turns." if par is not None and win.score.turns > par else "It works."
        )
        return Over(TrialSolved(win, par, choices, lambda: None, remark, starred=False))


class TrialSolved(Solved):
    def back(self) -> Next:
        return self._choices[0].act()
