"""The lines of a chamber's solution, such as `walk x=8 z=14`."""

import re
from dataclasses import dataclass, field
from enum import Enum

from game.errors import BadInputError
from game.space.axes import Axis, Plane
from game.world import scene_keys as keys

MAX_INTENTS = 200
AXES, PLANES = tuple(map(str, Axis)), tuple(map(str, Plane))
QUARTERS = ("face ana", "face kata", "swap ana", "swap kata")
NUMBER = keys.number(-10_000, 10_000)


class Verb(Enum):
    """What a step of a solution may do, with the names of its numbers and an example."""

    WALK = AXES, "walk x=8 z=14"
    SLIDE = AXES, "slide w=4.5"
    JUMP = AXES, "jump z=9"
    LOOK = AXES, "look x=8 y=2 z=20"
    TURN = (), "turn face ana"
    TILT = ("xw", "zw"), "tilt zw=45"
    ALIGN = (), "align"
    TAKE = (), "take key"
    PUT = AXES, "put x=8 y=1.6 z=9"
    TWIST = PLANES, "twist xw=180"
    THROW = ("ana",), "throw ana=15"
    RIDE = (), "ride red"
    WAIT = ("seconds",), "wait seconds=2"


@dataclass(frozen=True)
class Intent:
    text: str
    verb: Verb
    word: str = ""  # a name, or a quarter turn
    numbers: dict[str, float] = field(default_factory=dict)


def parse_intent(text: str) -> Intent:
    first, *rest = re.sub(r"\s*=\s*", "=", text.lower().replace(",", " ")).split() or [""]
    verb: Verb = keys.one_of({verb.name.lower(): verb for verb in Verb})(first)
    known, example = verb.value
    pairs = [word.split("=", 1) for word in rest if "=" in word]
    word = " ".join(word for word in rest if "=" not in word and word not in ("to", "at", "for"))
    worded = {Verb.TURN: word in QUARTERS, Verb.WAIT: bool(word) != bool(pairs)}
    worded |= dict.fromkeys((Verb.TAKE, Verb.RIDE), bool(word))
    bare = verb in (Verb.ALIGN, Verb.PUT, Verb.THROW)
    if not worded.get(verb, not word and (bare or bool(pairs))) or any(
        name not in known for name, _ in pairs
    ):
        raise BadInputError(f"this is not how '{first}' is written. An example: {example}")
    return Intent(text, verb, word, {name: NUMBER(number) for name, number in pairs})


def read_intents(value: object) -> tuple[Intent, ...]:
    """A text with an intent on each line, or a list of them."""
    texts = map(keys.string, value) if isinstance(value, list) else keys.string(value).splitlines()
    lines = [line for text in texts if (line := keys.line(text.partition("#")[0]))]
    if len(lines) > MAX_INTENTS:
        raise BadInputError(f"there are {len(lines):,} lines, and the limit is {MAX_INTENTS}.")
    intents = []
    for line in lines:
        with keys.within(f"'{line}'"):
            intents.append(parse_intent(line))
    return tuple(intents)
