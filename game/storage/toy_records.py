"""The best score at each scene's challenge. Like a chamber's win, it goes by the scene's content."""

import msgspec

from game.storage.progress import Progress


class ToyRecord(msgspec.Struct, frozen=True):
    score: float
    text: str  # the score with its unit, for a list that has not built the scene
    met_goal: bool


def toy_record(progress: Progress, digest: str) -> ToyRecord | None:
    return progress.get(f"toy/{digest}", ToyRecord)


def save_toy_record(progress: Progress, digest: str, record: ToyRecord) -> None:
    progress.update(
        f"toy/{digest}", ToyRecord, lambda old: old if old and old.score >= record.score else record
    )
