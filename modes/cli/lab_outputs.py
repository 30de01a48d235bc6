"""Checking and writing the pictures, films and models of the lab's commands."""

from collections.abc import Iterable
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import BadInputError
from game.lab.picture_style import Background, PictureStyle
from modes.cli.filming import with_progress
from modes.cli.outputs import checked_output

if TYPE_CHECKING:
    from game.lab.models import Model
    from modes.lab.figure_camera import FigureCamera
    from modes.lab.figures import Figure

MM_RANGE = (0.1, 10_000)


class OutputKind(Enum):
    TEXT = "printed measures"
    SERIES = "a series"
    PICTURE = "a picture"
    FILM = "a film"
    MODEL = "a model"


def output_kind(
    output: Path | None, fps: float, source: Path | None = None, series: bool = False
) -> OutputKind:
    """What the output's name asks for, if that can be written."""
    from game.storage.films import FILM_FORMATS, check_film, names_a_film
    from game.storage.models import MODEL_FORMATS
    from game.storage.pictures import PICTURE_FORMATS

    if not output:
        return OutputKind.TEXT
    formats = dict.fromkeys((*PICTURE_FORMATS, *MODEL_FORMATS, *FILM_FORMATS, *([".csv"] if series else [])))
    suffix = checked_output(output, formats, [source]).suffix.lower()
    if names_a_film(output):
        check_film(output, fps)
        return OutputKind.FILM
    if suffix == ".csv":
        return OutputKind.SERIES
    return OutputKind.MODEL if suffix in MODEL_FORMATS else OutputKind.PICTURE


def refuse_unless(kind: OutputKind, option: str, *fitting: OutputKind) -> None:
    """Refuse an option that would have no effect on this kind of output."""
    if kind not in fitting:
        wanted = " or ".join(each.value for each in fitting)
        raise BadInputError(f"{option} is for {wanted}, not for {kind.value}. Leave it out, or change -o.")


def checked_style(
    output: Path | None, kind: OutputKind, background: Background | None, labels: bool
) -> PictureStyle:
    from game.storage.pictures import TRANSPARENT_FORMATS

    if background or labels:
        refuse_unless(kind, "--background" if background else "--labels", OutputKind.PICTURE, OutputKind.FILM)
    if output and background is Background.NONE and output.suffix.lower() not in ("", *TRANSPARENT_FORMATS):
        instead = "numbered PNGs, such as frame###.png" if kind is OutputKind.FILM else "a .png"
        raise BadInputError(
            f"{output}: {output.suffix} cannot hold a transparent background. "
            f"Write {instead}, or use --background white."
        )
    return PictureStyle(background or Background.DARK, labels)


def check_mm(kind: OutputKind, mm: float | None) -> None:
    if mm is None:
        return
    refuse_unless(kind, "--mm", OutputKind.MODEL)
    if not MM_RANGE[0] <= mm <= MM_RANGE[1]:
        raise BadInputError(
            f"--mm {mm:g}: a model's longest side is from {MM_RANGE[0]} to {MM_RANGE[1]:,} mm."
        )


def save_model(output: Path, model: "Model", in_mm: bool) -> str:
    """Returns words for what was written."""
    from game.storage.models import write_model

    write_model(output, model.mesh)
    return f"{output}\nIt measures {model.dimensions}." if in_mm else str(output)


def save_picture(output: Path, figure: "Figure", size: tuple[int, int], style: PictureStyle) -> str:
    from game.storage.pictures import write_picture

    with closing(_camera(size, style)) as camera:
        write_picture(output, camera.picture(figure))
    return str(output)


def save_film(
    output: Path,
    figures: Iterable["Figure"],
    count: int,
    fps: float,
    size: tuple[int, int],
    style: PictureStyle,
) -> str:
    from game.storage.films import write_film

    with closing(_camera(size, style)) as camera:
        return write_film(output, map(camera.picture, with_progress(figures, count)), fps)


def _camera(size: tuple[int, int], style: PictureStyle) -> "FigureCamera":
    from game.engine.display import Display
    from game.render.palette import STANDARD
    from modes.lab.figure_camera import FigureCamera

    return FigureCamera(Display((1, 1), window=False), size, STANDARD, style)
