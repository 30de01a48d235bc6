"""The failures that a player can cause or mend. Each message names the cause and the mend."""

import difflib
from collections.abc import Iterable

LEAST_LIKENESS = 0.66  # the share of letters in common; "fvo" has 0.67 with "fov"


class GameError(Exception):
    """Shown as it stands, with no traceback. `status` is the command's exit status."""

    status = 2


class BadInputError(GameError):
    """A file, flag or value that cannot be used."""


class NewerFormatError(BadInputError):
    """A file from a later release, which must be left alone."""

    def __init__(self, name: object, found: int, known: int) -> None:
        super().__init__(
            f"{name}: format {found} comes from a newer Anakata (this one reads format {known}). "
            "Update the game to open it."
        )


class CannotSaveError(GameError):
    """A write failed. What was stored before is still whole."""


class NoGraphicsError(GameError):
    """There is no display, or no usable OpenGL."""

    status = 3


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word of which `word` is most likely a misspelling, if there is one."""
    word = word[:100].lower()
    matches = difflib.get_close_matches(word, sorted(known), 5, LEAST_LIKENESS)
    # A slip of the fingers seldom changes the first letter of a word and others too.
    likely = (
        each for each in matches if each[0] == word[0] or difflib.get_close_matches(word, [each], 1, 0.8)
    )
    return next(likely, None)


def nearest(word: str, known: Iterable[str]) -> str:
    """For a message about a misspelt word: " (the nearest is 'fov')", or nothing if none is like it."""
    found = closest(word, known)
    return f" (the nearest is {found!r})" if found else ""
