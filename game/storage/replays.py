"""Replay files: JSON that holds its own level or world, so that it plays anywhere and for ever."""

import time
from pathlib import Path
from typing import Annotated

import msgspec

from game.errors import BadInputError, CannotSaveError, NewerFormatError
from game.storage.files import home, newest_first, read_limited, unused_path, write_atomically

FORMAT = 1
MAX_BYTES = 64 * 1024 * 1024

Number = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Sample = Annotated[list[Number], msgspec.Meta(min_length=20, max_length=20)]


class PuzzleReplay(msgspec.Struct, frozen=True, tag="puzzle", tag_field="kind"):
    level: str  # the text of a level file
    moves: str  # as `anakata check` takes them
    format: int = FORMAT
    hints: Annotated[int, msgspec.Meta(ge=0)] | None = None  # release 1.0 did not count them


class MazeReplay(msgspec.Struct, frozen=True, tag="maze", tag_field="kind"):
    world: bytes  # a world file
    rate: Annotated[float, msgspec.Meta(ge=1, le=240)]  # samples a second
    path: Annotated[list[Sample], msgspec.Meta(min_length=1)]  # the eye, then the frame row by row
    format: int = FORMAT
    finds: dict[str, Annotated[int, msgspec.Meta(ge=0, le=2**31)]] = {}  # in halls, as a run's log has them
    aids: list[str] | None = None  # likewise; releases up to 1.1 did not record them


class Header(msgspec.Struct):
    format: int


Replay = PuzzleReplay | MazeReplay


def read_replay(path: Path) -> Replay:
    try:
        text = read_limited(path, MAX_BYTES).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=Header).format) > FORMAT:
            raise NewerFormatError(path, version, FORMAT)
        replay: Replay = msgspec.json.decode(text, type=Replay)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInputError(f"{path}: not a whole replay ({error}). Save it again from the game.") from error
    return replay


def write_replay(path: Path, replay: Replay) -> None:
    data = msgspec.json.encode(replay)
    if len(data) > MAX_BYTES:
        raise CannotSaveError(f"{path}: not saved, as the run is longer than a replay can hold.")
    try:
        msgspec.json.decode(data, type=Replay)
    except msgspec.ValidationError as error:
        raise CannotSaveError(f"{path}: not saved, as it could not be played again ({error}).") from error
    write_atomically(path, data)


def replays_folder() -> Path:
    return home() / "replays"


def saved_replays() -> list[tuple[Path, float]]:
    """The files in the player's folder and when each was written, the newest first."""
    return newest_first(replays_folder().glob("[!.]*.[jJ][sS][oO][nN]"))


def save_replay(replay: Replay) -> str:
    """Write a replay into the player's folder under a new name, and say how to watch it."""
    kind = replay.__struct_config__.tag
    path = unused_path(replays_folder() / f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}.json")
    write_replay(path, replay)
    return f"Saved as {path}. Watch it under Replays."
