"""The commands that make, draw and time worlds, with no window."""

import io
import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from game.errors import BadInputError
from game.formats.world_file import encode_world
from game.storage.files import write_atomically
from game.world.film_camera import Shot
from game.world.maze import ROOM, MazeRecipe, MazeStyle, make_maze, parse_size
from modes.cli import options
from modes.cli.filming import FilmSeconds, Fps, camera_move, sweep_move, with_progress
from modes.cli.options import Eye, Fov, Land, QualityOption, Resolution, Size, StyleOption, Turn
from modes.cli.outputs import checked_output, input_path, output_option, path_argument

BENCH_MAZE = MazeRecipe(seed=1)


def maze(
    output: Annotated[Path, output_option("WORLD.npz")],
    size: Size = "3x3x3x3",
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same maze.")] = 0,
    room: Annotated[int, typer.Option(help="Cells along the side of a room.")] = ROOM,
    style: StyleOption = MazeStyle.PLAIN,
) -> None:
    """Write a maze as a world file.

    Example: anakata maze --size 3x3x3x3 --seed 1 -o maze.npz
    """
    checked_output(output, [".npz"], strict=False)
    recipe = MazeRecipe(parse_size(size), seed, style, room)
    with options.progress("Carving") as report:
        world = make_maze(recipe)
        report(0.7)
        write_atomically(output, encode_world(replace(world, name=f"Maze {recipe}")))
    print(f"Wrote {output}: maze {recipe}")


def render(
    context: typer.Context,
    output: Annotated[Path, output_option("PICTURE.png")],
    world: Annotated[Path | None, path_argument("[WORLD.npz | SCENE.toml]")] = None,
    land: Land = None,
    eye: Eye = None,
    turn: Turn = None,
    fov: Fov = 90,
    resolution: Resolution = "1280x720",
    quality: QualityOption = "medium",
    hits: Annotated[
        Path | None, output_option("HITS.npz", "Also save what each pixel's ray hit.", "--hits")
    ] = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="w=3,xw=90", help="Film a move of so many cells, or a turn.")
    ] = None,
    camera: Annotated[
        Path | None,
        typer.Option(metavar="CAMERA.toml", parser=input_path, help="Film this file's keys, up to the last."),
    ] = None,
    seconds: FilmSeconds = 4,
    fps: Fps = 25,
    hour: Annotated[
        float | None, typer.Option(help="Of the day in the land, from 0 to 24.  [default: 10]")
    ] = None,
) -> None:
    """Draw one view of a world as a PNG, or as the JPEG, GIF, WebP, BMP or TIFF that it is named.

    With --sweep or --camera it writes a film, as a GIF, an MP4 or numbered PNGs.

    Example: anakata render maze.npz --turn xw=30,zw=-20 -o view.png
    """
    from game.storage.films import FILM_FORMATS, check_film, write_film
    from game.storage.pictures import PICTURE_FORMATS, write_picture

    if (world is None) == (land is None):
        raise BadInputError("Give either a world file, or --land SEED.")
    if hour is not None and (land is None or not 0 <= hour <= 24):
        raise BadInputError("--hour is from 0 to 24, and goes with --land.")
    if sweep is not None and camera:
        raise BadInputError("--sweep and --camera both move the camera. Give one of them.")
    filming = sweep is not None or camera is not None
    inputs = [world, camera]
    if not filming and output.suffix.lower() == ".mp4":
        raise BadInputError(f"{output}: a film needs something to move. Add --sweep w=3 or --sweep xw=90.")
    if filming and hits:
        raise BadInputError("--hits is for one picture, and a film has many. Give one of them.")
    checked_output(output, FILM_FORMATS if filming else PICTURE_FORMATS, inputs)
    if filming:
        check_film(output, fps)
    move = None if sweep is None else sweep_move(sweep, seconds, fps)
    if camera:
        origin = context.get_parameter_source("seconds")
        move = camera_move(camera, seconds, fps, to_last_key=origin is None or origin.name == "DEFAULT")
    if hits:
        checked_output(hits, [".npz"], [*inputs, output], strict=False)
    size = options.parse_resolution(resolution)
    source = options.open_scene(world) if world else land or 0
    pose = (
        options.pose_in_land(source, eye, turn)
        if isinstance(source, int)
        else options.pose_in(source, eye, turn)
    )
    fov = options.check_fov(fov)

    from game.render.section.state import ViewState, parse_quality
    from modes.photographer import photographer_of

    state = ViewState(pose, fov, parse_quality(quality))
    state = state if hour is None else replace(state, hour=hour)
    shots = move(Shot(pose, fov, state.hour)) if move else []
    with options.progress("Loading") as report:
        photographer = photographer_of(source, shots[0].pose if shots else pose, size, report)
    if shots:
        states = (replace(state, **shot._asdict()) for shot in with_progress(shots, len(shots)))
        written = write_film(output, map(photographer.picture, states), fps)
    else:
        write_picture(output, photographer.picture(state))
        written = str(output)
    if hits:
        found = photographer.hits(state)
        data = io.BytesIO()
        np.savez_compressed(data, cell=found.cell, face=found.face, shape=found.shape)
        write_atomically(hits, data.getvalue())
    print(f"Wrote {written}")


def bench(
    world: Annotated[Path | None, path_argument("[WORLD.npz | SCENE.toml]")] = None,
    land: Land = None,
    eye: Eye = None,
    turn: Turn = None,
    fov: Fov = 90,
    resolution: Resolution = "1280x720",
    quality: QualityOption = "medium",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Time the view of a world. By default it flies a fixed tour of a 3x3x3x3 maze; in the land, it walks.

    Example: anakata bench maze.npz --json
    """
    size = options.parse_resolution(resolution)
    fov = options.check_fov(fov)
    if world and land is not None:
        raise BadInputError("Give either a world file, or --land SEED.")
    posed = eye is not None or turn is not None

    from game.render.section.state import parse_quality
    from modes.bench import LABELS, measure

    if land is None:
        loaded = options.open_scene(world) if world else make_maze(BENCH_MAZE)
        if loaded.all_bodies:
            options.say_if_compiling()
        time_it = partial(measure, loaded, options.pose_in(loaded, eye, turn) if posed else None)
    else:
        from modes.land_bench import measure_land

        time_it = partial(measure_land, land, options.pose_in_land(land, eye, turn) if posed else None)
    with options.progress("Timing") as report:
        figures = time_it(fov, size, parse_quality(quality), report)
    if as_json:
        print(json.dumps(figures))
    else:
        for key, value in figures.items():
            print(f"{LABELS[key]:<40}{value}")
