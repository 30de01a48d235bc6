"""Levels and results on the system's clipboard."""

from datetime import date

import pyperclip

from game.errors import BadInputError
from game.puzzle.codes import SOURCE, parse_code, write_code
from game.puzzle.daily import result_text
from game.puzzle.level import Level, parse_level, write_level
from game.storage.bookmarks import Bookmark
from game.storage.files import home, write_atomically
from game.storage.level_documents import LevelDocument
from game.storage.packs import own_levels
from game.storage.puzzles import Results
from modes.screen import Shell

NO_CLIPBOARD = "The clipboard cannot be reached; on Linux it needs xclip or wl-clipboard."
COPIED_FILE = "copied.txt"


def copy_text(shell: Shell, text: str, name: str) -> None:
    """Copy it and say so. Where there is no clipboard, it goes to a file in the game's folder."""
    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException:
        path = home() / COPIED_FILE
        write_atomically(path, f"{text}\n".encode())
        shell.tell(f"{NO_CLIPBOARD} The {name} is in {path}.")
    else:
        shell.tell(f"Copied the {name}. Paste it into a chat.")


def copy_code(shell: Shell, level: Level) -> None:
    copy_text(shell, write_code(level), "level's code")


def copy_daily_result(shell: Shell, day: date) -> None:
    results = Results(shell.progress)
    if win := results.daily_win(day):
        copy_text(shell, result_text(day, win, results.daily_streak(day)), "result")


def paste_level() -> Bookmark:
    """Put the level on the clipboard among the player's own, unless it is there already."""
    try:
        code = pyperclip.paste()
    except pyperclip.PyperclipException as error:
        raise BadInputError(f"{NO_CLIPBOARD} You can also run: anakata puzzle CODE") from error
    except UnicodeDecodeError as error:
        raise BadInputError("The clipboard holds no text. Copy a level's code first.") from error
    level = parse_level(write_level(parse_code(code)), SOURCE)
    path = next((file.path for file in own_levels().files if file.level == level), None)
    path = path or LevelDocument(write_level(level)).saved(level).path
    assert path
    return Bookmark.of_file(path)
