"""A plan of halls as the tables of a world file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.space.axes import Cell, Face
from game.world.halls.plan import KEY_NAMES, ORIENTATIONS, SIDE, TURN, DoorLock, HallPlan, Theme

# The most rows and the columns of each, and what a row holds.
HALL_TABLES = {"halls": (100_000, 2), "locks": (100_000, 6), "keys": (len(KEY_NAMES), 4), "gems": (7, 4)}
HALL_ROWS = {
    "halls": "a room's theme and orientation",
    "locks": "a room's x, y, z and w, its door's axis, and a key's number or -1",
    "keys": "x, y, z, w",
    "gems": "x, y, z, w",
}


def hall_arrays(plan: HallPlan) -> dict[str, NDArray[Any]]:
    return {
        "halls": np.column_stack([plan.themes.ravel(), plan.orientations.ravel()]),
        "locks": np.reshape([[*lock.room, lock.face.axis, lock.key] for lock in plan.locks], (-1, 6)),
        "keys": plan.keys,
        "gems": plan.gems,
    }


def stored_halls(found: Mapping[str, NDArray[Any]], room: int, cells: Cell) -> HallPlan | None:
    if not found.keys() & HALL_TABLES.keys():
        return None
    halls, locks, keys, gems = (found.get(key, np.zeros((0, size[1]))) for key, size in HALL_TABLES.items())
    counts = np.array(cells) // (SIDE + 1)
    if room != SIDE or len(halls) != counts.prod():
        raise BadInputError(f"'halls' must have a row for each room, and 'room' must be {SIDE}.")
    _check("halls", halls, 0, [len(Theme), ORIENTATIONS])
    _check("locks", locks, [0, 0, 0, 0, 0, TURN], [*counts, 4, len(keys)])
    _check("locks", locks[:, :4] + np.eye(4)[locks[:, 4].astype(int)], 0, counts)
    for key, places in (("keys", keys), ("gems", gems)):
        _check(key, np.floor(places), 1, np.array(cells) - 1)
    themes, orientations = halls.T.astype(np.uint8).reshape(2, *counts)
    rows = locks.astype(int).tolist()
    return HallPlan(
        themes,
        orientations,
        tuple(DoorLock(tuple(at), Face.of(axis, 1), key) for *at, axis, key in rows),
        keys,
        gems,
    )


def _check(key: str, rows: NDArray[Any], least: Any, beyond: Any) -> None:
    good = ((rows >= least) & (rows < beyond) & (rows == np.floor(rows))).all(axis=1)
    if not good.all():
        raise BadInputError(f"'{key}' row {good.argmin()} does not fit this maze. It holds {HALL_ROWS[key]}.")
