"""The options of the lab's commands, and how their texts are read."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import typer

from game.errors import BadInputError
from game.lab.picture_style import Background
from game.space.axes import Axis, Matrix
from game.space.frames import parse_angles, parse_turns

MAX_OFFSETS = 10_000
ENDS = ("first", "last")  # the words for where the cut first and last touches the shape

BackgroundOption = Annotated[
    Background | None,
    typer.Option(case_sensitive=False, help="Of a picture or film. none is transparent.  [default: dark]"),
]
Labels = Annotated[bool, typer.Option("--labels", help="Write titles and captions on a picture or film.")]
Millimetres = Annotated[
    float | None, typer.Option(metavar="60", help="The longest side of a model, in millimetres.")
]


class Offsets(NamedTuple):
    """One offset, or with a count a range of them. Each end is a number or one of `ENDS`."""

    start: float | str
    end: float | str
    count_in_range: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Offsets":
        parts = text.split(":")
        if len(parts) == 1:
            return cls(_place(text, text), _place(text, text))
        if len(parts) != 3:
            raise BadInputError(f"--offset '{text}': a range is FROM:TO:COUNT. Write it as -1:1:51.")
        start, end = _place(parts[0], text), _place(parts[1], text)
        digits = parts[2].strip()
        count = float(digits) if digits.isascii() and digits.isdigit() else 0
        if not 1 <= count <= MAX_OFFSETS:
            raise BadInputError(f"--offset '{text}': COUNT is a whole number from 1 to {MAX_OFFSETS:,}.")
        if count == 1 and start != end:
            raise BadInputError(
                f"--offset '{text}': a range includes both ends, so COUNT must be 2 or more. "
                "For one cut, give one number."
            )
        return cls(start, end, int(count))

    def within(self, first_and_last: tuple[float, float]) -> Sequence[float]:
        """The offsets, for a shape that lies between these two."""
        from game.lab.measures import evenly_spaced

        start, end = (
            first_and_last[ENDS.index(place)] if isinstance(place, str) else place
            for place in (self.start, self.end)
        )
        return evenly_spaced(start, end, self.count_in_range or 1)


def parse_3d_turns(text: str, subject: str) -> Matrix:
    """The pose of something that has no w."""
    if any(Axis.W in plane.value for plane, _ in parse_angles(text)):
        raise BadInputError(f"{subject} is turned in three dimensions only. Use the planes xy, xz and yz.")
    return parse_turns(text)[:3, :3]


def _place(part: str, text: str) -> float | str:
    if (word := part.strip().lower()) in ENDS:
        return word
    try:
        offset = float(word.replace("−", "-"))
    except ValueError:
        offset = math.nan
    if not math.isfinite(offset):
        raise BadInputError(
            f"--offset '{text}': '{part}' is not a place. Give a number, such as 0.25, or first or last."
        )
    return offset
