"""What the player has done in the lab."""

import msgspec

from game.storage.progress import Progress

KEY = "lab"
# Release 1.1 stored the tour's steps by their titles.
KEYS_BY_OLD_TITLE = {
    "A ball visits a flat world": "ball",
    "A hypersphere visits us": "hypersphere",
    "The hexagon in the cube": "hexagon",
    "Two cells that we cannot see": "hidden-cells",
    "The octahedron in the tesseract": "octahedron",
    "Unfold them": "nets",
    "A flat hand": "flat-hand",
    "Left into right": "hand",
    "Undo a knot": "knot",
    "A hundred and twenty cells": "120-cell",
}


class LabRecord(msgspec.Struct, frozen=True):
    steps: frozenset[str] = frozenset()  # the keys of the tour's steps that are done
    stars: int = 0  # of the best game of matching
    seconds: float = 0.0


def lab_record(progress: Progress) -> LabRecord:
    record = progress.get(KEY, LabRecord) or LabRecord()
    steps = frozenset(KEYS_BY_OLD_TITLE.get(step, step) for step in record.steps)
    return msgspec.structs.replace(record, steps=steps)


def record_visit(progress: Progress) -> bool:
    """Record that the lab has been opened, and say whether this is the first time."""
    if progress.get(KEY, LabRecord) is not None:
        return False
    progress.update(KEY, LabRecord, lambda old: old or LabRecord())
    return True


def save_step(progress: Progress, key: str) -> None:
    def added(old: LabRecord | None) -> LabRecord:
        old = old or LabRecord()
        return LabRecord(old.steps | {key}, old.stars, old.seconds)

    progress.update(KEY, LabRecord, added)


def save_match(progress: Progress, stars: int, seconds: float) -> None:
    """More stars are better, and then less time."""

    def best(old: LabRecord | None) -> LabRecord:
        old = old or LabRecord()
        return LabRecord(old.steps, stars, seconds) if (stars, -seconds) > (old.stars, -old.seconds) else old

    progress.update(KEY, LabRecord, best)
