"""A kind of creature, as a TOML file describes it."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cache, cached_property
from importlib import resources
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError, NewerFormatError
from game.space.axes import Matrix, Plane, Vector
from game.space.rotations import rotation
from game.toml_advice import parse_toml
from game.world import scene_keys as keys
from game.world.scene_keys import SceneKey, Values

FORMAT = 1
MAX_BYTES = 64 * 1024
MAX_PARTS = 96  # with their copies
MAX_NOTES = 8
LARGEST = 24.0  # cells from its feet
MAX_WALKER_RADIUS = 1.0
# The kinds of country, in the order of the generator's numbers.
COUNTRIES = (
    *("meadow", "blossom grove", "autumn wood", "birch wood", "pine forest", "heath", "desert", "mesas"),
    *("mountains", "marsh", "shore", "lake", "river"),
)


class Habit(Enum):
    FOLLOW = "follow"  # keeps the player company
    GRAZE = "graze"  # walks with its flock, and shies
    FLY = "fly"
    SWIM = "swim"
    DRIFT = "drift"  # high over everything


class Role(IntEnum):
    """How a part moves."""

    BODY = 0
    HEAD = 1
    EYE = 2
    LEG = 3
    WING = 4
    TAIL = 5
    EAR = 6


class Note(NamedTuple):
    start: float  # hertz
    end: float
    seconds: float


class Anatomy(NamedTuple):
    """Capsules, with a row for each. The axes are right, up, forward and ana, from between the feet."""

    starts: Matrix
    ends: Matrix  # of a limb, the end that swings
    radii: Vector
    colours: Matrix
    glows: Vector
    roles: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Species:
    key: str  # its file's stem, which saves keep
    name: str
    note: str  # for the journal
    habit: Habit
    pace: float  # cells a second
    run: float
    stride: float  # cells that it goes in one round of its gait
    bounce: float  # cells by which its gait lifts it
    radius: float  # of the room that it needs, along the ground
    height: float
    shy: float  # cells from the player, within which it moves away
    bolt: float  # and within which it flees out of the slice
    altitude: float  # cells over the ground, of one that flies
    range: float  # cells that it strays from home
    flock: int
    countries: frozenset[int]
    share: float  # of the plots in those countries, that have a flock
    call: tuple[Note, ...]
    anatomy: Anatomy

    @cached_property
    def extent(self) -> float:
        """The radius of a ball round its feet that holds it."""
        starts, ends, radii, *_ = self.anatomy
        return float((np.linalg.norm([starts, ends], axis=2) + radii).max())


def _countries(value: object) -> frozenset[int]:
    read = keys.one_of({name: number for number, name in enumerate(COUNTRIES)})
    return frozenset(map(read, keys.names(value)))


def _call(value: object) -> tuple[Note, ...]:
    notes: list[Any] = value if isinstance(value, list) else [value]
    if len(notes) > MAX_NOTES or not all(isinstance(note, list) and len(note) == 3 for note in notes):
        raise BadInputError(f"write up to {MAX_NOTES} notes, each as [from hertz, to hertz, seconds].")
    pitch, length = keys.number(30, 6000), keys.number(0.02, 4)
    return tuple(Note(pitch(start), pitch(end), length(seconds)) for start, end, seconds in notes)


_QUARTER = rotation(Plane.XW, np.pi / 2).round()
COPIES = {
    1: [np.eye(4)],
    2: [np.eye(4), np.diag([-1.0, 1, 1, 1])],  # left and right
    4: [np.linalg.matrix_power(_QUARTER, turns) for turns in range(4)],  # and ana and kata
}


def _copies(value: object) -> int:
    if (count := int(keys.number(1, 4, whole=True)(value))) not in COPIES:
        raise BadInputError("a part has 1, 2 or 4 copies.")
    return count


_PLACE = keys.four(keys.number(-LARGEST, LARGEST))
PART_KEYS = {
    "from": SceneKey(_PLACE),
    "to": SceneKey(_PLACE, None),
    "radius": SceneKey(keys.number(0.005, LARGEST / 4)),
    "colour": SceneKey(keys.colour),
    "glow": SceneKey(keys.number(0, 1), 0.0),
    "role": SceneKey(keys.one_of({role.name.lower(): role for role in Role}), Role.BODY),
    "copies": SceneKey(_copies, 1),
}
KEYS = {
    "format": SceneKey(keys.number(1, FORMAT, whole=True)),
    "name": SceneKey(keys.line),
    "note": SceneKey(keys.line, ""),
    "habit": SceneKey(keys.one_of({habit.value: habit for habit in Habit})),
    "pace": SceneKey(keys.number(0.1, 10), 1.2),
    "run": SceneKey(keys.number(0.1, 10), 4.0),
    "stride": SceneKey(keys.number(0.05, 50), 1.0),
    "bounce": SceneKey(keys.number(0, 1), 0.03),
    "radius": SceneKey(keys.number(0.05, MAX_WALKER_RADIUS), 0.35),
    "height": SceneKey(keys.number(0.05, 4), 0.9),
    "shy": SceneKey(keys.number(0, 20), 0.0),
    "bolt": SceneKey(keys.number(0, 20), 0.0),
    "altitude": SceneKey(keys.number(0, 40), 3.0),
    "range": SceneKey(keys.number(1, 40), 10.0),
    "flock": SceneKey(keys.number(1, 12, whole=True), 1),
    "countries": SceneKey(_countries, frozenset()),
    "share": SceneKey(keys.number(0, 1), 0.2),
    "call": SceneKey(_call, ()),
    "part": keys.tables(MAX_PARTS),
}


def parse_species(text: str, key: str, source: object) -> Species:
    with keys.within(source):
        table = parse_toml(text)
    found = next((value for name, value in table.items() if name.lower() == "format"), None)
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(source, found, FORMAT)
    with keys.within(source):
        values = keys.read_table(table, KEYS)
        anatomy = _anatomy(keys.each("part", values.pop("part"), PART_KEYS, dict))
    del values["format"]
    values["flock"] = int(values["flock"])
    return Species(key=key, anatomy=anatomy, **values)


def _anatomy(parts: tuple[Values, ...]) -> Anatomy:
    rows = [
        (
            turn @ part["from"],
            turn @ (part["from"] if part["to"] is None else part["to"]),
            *(part[name] for name in ("radius", "colour", "glow", "role")),
        )
        for part in parts
        for turn in COPIES[part["copies"]]
    ]
    if not 0 < len(rows) <= MAX_PARTS:
        raise BadInputError(f"it has {len(rows)} parts with their copies. Give it from 1 to {MAX_PARTS}.")
    return Anatomy(*map(np.array, zip(*rows, strict=True)))


@cache
def shipped_species() -> dict[str, Species]:
    files = sorted((resources.files("assets") / "land" / "creatures").iterdir(), key=lambda file: file.name)
    stems = {file.name.removesuffix(".toml"): file for file in files}
    return {stem: parse_species(file.read_text("utf-8"), stem, file) for stem, file in stems.items()}
