"""The command for the nets of the cube and the tesseract."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from game.errors import BadInputError
from modes.cli import lab_outputs
from modes.cli.filming import FilmSeconds, Fps, film_frames
from modes.cli.lab_options import BackgroundOption, Labels, Millimetres, parse_3d_turns
from modes.cli.lab_outputs import OutputKind
from modes.cli.options import Resolution, parse_resolution
from modes.cli.outputs import output_option


class NetShape(StrEnum):
    CUBE = "cube"
    TESSERACT = "tesseract"


DIMENSIONS = {None: (3, 4), NetShape.CUBE: (3,), NetShape.TESSERACT: (4,)}


def net(
    output: Annotated[
        Path,
        output_option("OUT", "A picture (.png), a film (.gif, .mp4, frame###.png) or a model (.stl, .obj)."),
    ],
    shape: Annotated[
        NetShape | None, typer.Argument(case_sensitive=False, help="By default, both side by side.")
    ] = None,
    unfold: Annotated[float, typer.Option(help="From 0, which is shut, to 1. A film ends there.")] = 1,
    turn: Annotated[
        str | None, typer.Option(metavar="xz=30", help="Degrees by which to turn a picture.")
    ] = None,
    wire_frame: Annotated[
        bool, typer.Option("--wire-frame", help="Make a model of the edges alone.")
    ] = False,
    background: BackgroundOption = None,
    labels: Labels = False,
    mm: Millimetres = None,
    resolution: Resolution = "960x540",
    seconds: FilmSeconds = 6,
    fps: Fps = 25,
) -> None:
    """Draw the net of a cube or a tesseract, film it unfolding, or make a model of the tesseract's.

    Example: anakata net --background white --labels -o nets.png
    """
    from game.lab.models import USUAL_MM, net_model, net_wire_frame_model
    from game.lab.motions import with_pauses

    kind = lab_outputs.output_kind(output, fps)
    style = lab_outputs.checked_style(output, kind, background, labels)
    lab_outputs.check_mm(kind, mm)
    if wire_frame:
        lab_outputs.refuse_unless(kind, "--wire-frame", OutputKind.MODEL)
    if turn:
        lab_outputs.refuse_unless(kind, "--turn", OutputKind.PICTURE, OutputKind.FILM)
    if not 0 <= unfold <= 1:
        raise BadInputError(f"--unfold {unfold:g}: give a number from 0, which is shut, to 1, which is open.")
    pose = parse_3d_turns(turn or "", "A net")
    size = parse_resolution(resolution)
    count = film_frames(seconds, fps)

    if kind is OutputKind.MODEL:
        if shape is NetShape.CUBE:
            raise BadInputError("The cube's net is flat, and has no model. Write a picture, and cut it out.")
        if unfold < 1 and not wire_frame:
            raise BadInputError(
                "Half unfolded, the cubes do not lie in our space. Add --wire-frame for their edges."
            )
        model = net_wire_frame_model(unfold, mm or USUAL_MM) if wire_frame else net_model(mm or USUAL_MM)
        print(f"Wrote {lab_outputs.save_model(output, model, in_mm=True)}")
        return

    from modes.lab.figures import net_figure

    if kind is OutputKind.FILM:
        stages = (unfold * with_pauses(number / (count - 1)) for number in range(count))
        figures = (net_figure(opened, pose, DIMENSIONS[shape]) for opened in stages)
        written = lab_outputs.save_film(output, figures, count, fps, size, style)
    else:
        written = lab_outputs.save_picture(output, net_figure(unfold, pose, DIMENSIONS[shape]), size, style)
    print(f"Wrote {written}")
