"""The level editor's ways in."""

from functools import partial

from game.puzzle.level import write_level
from game.storage.drafts import list_drafts
from game.storage.level_documents import LevelDocument
from modes.puzzle.editor.screen import Editor, edit
from modes.puzzle.play import Playing
from modes.screen import Offer, Screen, Shell

__all__ = ["edit", "edit_played", "interrupted_edit", "open_editor"]


def open_editor(shell: Shell) -> Screen:
    """A new level, after an offer of the latest unsaved work."""
    return Editor(shell, LevelDocument(), next(iter(list_drafts(shell.progress)), None))


def edit_played(shell: Shell, screen: Screen) -> Screen:
    """The player's own file is edited in place, and any other level as a copy."""
    assert isinstance(screen, Playing)
    level = screen.entry.level
    path = screen.entry.path or screen.entry.source
    return edit(shell, LevelDocument.of_file(path) if path else LevelDocument(write_level(level)))


def interrupted_edit(shell: Shell) -> Offer | None:
    """For the main menu: work that was still unsaved when the game last stopped."""
    work = next((work for work in list_drafts(shell.progress) if not work.record.shelved), None)
    if work is None:
        return None
    return Offer("Go on editing", f"{work.level.name or 'A level'}, not saved", partial(Editor, shell, work))
