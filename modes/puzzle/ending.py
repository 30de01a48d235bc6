"""The card at the end of the course."""

from game.puzzle.moves import counted
from game.puzzle.stars import STARS
from game.storage.packs import course
from game.storage.puzzles import Results
from modes.dialogs import Choices
from modes.puzzle.entry import files_of
from modes.screen import Choice, Go, Screen


def ending(results: Results) -> Screen:
    records = [results.record(file.level) for file in files_of(course()) if file.level]
    wins = [record for record in records if record]
    waiting = len(records) - len(wins)
    left = f"Still to solve: {counted(waiting, 'level')}." if waiting else "Every level is solved."
    text = (
        "You began as a flat creature, with one direction hidden from you. "
        "You have just found your way through four.\n"
        f"You hold {sum(win.stars for win in wins)} of {STARS * len(records)} stars. {left} "
        "Endless has a new puzzle every day, and the mazes let you walk through four dimensions yourself."
    )
    choices = [Choice("All levels", lambda: Go.PUZZLES), Choice("Main menu", lambda: Go.HOME)]
    return Choices("The end of the course", text, choices, escape=lambda: Go.PUZZLES)
