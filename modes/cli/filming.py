"""The options of commands that write films."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias, TypeVar

import numpy as np
import typer

from game.errors import BadInputError
from game.formats.world_arrays import FARTHEST
from game.space.axes import Axis
from game.space.frames import Pose, parse_turns
from game.world.film_camera import Shot
from modes.cli.options import progress

T = TypeVar("T")
CameraMove: TypeAlias = Callable[[Shot], list[Shot]]  # from the view that the other options give, to a film's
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


def sweep_move(text: str, seconds: float, rate: float) -> CameraMove:
    swept = parse_sweep(text)
    fractions = np.linspace(0, 1, film_frames(seconds, rate))
    return lambda first: [first._replace(pose=swept(first.pose, fraction)) for fraction in fractions]


def camera_move(path: Path, seconds: float, rate: float, to_last_key: bool) -> CameraMove:
    """The film stops one frame short of its end, so that one which ends as it began loops with no pause."""
    from game.storage.films import MAX_SECONDS
    from game.storage.scenes import read_camera_file
    from modes.camera_path import CameraPath

    camera = read_camera_file(path)
    if camera.follow is not None:
        raise BadInputError(f"{path}: its camera follows a body, which only 'anakata simulate' moves.")
    if to_last_key:
        seconds = max((key.seconds for key in camera.keys), default=0) or seconds
        if seconds > MAX_SECONDS:
            raise BadInputError(f"{path}: its last key is past a film's limit of {MAX_SECONDS} seconds.")
    return partial(CameraPath(camera).shots, np.arange(film_frames(seconds, rate)) / rate)
