"""The level editor's unsaved work, kept in the progress file.

Each open editor writes only to a key of its own, so two copies of the game never overwrite each other's work.
"""

import os
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.errors import BadInputError
from game.puzzle.level import Level, parse_level, write_level
from game.storage.level_documents import LevelDocument
from game.storage.progress import Progress

PREFIX = "editor/unsaved/"


class DraftRecord(msgspec.Struct, frozen=True):
    level: str  # the edited level, as the text of a file
    text: str  # this and the next two are its `LevelDocument`
    file: bytes | None
    written: bool
    shelved: bool  # left for later on purpose, and not by a game that stopped
    when: float  # seconds since 1970


@dataclass(frozen=True)
class Draft:
    """A draft as it was when it was listed."""

    key: str
    record: DraftRecord
    level: Level  # which need not be a valid one yet

    @property
    def document(self) -> LevelDocument:
        record = self.record
        return LevelDocument(
            record.text, Path(os.fsdecode(record.file)) if record.file else None, record.written
        )

    def shelve(self, progress: Progress) -> None:
        """Stop the main menu from offering it."""
        progress.update(self.key, DraftRecord, lambda now: now and msgspec.structs.replace(now, shelved=True))

    def discard(self, progress: Progress) -> None:
        """Delete it, unless the editor that owns it has changed it since it was listed."""
        listed = self.record.level
        progress.update(self.key, DraftRecord, lambda now: None if now and now.level == listed else now)


def list_drafts(progress: Progress) -> list[Draft]:
    """The latest first. A draft that this release cannot read is left where it is."""
    drafts = []
    for key in progress.keys(PREFIX):
        if record := progress.get(key, DraftRecord):
            try:
                drafts.append(Draft(key, record, parse_level(record.level, key, finished=False)))
            except BadInputError:
                continue
    return sorted(drafts, key=lambda draft: -draft.record.when)


class DraftWriter:
    """One editor's draft. It takes the place of the draft that it `continues` when it is first written."""

    def __init__(self, progress: Progress, continues: Draft | None = None) -> None:
        self.key = PREFIX + uuid.uuid4().hex
        self._progress = progress
        self._continues = continues
        self._record: DraftRecord | None = None

    def write(self, document: LevelDocument, level: Level, shelved: bool = False) -> None:
        file = os.fsencode(document.path) if document.path else None
        self._record = DraftRecord(
            write_level(level), document.text, file, document.written, shelved, time.time()
        )
        self._progress.put(self.key, self._record)
        self._discard_continued()

    def clear(self) -> None:
        self._record = None
        self._progress.delete(self.key)
        self._discard_continued()

    def restore(self) -> None:
        """Write the draft again if another copy of the game has taken it over or discarded it."""
        if self._record and self._progress.get(self.key, DraftRecord) is None:
            self._progress.put(self.key, self._record)

    def _discard_continued(self) -> None:
        if self._continues:
            self._continues.discard(self._progress)
            self._continues = None
