"""A world file as a maze in a pack: any world with a goal, such as `anakata maze` writes."""

import hashlib
import zipfile
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

from game.errors import BadInputError
from game.formats.world_file import read_world
from game.storage.files import file_version

PREFIX = "mazes/content/"
# A maker may change these without making it another maze.
NOT_IN_KEY = ("format.npy", "name.npy", "builder.npy")


class MazeHeading(NamedTuple):
    """What a list shows of a maze's file."""

    name: str
    key: str  # under which its best win is stored


def read_maze_heading(path: Path) -> MazeHeading:
    return _heading(path, file_version(path))


@lru_cache(1000)
def _heading(path: Path, version: object) -> MazeHeading:
    world = read_world(path)
    if world.is_chamber or not len(world.goals()):
        cause = "it has a chamber's parts" if world.is_chamber else "it has no goal block"
        raise BadInputError(f"{path}: not a maze, as {cause}. Make one with 'anakata maze'.")
    return MazeHeading(world.name, maze_key(path))


def maze_key(file: Path | IO[bytes]) -> str:
    """The key of a maze's wins: a digest of its arrays, however they are packed. It must never change."""
    with zipfile.ZipFile(file) as archive:
        arrays = sorted((each.filename, each.file_size, each.CRC) for each in archive.infolist())
    played = [array for array in arrays if array[0] not in NOT_IN_KEY]
    return PREFIX + hashlib.sha256(repr(played).encode()).hexdigest()[:16]
