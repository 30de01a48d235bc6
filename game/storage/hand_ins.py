"""The hand-in file: one player's results as JSON, each row sealed so that a change to it shows."""

import hashlib
import json
import re
import unicodedata
import uuid
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from game.errors import BadInputError, CannotSaveError, NewerFormatError
from game.storage.files import read_limited, write_atomically
from game.storage.progress import Progress
from game.storage.results import Result
from game.storage.settings import MAX_NAME_LENGTH

FORMAT = 1
MAX_BYTES = 32 * 2**20
MAX_RESULTS = 10_000
GAME_FOLDER_ID_KEY = "class/home"


class HandInFile(msgspec.Struct, frozen=True):
    format: Annotated[int, msgspec.Meta(ge=1)]
    player: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    handed_in: date
    results: Annotated[list[Result], msgspec.Meta(min_length=1, max_length=MAX_RESULTS)]


class _GameFolderId(msgspec.Struct, frozen=True):
    """Tells one game folder from another."""

    tag: str


def seal(player: str, result: Result) -> str:
    """A checksum of a row and its player. It has no secret, so it shows an edit but not a forgery."""
    unsealed = msgspec.structs.replace(result, seal="")
    return hashlib.sha256(msgspec.json.encode([player, unsealed], order="sorted")).hexdigest()[:16]


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise BadInputError("A hand-in needs your name. Type it first.")
    if len(name) > MAX_NAME_LENGTH:
        raise BadInputError(f"A name has at most {MAX_NAME_LENGTH} characters. Give a shorter one.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadInputError("That name holds a character that is not text. Type it again.")
    return name


def hand_in_name(progress: Progress, player: str, title: str) -> str:
    """A file name that is the same when one hands in again, but differs from a namesake's."""
    progress.update(GAME_FOLDER_ID_KEY, _GameFolderId, lambda old: old or _GameFolderId(uuid.uuid4().hex))
    mine = repr((progress.get(GAME_FOLDER_ID_KEY, _GameFolderId), player, title))
    words = [re.sub(r"[\W_]+", "-", text.lower())[:24].strip("-") for text in (player, title)]
    return "-".join([*filter(None, words), hashlib.sha256(mine.encode()).hexdigest()[:6]]) + ".json"


def write_hand_in(path: Path, player: str, results: list[Result]) -> None:
    """Seal the results and write them. `player` has passed `checked_name`."""
    sealed = [msgspec.structs.replace(result, seal=seal(player, result)) for result in results]
    data = msgspec.json.encode(HandInFile(FORMAT, player, date.today(), sealed))
    if len(data) > MAX_BYTES or len(results) > MAX_RESULTS:
        raise CannotSaveError(f"{path}: not saved, as it is more than a hand-in holds. Hand in one pack.")
    write_atomically(path, data + b"\n")


def read_hand_in(path: Path) -> HandInFile:
    try:
        table = json.loads(read_limited(path, MAX_BYTES))
        if isinstance(table, dict) and isinstance(found := table.get("format"), int) and found > FORMAT:
            raise NewerFormatError(path, found, FORMAT)
        hand_in = msgspec.convert(table, HandInFile)
        msgspec.json.encode(hand_in)  # JSON can spell half of a character, which cannot be written again
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise BadInputError(f"{path}: not a hand-in, or not a whole one. Ask for it again.") from error
    except (ValueError, RecursionError, OverflowError) as error:
        raise BadInputError(f"{path}: not a whole hand-in ({error}). Ask for it again.") from error
    return hand_in
