"""The window's size, which is remembered from one start to the next."""

from typing import Annotated

import msgspec

from game.storage.progress import Progress

KEY = "window"
Side = Annotated[int, msgspec.Meta(ge=1, le=1 << 15)]


class WindowRecord(msgspec.Struct, frozen=True):
    size: tuple[Side, Side]


def window_size(progress: Progress) -> tuple[int, int] | None:
    record = progress.get(KEY, WindowRecord)
    return record.size if record else None


def save_window_size(progress: Progress, size: tuple[int, int]) -> None:
    progress.put(KEY, WindowRecord(size))
