"""Replay files: JSON that holds its own level or world, so that it plays anywhere and for ever."""

import copy
import io
import time
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from game.errors import BadInputError, CannotSaveError, NewerFormatError
from game.formats.world_file import decode_world, encode_world
from game.roam.log import PATH_RATE
from game.roam.run import Run
from game.roam.timeline import Sample, Timeline
from game.space.frames import is_orthonormal
from game.storage.files import home, newest_first, read_limited, unused_path, write_atomically
from game.world.maze import MazeRecipe
from game.world.scene import Scene

FORMAT = 2  # which added chambers. The other kinds are still written as 1, so that older releases play them.
MAX_BYTES = 64 * 1024 * 1024
FRAME_TOLERANCE = 0.05  # enough for a frame that another program has rounded to two decimals
MAX_LINE_LENGTH = 80  # of a name, as it is shown

Count = Annotated[int, msgspec.Meta(ge=0, le=2**31)]


class PuzzleReplay(msgspec.Struct, frozen=True, tag="puzzle", tag_field="kind"):
    level: str  # the text of a level file
    moves: str  # as `anakata check` takes them
    format: int = 1
    hints: Annotated[int, msgspec.Meta(ge=0)] | None = None  # release 1.0 did not count them
    player: str = ""
    place: str = ""  # the level's pack, and its number there


class RoamReplay(msgspec.Struct, frozen=True, tag_field="kind"):
    world: bytes  # a world file
    rate: Annotated[float, msgspec.Meta(ge=1, le=240)]  # samples a second
    path: Annotated[list[Sample], msgspec.Meta(min_length=1)]  # the eye, then the frame row by row
    # Releases up to 1.1 recorded none of these.
    aids: list[str] | None = None  # as a run's log has them
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None = None
    player: str = ""
    place: str = ""  # the name of the chamber or the world

    @property
    def length(self) -> float:
        """In seconds."""
        return self.seconds or len(self.path) / self.rate


class MazeReplay(RoamReplay, frozen=True, tag="maze"):
    format: int = 1
    finds: dict[str, Count] = {}  # in halls, as a run's log has them
    recipe: MazeRecipe | None = None

    def __post_init__(self) -> None:
        if self.recipe and not (
            len(self.recipe.size) == 4 and min(*self.recipe.size, self.recipe.seed + 1) > 0
        ):
            raise ValueError("a maze has four room counts of 1 or more, and a seed of 0 or more")


class ChamberReplay(RoamReplay, frozen=True, tag="chamber"):
    format: int = 2
    timeline: Timeline = msgspec.field(default_factory=Timeline)
    hints: Count = 0


class Header(msgspec.Struct):
    format: int


Replay = PuzzleReplay | MazeReplay | ChamberReplay


def one_line(text: str) -> str:
    """A name from a file or a setting, as it can be shown."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:MAX_LINE_LENGTH])
    return " ".join(printable.split())


def replay_scene(replay: RoamReplay, source: str) -> Scene:
    return decode_world(io.BytesIO(replay.world), source)


def replay_of(
    run: Run, player: str = "", place: str = "", recipe: MazeRecipe | None = None
) -> MazeReplay | ChamberReplay:
    """The run so far. It is a chamber's replay if the run has a timeline."""
    log = run.log
    path = log.samples(run.pose)
    shared = (PATH_RATE, path, sorted(log.aids), run.seconds, player, place)
    if run.timeline is None:
        return MazeReplay(encode_world(run.scene), *shared, finds=log.finds.copy(), recipe=recipe)
    if run.timeline.is_full:
        raise CannotSaveError("Not saved, as the run is longer than a replay can hold.")
    run.timeline.sample(len(path) - 1)
    timeline = copy.deepcopy(run.timeline.recorded)
    return ChamberReplay(encode_world(run.first_scene), *shared, timeline=timeline, hints=log.hints)


def read_replay(path: Path) -> Replay:
    try:
        text = read_limited(path, MAX_BYTES).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=Header).format) > FORMAT:
            raise NewerFormatError(path, version, FORMAT)
        replay: Replay = msgspec.json.decode(text, type=Replay)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInputError(f"{path}: not a whole replay ({error}). Save it again from the game.") from error
    if isinstance(replay, MazeReplay):
        frames = np.array(replay.path)[:, 4:].reshape(-1, 4, 4)
        if not is_orthonormal(frames.swapaxes(1, 2), FRAME_TOLERANCE):
            raise BadInputError(f"{path}: it holds a frame that is not a rotation. Save it again.")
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
