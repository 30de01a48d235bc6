"""Reading the tables of a scene file: each key has a reader, and each mistake is named with its place."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from game.errors import BadInputError, closest
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import parse_turns
from game.space.shape_names import names_of
from game.world.rigid import MAX_SPIN, Colour

Value = TypeVar("Value")
Reader: TypeAlias = Callable[[object], Any]
Values: TypeAlias = dict[str, Any]

REQUIRED = object()
MAX_TEXT = 200
FARTHEST = 10_000.0  # cells from the origin along any axis
SMALLEST_SIZE, LARGEST_SIZE = 0.02, 1000.0  # cells
# The words that people try in place of ours. They are answered with a suggestion, and not accepted.
SYNONYMS = {
    "at": "eye position pos place location centre center origin",
    "start": "position spawn player eye",
    "turn": "rotation rotate orientation angle",
    "facing": "direction rotation look turn",
    "toward": "direction",
    "size": "radius diameter scale dimensions width height length",
    "velocity": "speed",
    "spin": "angular_velocity",
    "mass": "weight density",
    "bounce": "restitution elasticity bounciness",
    "fixed": "static immovable",
    "shape": "type kind path file mesh model",
    "block": "material type kind",
    "name": "title id label",
    "hint": "description",
    "text": "label words message",
    "power": "intensity brightness",
    "format": "version",
    "from": "min start",
    "to": "max end",
    "body": "bodies object objects",
    "spotlight": "light lights",
    "prize": "goal gem",
    "key": "keys keyframe keyframes pose poses",
    "seconds": "time t",
    "follow": "target track body look_at",
    "distance": "offset",
    "fov": "zoom",
    "ball": "sphere",
    "box": "cube",
}


class SceneKey(NamedTuple):
    read: Reader
    default: object = REQUIRED


Keys: TypeAlias = dict[str, SceneKey]


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a place before the message of any mistake found inside."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{place}: {error}") from error


def read_table(table: Mapping[str, object], keys: Mapping[str, SceneKey]) -> Values:
    values: Values = {}
    for typed, value in table.items():
        name = typed.lower().replace("color", "colour")
        if name not in keys:
            raise BadInputError(f"there is no key {_quoted(typed)}. {suggestion(name, keys)}")
        if name in values:
            raise BadInputError(f"'{name}' is given twice. Keep one.")
        with within(name):
            values[name] = keys[name].read(value)
    for name, key in keys.items():
        if values.setdefault(name, key.default) is REQUIRED:
            raise BadInputError(f"'{name}' is missing. Add it.")
    return values


def suggestion(typed: str, known: Iterable[str]) -> str:
    known = list(known)
    by_meaning = (word for word in known if typed in SYNONYMS.get(word, "").split())
    meant = next(by_meaning, None) or closest(typed, known)
    return f"Did you mean '{meant}'?" if meant else f"Use one of: {', '.join(known)}."


def tables(most: int) -> SceneKey:
    """The key of tables that are written [[like.this]], which `each` then reads."""

    def read(value: object) -> list[dict[str, object]]:
        found: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(table, dict) for table in found):
            raise BadInputError("each of these is a table, under its name in [[double brackets]].")
        if len(found) > most:
            raise BadInputError(f"there are {len(found):,}, and the limit is {most:,}.")
        return found

    return SceneKey(read, ())


def each(
    name: str,
    found: Iterable[Mapping[str, object]],
    keys: Mapping[str, SceneKey],
    make: Callable[[Values], Value],
) -> tuple[Value, ...]:
    made = []
    for index, table in enumerate(found, 1):
        with within(f"[[{name}]] {index}"):
            made.append(make(read_table(table, keys)))
    return tuple(made)


def _quoted(value: object) -> str:
    shown = repr(value)
    return shown if len(shown) <= 60 else f"{shown[:60]}…"


def number(low: float, high: float, whole: bool = False) -> Callable[[object], float]:
    def read(value: object) -> float:
        try:
            found = float(value) if isinstance(value, int | float | str) else math.nan
        except (ValueError, OverflowError):
            found = math.nan
        if isinstance(value, bool) or not low <= found <= high or (whole and not found.is_integer()):
            kind = "a whole number" if whole else "a number"
            raise BadInputError(f"{_quoted(value)} is not {kind} from {low:,.10g} to {high:,.10g}.")
        return found

    return read


def four(read_one: Callable[[object], float], or_one: bool = False) -> Callable[[object], Vector]:
    def read(value: object) -> Vector:
        if or_one and not isinstance(value, list):
            return np.full(4, read_one(value))
        if not isinstance(value, list) or len(value) != 4:
            raise BadInputError(f"{_quoted(value)} is not four numbers. Write them as [x, y, z, w].")
        return np.array([read_one(item) for item in value])

    return read


def flag(value: object) -> bool:
    word = str(value).lower()
    if word not in ("true", "false", "1", "0"):
        raise BadInputError(f"{_quoted(value)} is neither true nor false.")
    return word in ("true", "1")


def string(value: object) -> str:
    if not isinstance(value, str):
        raise BadInputError(f'{_quoted(value)} is not text. Put it between "quotes".')
    return value.strip()


def line(value: object) -> str:
    text = " ".join(string(value).split())
    if len(text) > MAX_TEXT:
        raise BadInputError(f"{len(text):,} characters is over the limit of {MAX_TEXT}.")
    return text


def one_of(
    choices: Mapping[str, Value], aliases: Callable[[str], Iterable[str]] = lambda _: ()
) -> Callable[[object], Value]:
    """Case does not matter, and nor does the choice of space, hyphen or underscore."""

    def plain(name: str) -> str:
        return "".join(letter for letter in name.lower() if letter.isalnum())

    known = {plain(each): choice for name, choice in choices.items() for each in (name, *aliases(name))}

    def read(value: object) -> Value:
        if plain(name := line(value)) not in known:
            raise BadInputError(f"{_quoted(name)} is not known. {suggestion(name.lower(), choices)}")
        return known[plain(name)]

    return read


def shape_among(shapes: Mapping[str, Value]) -> Callable[[object], Value]:
    return one_of(shapes, names_of)


def colour(value: object) -> Colour:
    from PIL import ImageColor

    try:
        red, green, blue = ImageColor.getrgb("".join(line(value).split()))[:3]
    except ValueError:
        raise BadInputError(f'{_quoted(value)} is not a colour. Write it as "coral" or "#ff7f50".') from None
    return min(red / 255, 1.0), min(green / 255, 1.0), min(blue / 255, 1.0)


def turn(value: object) -> Matrix:
    return parse_turns(line(value))


def spin(value: object) -> Vector:
    """Radians a second in each Plane, from a text such as `xw=90,yz=-30`."""
    rates, names = np.zeros(len(Plane)), [str(plane) for plane in Plane]
    for part in filter(str.strip, line(value).lower().split(",")):
        name, _, degrees = map(str.strip, part.partition("="))
        try:
            name, sign = (name, 1) if name in names else (name[::-1], -1)
            rates[names.index(name)] += sign * math.radians(float(degrees))
        except ValueError:
            raise BadInputError(
                f"'{part}' is not a plane ({' '.join(names)}) and degrees a second. Write it as xw=90,yz=-30."
            ) from None
    if not math.hypot(*rates) <= MAX_SPIN:
        raise BadInputError(f"the limit is {math.degrees(MAX_SPIN):,.0f} degrees a second.")
    return rates


def names(value: object) -> tuple[str, ...]:
    """One name, or a list of them."""
    return tuple(map(name, value if isinstance(value, list) else [value]))


def lines(value: object) -> tuple[str, ...]:
    """One line, or a list of them. Empty ones are left out."""
    return tuple(filter(None, map(line, value if isinstance(value, list) else [value])))


def name(value: object) -> str:
    return line(value).lower()


PLACE = four(number(-FARTHEST, FARTHEST))
SIZE = four(number(SMALLEST_SIZE, LARGEST_SIZE), or_one=True)
NAMES = SceneKey(names, ())
