"""The `slice` command: a shape's sections as numbers, pictures, films and models."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
import typer

from game.errors import BadInputError
from game.lab.picture_style import PictureStyle
from game.space.frames import parse_angles, parse_turns
from modes.cli import lab_outputs, options
from modes.cli.filming import FilmSeconds, Fps, film_frames, with_progress
from modes.cli.lab import SHAPE_HELP
from modes.cli.lab_options import (
    ENDS,
    BackgroundOption,
    Labels,
    Millimetres,
    Offsets,
    parse_3d_turns,
)
from modes.cli.lab_outputs import OutputKind
from modes.cli.outputs import output_option, path_argument

if TYPE_CHECKING:
    from game.lab.specimens import LabShape, Slice
    from modes.lab.figures import Figure

STRIP_PIXELS = 1920  # along its longer side, unless a resolution is given
USUAL_SPIN = "xw=360"  # for a film of a wire frame, in which nothing else would move
MAX_SIDE_BY_SIDE = 100  # sections in one picture or one model
OUTPUT_HELP = "A series (.csv), a picture (.png), a film (.gif, .mp4, frame###.png) or a model (.stl, .obj)."
OFFSET_HELP = (
    "The cut is at w = D, or at COUNT places that include both ends. first and last are the shape's ends."
)


def slice_shape(
    context: typer.Context,
    shape: Annotated[Path, path_argument("SHAPE|FILE.off", SHAPE_HELP)],
    first: Annotated[
        str | None,
        typer.Option(
            metavar="cell|face|edge|vertex", help="The part that meets the cut first, before --turn."
        ),
    ] = None,
    turn: options.Turn = None,
    offset: Annotated[object, typer.Option(metavar="D|FROM:TO:COUNT", help=OFFSET_HELP, parser=str)] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    output: Annotated[Path | None, output_option("OUT", OUTPUT_HELP)] = None,
    projection: Annotated[bool, typer.Option("--projection", help="Show the whole shape beside it.")] = False,
    wire_frame: Annotated[
        bool,
        typer.Option("--wire-frame", help="Draw or model the projection's edges, in place of a section."),
    ] = False,
    spin: Annotated[
        str | None, typer.Option(metavar="xw=360", help="Film a rotation by so many degrees.")
    ] = None,
    background: BackgroundOption = None,
    labels: Labels = False,
    mm: Millimetres = None,
    resolution: options.Resolution = "960x540",
    seconds: FilmSeconds = 4,
    fps: Fps = 25,
) -> None:
    """Turn a shape about the origin, cut it at w = offset, and measure or save the section.

    A range of offsets gives a row of a series for each, or a tile of a picture, a frame of a film, or a
    piece of a model.

    Example: anakata slice tesseract --first vertex --offset -1:1:51 -o series.csv
    """
    from game.lab import captions, measures, models
    from game.storage.sheets import write_sheet

    kind = lab_outputs.output_kind(output, fps, shape, series=True)
    style = lab_outputs.checked_style(output, kind, background, labels)
    lab_outputs.check_mm(kind, mm)
    asked = Offsets.parse(str(offset))
    if kind is OutputKind.SERIES and not _given(context, "offset"):
        asked = Offsets(*ENDS, measures.SERIES_COUNT)
    ranged = asked.count_in_range is not None
    if spin is not None:
        lab_outputs.refuse_unless(kind, "--spin", OutputKind.FILM)
        parse_angles(spin)
    if wire_frame:
        lab_outputs.refuse_unless(kind, "--wire-frame", OutputKind.PICTURE, OutputKind.FILM, OutputKind.MODEL)
        spin = spin or USUAL_SPIN
    frames = film_frames(seconds, fps)
    if asked.count_in_range:
        _check_range(asked.count_in_range, kind, wire_frame, _given(context, "seconds"), fps)
    size = options.parse_resolution(resolution)
    specimen = _open(shape, turn or "", spin or "", wire_frame)
    first = first and first.strip().lower()
    pose = parse_turns(turn or "")[: specimen.dimension, : specimen.dimension] @ specimen.first_pose(first)
    offsets = asked.within(specimen.placed_range(pose))
    found = specimen.placed_slice(pose, offsets[0])
    title = captions.pose_title(specimen, first) + (f", turned {turn}" if turn else "")

    rows = []
    if kind is OutputKind.SERIES or (ranged and (as_json or not output)):
        rows = measures.series(specimen, pose, with_progress(offsets, len(offsets), "Slicing"))
    written = str(output)
    if output and kind is OutputKind.SERIES:
        write_sheet(output, rows[0], (row.values() for row in rows))
    elif output and wire_frame and kind is OutputKind.MODEL:
        model = models.projection_model(specimen, pose, mm or models.USUAL_MM)
        written = lab_outputs.save_model(output, model, in_mm=True)
    elif output and kind is OutputKind.MODEL:
        model = models.section_model([specimen.placed_slice(pose, at) for at in offsets], mm)
        written = lab_outputs.save_model(output, model, in_mm=mm is not None)
    elif output and kind is OutputKind.FILM:
        count = len(offsets) if ranged else frames
        figure = partial(_figure_maker(projection, wire_frame), specimen.title if spin else title)
        figures = map(figure, _film_slices(found, offsets if ranged else None, spin, count))
        written = lab_outputs.save_film(output, figures, count, fps, size, style)
    elif output and ranged:
        slices = [specimen.placed_slice(pose, at) for at in offsets]
        _save_strip(output, title, slices, projection, size if _given(context, "resolution") else None, style)
    elif output:
        picture = _figure_maker(projection, wire_frame)(title, found)
        lab_outputs.save_picture(output, picture, size, style)

    if as_json:
        sections: dict[str, object] = (
            {"sections": rows} if ranged else {"section": measures.section_measures(found)}
        )
        print(json.dumps(measures.shape_measures(specimen) | sections))
    elif output:
        print(f"Wrote {written}")
    else:
        print(f"{specimen.title}: {', '.join(captions.facts(specimen))}")
        if ranged:
            _print_table(rows)
        else:
            print(f"Section at {specimen.hidden_axis} = {offsets[0]:zg}: {captions.section_caption(found)}")


def _given(context: typer.Context, option: str) -> bool:
    """Whether the option was typed, and not left at its default."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


