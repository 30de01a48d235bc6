"""The options of commands that write films."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, TypeVar

import numpy as np
import typer

from game.errors import BadInputError
from game.formats.world_arrays import FARTHEST
from game.space.axes import Axis
from game.space.frames import Pose, parse_turns
from modes.cli.options import progress

T = TypeVar("T")
FilmSeconds = Annotated[float, typer.Option(help="The length of a film.")]
Fps = Annotated[float, typer.Option(help="A film's frames a second: up to 120, or 50 in a GIF.")]


def film_frames(seconds: float, rate: float) -> int:
    from game.storage.films import MAX_SECONDS, check_rate

    check_rate(rate)
    if not 0 < seconds <= MAX_SECONDS:
        raise BadInputError(f"--seconds {seconds:g}: a film lasts more than 0 and up to {MAX_SECONDS}.")
    return max(2, round(seconds * rate))


def with_progress(items: Iterable[T], count: int, label: str = "Filming") -> Iterator[T]:
    """The same items, under a progress bar."""
    with progress(label) as report:
        for number, item in enumerate(items):
            report(number / count)
            yield item


def parse_sweep(text: str) -> Callable[[Pose, float], Pose]:
    """For a text such as `w=3,xw=90`: what becomes of a pose, from 0 at the start to 1 at the end."""
    shift = np.zeros(4)
    turns = []
    for part in text.split(","):
        name, _, number = part.partition("=")
        try:
            amount = float(number)
            if (axis := Axis.__members__.get(name.strip().upper())) is None:
                parse_turns(part)
                turns.append((name, amount))
            else:
                shift[axis] += amount
        except (ValueError, BadInputError):
            amount = math.nan
        if not abs(amount) <= FARTHEST:
            raise BadInputError(
                f"--sweep '{part}' is neither cells along an axis nor degrees in a plane. Write w=3 or xw=90."
            )

    def swept(pose: Pose, fraction: float) -> Pose:
        turn = parse_turns(",".join(f"{name}={amount * fraction}" for name, amount in turns))
        return Pose(pose.eye + fraction * shift, pose.frame @ turn)

    return swept
