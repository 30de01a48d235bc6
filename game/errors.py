"""The failures that a player can cause or mend. Each message names the cause and the mend."""

import difflib
from collections.abc import Iterable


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


def nearest(word: str, known: Iterable[str]) -> str:
    """For a message about a misspelt word: " (the nearest is 'fov')", or nothing if none is like it."""
    found = difflib.get_close_matches(word[:100].lower(), sorted(known), 1)
    return f" (the nearest is {found[0]!r})" if found else ""
