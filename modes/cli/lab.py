"""The commands for the lab's shapes."""

import json
import math
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.errors import BadInputError
from game.space.frames import parse_turns
from modes.cli import options
from modes.cli.filming import FilmSeconds, Fps, film_frames, with_progress
from modes.cli.outputs import checked_output, output_option, path_argument

SHAPE_HELP = "A 4OFF file, or a name such as tesseract, 120-cell, hypersphere, torus or 5-7-duoprism."


def lab(shape: Annotated[Path | None, path_argument("[SHAPE|FILE.off]", SHAPE_HELP)] = None) -> None:
    """Open the lab, to turn and cut a shape.

    Example: anakata lab 120-cell
    """
    from game.storage.specimens import open_shape

    # A bad file should be named even where no window can open. The slow part comes once one has.
    prepare = open_shape(shape) if shape else lambda: None

    from modes.dialogs import Loading
    from modes.lab import lab as lab_screen
    from modes.launch import play

    play(
        lambda shell: Loading(shell, "Opening the lab", lambda _: prepare(), lambda it: lab_screen(shell, it))
    )


def slice_shape(
    shape: Annotated[Path, path_argument("SHAPE|FILE.off", SHAPE_HELP)],
    turn: options.Turn = None,
    offset: Annotated[float, typer.Option(metavar="D", help="The cut is at w = D.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    output: Annotated[
        Path | None, output_option("OUT", "A model (.stl, .obj), a picture (.png) or a film (.gif, .mp4).")
    ] = None,
    projection: Annotated[bool, typer.Option("--projection", help="Show the whole shape beside it.")] = False,
    resolution: options.Resolution = "960x540",
    seconds: FilmSeconds = 4,
    fps: Fps = 25,
) -> None:
    """Turn a shape about the origin, cut it at w = offset, and measure or save the section.

    Example: anakata slice tesseract --turn xw=30,yw=35,zw=45 -o section.stl
    """
    from game.lab.measures import measures, printable
    from game.storage.films import FILM_FORMATS, check_film, names_a_film, write_film
    from game.storage.models import MODEL_FORMATS, write_model
    from game.storage.pictures import PICTURE_FORMATS, write_picture
    from game.storage.specimens import open_shape

    if output:
        formats = dict.fromkeys((*PICTURE_FORMATS, *MODEL_FORMATS, *FILM_FORMATS))
        if names_a_film(checked_output(output, formats, [shape])):
            check_film(output, fps)
    if not math.isfinite(offset):
        raise BadInputError(f"--offset {offset} is not a place. Give a number, such as 0.25.")
    pose = parse_turns(turn or "")
    size = options.parse_resolution(resolution)
    count = film_frames(seconds, fps)
    specimen = open_shape(shape)()
    found = specimen.slice(pose, offset - pose[3] @ specimen.middle)

    if output and output.suffix.lower() in MODEL_FORMATS:
        write_model(output, printable(found))
    elif output:
        from game.engine.display import Display
        from game.render.lab.camera import LabCamera, sweep
        from game.render.palette import STANDARD

        with closing(LabCamera(Display((1, 1), window=False), size, STANDARD, projection)) as camera:
            if names_a_film(output):
                write_film(output, map(camera.picture, with_progress(sweep(found, count), count)), fps)
            else:
                write_picture(output, camera.picture(found))
    if as_json:
        print(json.dumps(measures(found)))
    elif output:
        print(f"Wrote {output}")
    else:
        from game.lab.captions import facts, section_caption

        print(f"{specimen.title}: {', '.join(facts(specimen))}")
        print(f"Section at w = {offset:zg}: {section_caption(found)}")
