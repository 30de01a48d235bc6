"""A level's way to its file: what is kept meanwhile, and what is asked before anything is lost."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.puzzle.analysis import Analysis
from game.puzzle.edit_state import EditState
from game.puzzle.level import Level
from game.storage.drafts import Draft, DraftWriter
from game.storage.files import FileWatch
from game.storage.level_documents import LevelDocument
from modes.dialogs import Choices, Loading
from modes.puzzle.editor.report import LevelReport
from modes.screen import Choice, Go, Next, Over, Shell

DRAFT_WATCH_SECONDS = 1.0


class EditorModel:
    """The level being edited, with its file and its draft. The dialogs that it opens close on `Go.RESUME`."""

    def __init__(self, shell: Shell, source: LevelDocument | Draft) -> None:
        self._shell = shell
        self._set_document(source if isinstance(source, LevelDocument) else source.document)
        self.work = EditState.begin(self._saved).edited(source.level)
        self._report = LevelReport(self.work.level.stage)
        self.draft = DraftWriter(shell.progress, source if isinstance(source, Draft) else None)
        self._drafted = None if isinstance(source, Draft) else self._saved  # as last written or cleared
        self._seconds_unwatched = 0.0
        self._notice: tuple[EditState | None, str] = None, ""

    @property
    def name(self) -> str:
        path = self.document.path
        return self.work.level.name or (path.stem if path else "Untitled")

    @property
    def changed(self) -> bool:
        return self.work.level != self._saved

    @property
    def report(self) -> LevelReport:
        if self._report.stage != self.work.level.stage:
            self._report = LevelReport(self.work.level.stage)
        return self._report

    @property
    def notice(self) -> str:
        """What was last said, until anything else is done."""
        about, words = self._notice
        return words if about is self.work else ""

    def set_notice(self, words: str) -> None:
        self._notice = self.work, words

    def write_draft(self) -> None:
        """Put the work where a kill cannot lose it."""
        if self.work.level == self._drafted:
            return
        if self.changed:
            self._drafted = self.work.level
            self.draft.write(self.document, self.work.level)
        else:
            self._clear_draft()

    def watch_draft(self, seconds: float) -> None:
        """Now and then, check that another copy of the game has not removed the draft."""
        self._seconds_unwatched += seconds
        if self._seconds_unwatched > DRAFT_WATCH_SECONDS:
            self._seconds_unwatched = 0.0
            self.draft.restore()

    def follow_file(self) -> None:
        """Take in what a text editor has saved, unless there is work here that it would replace."""
        if self._watch and self._watch.changed() and self.document.changed_on_disk:
            if self.changed:
                self.set_notice("The file has changed on disk. Saving will ask which version to keep.")
            else:
                self._load()

    def save(self, then: Next = Go.RESUME) -> Next:
        if error := self.report.error:
            self.set_notice(f"It cannot be saved yet. {error}")
            return Go.RESUME
        if not (self.document.changed_on_disk and self.document.path):
            return self._with_par(self.document, then)
        choices = [
            Choice("Save mine as a new file", lambda: self._with_par(self.document.beside(), then)),
            Choice("Load that version", self._load),
            Choice("Overwrite it", partial(self._with_par, self.document, then)),
            Choice("Cancel", lambda: Go.RESUME),
        ]
        words = f"Something else has written {self.document.path.name} since you opened it."
        return Over(Choices("The file has changed", words, choices))

    def leave(self, where: Next) -> Next:
        if not self.changed:
            return where
        error = self.report.error
        choices = [
            *([] if error else [Choice("Save", partial(self.save, where))]),
            Choice("Keep it for later", partial(self._shelve, where)),
            Choice("Discard the changes", partial(self._discard, where)),
            Choice("Go on editing", lambda: Go.RESUME),
        ]
        words = f"{self.name} has unsaved changes. {error and 'It cannot be saved yet. ' + error}"
        return Over(Choices("Leave this level?", words, choices))

    def _set_document(self, document: LevelDocument) -> None:
        self.document = document
        self._saved = document.level
        self._watch = document.path and FileWatch(document.path)

    def _load(self) -> Next:
        assert self.document.path
        self._set_document(LevelDocument.of_file(self.document.path))
        self.work = self.work.edited(self._saved)
        self._clear_draft()
        self.set_notice("Loaded the file again. Undo brings back what was here.")
        return Go.RESUME

    def _with_par(self, document: LevelDocument, then: Next) -> Next:
        analysis = self.report.analysis
        write = partial(self._write, document, then)
        if analysis.search.done:
            return write(analysis.par)
        return Over(Loading(self._shell, "Finding par", partial(_find_par, self.work.level), write))

    def _write(self, document: LevelDocument, then: Next, par: int | None) -> Next:
        self._set_document(document.saved(replace(self.work.level, par=par)))
        self._saved = self.work.level
        self._clear_draft()
        (self.set_notice if then is Go.RESUME else self._shell.tell)(f"Saved {self.document.path}")
        return then

    def _shelve(self, where: Next) -> Next:
        self._drafted = self.work.level
        self.draft.write(self.document, self.work.level, shelved=True)
        self._shell.tell("Kept. The editor will offer it again.")
        return where

    def _discard(self, where: Next) -> Next:
        self._clear_draft()
        return where

    def _clear_draft(self) -> None:
        self._drafted = self.work.level
        self.draft.clear()


def _find_par(level: Level, report: Callable[[float], None]) -> int | None:
    """A search cannot tell how far it has to go, so the bar only creeps."""
    analysis = Analysis(level.stage)
    left = 1.0
    while not analysis.search.done:
        analysis.work(0.05)
        report(1 - (left := 0.95 * left))
    return analysis.par
