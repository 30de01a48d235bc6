"""What the player has done in the lab."""

import msgspec

from game.storage.progress import Progress

KEY = "lab"


class LabRecord(msgspec.Struct, frozen=True):
    steps: frozenset[str] = frozenset()  # the titles of the tour's steps that are done
    stars: int = 0  # of the best game of matching
    seconds: float = 0.0


def lab_record(progress: Progress) -> LabRecord:
    return progress.get(KEY, LabRecord) or LabRecord()


def keep_step(progress: Progress, title: str) -> None:
    def added(old: LabRecord | None) -> LabRecord:
        old = old or LabRecord()
        return LabRecord(old.steps | {title}, old.stars, old.seconds)

    progress.update(KEY, LabRecord, added)


def keep_match(progress: Progress, stars: int, seconds: float) -> None:
    """More stars are better, and then less time."""

    def best(old: LabRecord | None) -> LabRecord:
        old = old or LabRecord()
        return LabRecord(old.steps, stars, seconds) if (stars, -seconds) > (old.stars, -old.seconds) else old

    progress.update(KEY, LabRecord, best)