def _check_range(count: int, kind: OutputKind, wire_frame: bool, timed: bool, fps: float) -> None:
    from game.storage.films import MAX_SECONDS

    if wire_frame:
        raise BadInputError(
            "--wire-frame shows no section, so it has no use for a range. Leave --offset out."
        )
    if kind in (OutputKind.PICTURE, OutputKind.MODEL) and count > MAX_SIDE_BY_SIDE:
        raise BadInputError(f"--offset: {kind.value} holds up to {MAX_SIDE_BY_SIDE} sections, not {count:,}.")
    if kind is OutputKind.FILM and timed:
        raise BadInputError(
            "A film of a range has a frame for each offset. Set its pace by --fps, not --seconds."
        )
    if kind is OutputKind.FILM and count > MAX_SECONDS * fps:
        raise BadInputError(
            f"--offset: a film holds up to {int(MAX_SECONDS * fps):,} frames, which is {MAX_SECONDS} seconds."
        )


def _open(source: Path, turn: str, spin: str, wire_frame: bool) -> "LabShape":
    """Any shape that the lab opens, or the cube, which lacks w."""
    from game.lab.catalogue import specimen
    from game.storage.specimens import open_shape

    parse_turns(turn)  # a slip is named before a large file is read
    if str(source).lower() != "cube" or source.is_file():
        return open_shape(source)()
    if wire_frame:
        raise BadInputError("--wire-frame is the projection of a 4D shape, and the cube needs none.")
    parse_3d_turns(f"{turn},{spin}", "The cube")
    return specimen("cube")


def _film_slices(
    found: "Slice", offsets: Sequence[float] | None, spin: str | None, count: int
) -> Iterator["Slice"]:
    """The cut follows the offsets if there are any. Otherwise it passes through a shape that is still."""
    from game.lab import motions

    angles = [(plane, math.radians(degrees)) for plane, degrees in parse_angles(spin or "")]
    # A rotation that comes full circle stops one frame short, so that the film loops without a pause.
    loops = bool(spin) and not offsets and np.allclose(parse_turns(spin or ""), np.eye(4))
    for number in range(count):
        progress = number / (count if loops else max(count - 1, 1))
        if offsets or spin:
            pose = motions.rotated(found.pose, angles, progress)
            yield found.specimen.placed_slice(pose, offsets[number] if offsets else found.placed_offset)
        else:
            yield motions.passing_through(found, progress)


def _figure_maker(projection: bool, wire_frame: bool) -> Callable[[str, "Slice"], "Figure"]:
    from modes.lab.figures import cut_figure, section_figure, wire_frame_figure

    if wire_frame:
        return wire_frame_figure
    return cut_figure if projection else section_figure


def _save_strip(
    output: Path,
    title: str,
    slices: Sequence["Slice"],
    projection: bool,
    size: tuple[int, int] | None,
    style: PictureStyle,
) -> None:
    from modes.lab.figure_camera import FigureLayout
    from modes.lab.figures import strip_figure

    strip = strip_figure(title, slices, projection, size[0] / size[1] if size else None)
    lab_outputs.save_picture(
        output, strip, size or FigureLayout.of(strip, style.labels).size(STRIP_PIXELS), style
    )


def _print_table(rows: Sequence[dict[str, object]]) -> None:
    def shown(cell: object) -> str:
        if cell is None:
            return "-"
        return f"{cell:.6g}" if isinstance(cell, float) else str(cell)

    for *numbers, name in (list(rows[0]), *(list(map(shown, row.values())) for row in rows)):
        print(*(number.rjust(11) for number in numbers), "", name)
