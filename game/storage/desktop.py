"""What is remembered from one start to the next: the window's size, and the game last played."""

from typing import Annotated

import msgspec

from game.storage.progress import Progress

WINDOW, LAST_PLAYED = "window", "last-played"
Side = Annotated[int, msgspec.Meta(ge=1, le=1 << 15)]


class WindowRecord(msgspec.Struct, frozen=True):
    size: tuple[Side, Side]


class LastPlayed(msgspec.Struct, frozen=True):
    roaming: bool


def window_size(progress: Progress) -> tuple[int, int] | None:
    record = progress.get(WINDOW, WindowRecord)
    return record.size if record else None


def keep_window_size(progress: Progress, size: tuple[int, int]) -> None:
    progress.put(WINDOW, WindowRecord(size))


def was_roaming(progress: Progress) -> bool:
    return progress.get(LAST_PLAYED, LastPlayed) == LastPlayed(roaming=True)


def note_playing(progress: Progress, roaming: bool) -> None:
    if was_roaming(progress) != roaming:
        progress.put(LAST_PLAYED, LastPlayed(roaming))
