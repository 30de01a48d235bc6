"""A level's way to its file: what is kept meanwhile, and what is asked before anything is lost."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.puzzle.appraisal import Appraisal
from game.puzzle.level import Level
from game.puzzle.workshop import Workshop
from game.storage.manuscripts import Manuscript, UnsavedWork
from game.storage.puzzles import FileWatch
from modes.dialogs import Choices, Loading
from modes.puzzle.editor.findings import Findings
from modes.screen import Choice, Go, Next, Over, Shell


class Desk:
    """Its dialogs open above the editor, and all of them close on `Go.RESUME`."""

    def __init__(self, shell: Shell, source: Manuscript | UnsavedWork) -> None:
        self._shell = shell
        self._take(source if isinstance(source, Manuscript) else source.manuscript)
        self.work = Workshop.begin(self._saved).edited(source.level)
        self._findings = Findings(self.work.level.stage)
        self._kept = self._saved
        self._notice: tuple[Workshop | None, str] = None, ""

    @property
    def name(self) -> str:
        path = self.manuscript.path
        return self.work.level.name or (path.stem if path else "Untitled")

    @property
    def changed(self) -> bool:
        return self.work.level != self._saved

    @property
    def findings(self) -> Findings:
        if self._findings.stage != self.work.level.stage:
            self._findings = Findings(self.work.level.stage)
        return self._findings

    @property
    def notice(self) -> str:
        """What was last said, until anything else is done."""
        about, words = self._notice
        return words if about is self.work else ""

    def say(self, words: str) -> None:
        self._notice = self.work, words

    def keep(self) -> None:
        """Put the work where a kill cannot lose it."""
        if self.work.level != self._kept:
            self._kept = self.work.level
            if self.changed:
                UnsavedWork(self.manuscript, self._kept).keep(self._shell.progress)
            else:
                self._forget()

    def follow_file(self) -> None:
        """Take in what a text editor has saved, unless there is work here that it would replace."""
        if self._watch and self._watch.changed() and self.manuscript.overtaken:
            if self.changed:
                self.say("The file has changed on disk. Saving will ask which version to keep.")
            else:
                self._load()

    def save(self, then: Next = Go.RESUME) -> Next:
        if mistake := self.findings.mistake:
            self.say(f"It cannot be saved yet. {mistake}")
            return Go.RESUME
        if not (self.manuscript.overtaken and self.manuscript.path):
            return self._with_par(self.manuscript, then)
        choices = [
            Choice("Save mine as a new file", lambda: self._with_par(self.manuscript.beside(), then)),
            Choice("Load that version", self._load),
            Choice("Overwrite it", partial(self._with_par, self.manuscript, then)),
            Choice("Cancel", lambda: Go.RESUME),
        ]
        words = f"Something else has written {self.manuscript.path.name} since you opened it."
        return Over(Choices("The file has changed", words, choices))

    def leave(self, where: Next) -> Next:
        if not self.changed:
            return where
        mistake = self.findings.mistake
        choices = [
            *([] if mistake else [Choice("Save", partial(self.save, where))]),
            Choice("Keep it for later", partial(self._shelve, where)),
            Choice("Discard the changes", partial(self._discard, where)),
            Choice("Go on editing", lambda: Go.RESUME),
        ]
        words = f"{self.name} has unsaved changes. {mistake and 'It cannot be saved yet. ' + mistake}"
        return Over(Choices("Leave this level?", words, choices))

    def _take(self, manuscript: Manuscript) -> None:
        self.manuscript, self._saved = manuscript, manuscript.level
        self._watch = manuscript.path and FileWatch(manuscript.path)

    def _load(self) -> Next:
        assert self.manuscript.path
        self._take(replace(Manuscript.of_file(self.manuscript.path), key=self.manuscript.key))
        self.work = self.work.edited(self._saved)
        self._forget()
        self.say("Loaded the file again. Undo brings back what was here.")
        return Go.RESUME

    def _with_par(self, manuscript: Manuscript, then: Next) -> Next:
        appraisal, write = self.findings.appraisal, partial(self._write, manuscript, then)
        if appraisal.search.done:
            return write(appraisal.par)
        return Over(Loading(self._shell, "Finding par", partial(_find_par, self.work.level), write))

    def _write(self, manuscript: Manuscript, then: Next, par: int | None) -> Next:
        self._take(manuscript.saved(replace(self.work.level, par=par)))
        self._saved = self.work.level
        self._forget()
        (self.say if then is Go.RESUME else self._shell.tell)(f"Saved {self.manuscript.path}")
        return then

    def _shelve(self, where: Next) -> Next:
        self._kept = self.work.level
        UnsavedWork(self.manuscript, self._kept, shelved=True).keep(self._shell.progress)
        self._shell.tell("Kept. The editor will offer it again.")
        return where

    def _discard(self, where: Next) -> Next:
        self._forget()
        return where

    def _forget(self) -> None:
        self._kept = self.work.level
        self._shell.progress.delete(self.manuscript.key)


def _find_par(level: Level, report: Callable[[float], None]) -> int | None:
    """A search cannot tell how far it has to go, so the bar only creeps."""
    appraisal, left = Appraisal(level.stage), 1.0
    while not appraisal.search.done:
        appraisal.work(0.05)
        report(1 - (left := 0.95 * left))
    return appraisal.par
