"""The options that several commands share, and how their texts are read."""

import re
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from game.errors import BadInputError
from game.formats.world_arrays import FARTHEST
from game.formats.world_file import is_scene, read_world
from game.space.axes import Vector
from game.space.frames import Pose, parse_turns
from game.world.collider import starting_eye
from game.world.maze import MazeStyle
from game.world.scene import Scene

MAX_SIDE_PIXELS = 8192

Size = Annotated[str, typer.Option(metavar="XxYxZxW", help="Rooms along each axis.")]
StyleOption = Annotated[
    MazeStyle, typer.Option(case_sensitive=False, help="The same seed gives the same doors in each.")
]
Eye = Annotated[str | None, typer.Option(metavar="X,Y,Z,W", help="By default, the world's start.")]
Turn = Annotated[str | None, typer.Option(metavar="xw=30,zw=-20", help="Degrees, from left to right.")]
Land = Annotated[
    int | None, typer.Option(min=0, metavar="SEED", help="The endless land of this seed, in place of a file.")
]
Fov = Annotated[float, typer.Option(help="Degrees across the picture.")]
Resolution = Annotated[str, typer.Option(metavar="WxH", help="Pixels.")]
QualityOption = Annotated[
    str, typer.Option(metavar="low|medium|high", help="High adds anti-aliasing and sharp shadows.")
]


def parse_eye(text: str, farthest: float = FARTHEST) -> Vector:
    try:
        eye = np.array([float(part) for part in text.split(",")])
    except ValueError:
        eye = np.zeros(0)
    if eye.shape != (4,) or not (np.abs(eye) <= farthest).all():
        raise BadInputError(
            f"--eye '{text}' is not four numbers within {farthest:,.0f} of 0. Write it as 1.5,2,3,4."
        )
    return eye


def parse_resolution(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match or not all(1 <= int(side) <= MAX_SIDE_PIXELS for side in match.groups()):
        raise BadInputError(
            f"--resolution '{text}' is not two sides of 1 to {MAX_SIDE_PIXELS} pixels. Write it as 1280x720."
        )
    return int(match[1]), int(match[2])


def check_fov(fov: float) -> float:
    if not 0 < fov < 180:
        raise BadInputError(f"--fov {fov:g} cannot be drawn. Give an angle between 0 and 180 degrees.")
    return fov


def pose_in(world: Scene, eye: str | None, turn: str | None) -> Pose:
    return Pose(
        starting_eye(world) if eye is None else parse_eye(eye),
        world.facing if turn is None else parse_turns(turn),
    )


def pose_in_land(seed: int, eye: str | None, turn: str | None) -> Pose:
    from game.land.dimensions import EXTENT
    from game.land.generator import start_pose

    start = start_pose(seed)
    return Pose(
        start.eye if eye is None else parse_eye(eye, EXTENT + 1),
        start.frame if turn is None else parse_turns(turn),
    )


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal's stderr, which leaves no trace. Yields the function that moves it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.__stderr__)  # the bar needs the escape codes that sys.stderr spells out
    with Progress(console=console, transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(label, total=1)
        yield lambda done: bars.update(task, completed=done)


def open_scene(path: Path, expected: bool = False) -> Scene:
    """A scene file, or a world file as a scene. Where a scene is `expected`, it may have any name."""
    if is_scene(path) or (expected and not zipfile.is_zipfile(path)):
        from game.storage.scenes import read_scene

        return read_scene(path)
    world = read_world(path)
    for warning in world.warnings:
        print(warning, file=sys.stderr)
    return world


def say_if_compiling() -> None:
    from game.physics.warmup import is_compiled

    if not is_compiled():
        print("Compiling the physics, this once. It takes about half a minute.", file=sys.stderr)
