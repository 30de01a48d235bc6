"""Which part of the game was played last, so that the main menu can offer more of it."""

import os
import time
from enum import StrEnum, auto
from pathlib import Path

import msgspec

from game.storage.progress import Progress

KEY = "last-played"


class Game(StrEnum):
    PUZZLES = auto()
    ROAM = auto()  # chambers and mazes
    SANDBOX = auto()
    TOYS = auto()


class LastPlayed(msgspec.Struct, frozen=True, omit_defaults=True):
    game: Game = Game.PUZZLES
    file: bytes | None = None  # in the sandbox, the world's path, if it has one
    building: bool = False
    when: float = 0.0  # seconds since 1970
    roaming: bool = False  # only read: release 1.1 stored this in place of the game

    @property
    def path(self) -> Path | None:
        return None if self.file is None else Path(os.fsdecode(self.file))


def last_played(progress: Progress) -> LastPlayed:
    record = progress.get(KEY, LastPlayed) or LastPlayed()
    return LastPlayed(Game.ROAM) if record.roaming else record


def save_last_played(
    progress: Progress, game: Game, world: Path | None = None, building: bool = False
) -> None:
    if game is Game.SANDBOX:
        progress.put(
            KEY, LastPlayed(game, os.fsencode(world.absolute()) if world else None, building, time.time())
        )
    elif game is not last_played(progress).game:
        progress.put(KEY, LastPlayed(game))
