"""The command that runs a scene's physics with no player."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from game.errors import BadInputError
from game.world.scene import Scene
from modes.cli import options
from modes.cli.filming import Fps
from modes.cli.outputs import checked_output, output_option, path_argument

DEFAULT_INTERVAL_SECONDS = 0.1


def simulate(
    scene: Annotated[Path, path_argument("SCENE.toml")],
    seconds: Annotated[float, typer.Option(help="How long to run it, up to 3600.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    output: Annotated[
        Path | None, output_option("OUT", "Also write a series (.csv) or a film (.gif, .mp4, numbered .png).")
    ] = None,
    every: Annotated[
        float | None, typer.Option(metavar="DT", help="Seconds between the rows of a series.  [default: 0.1]")
    ] = None,
    resolution: options.Resolution = "640x360",
    quality: options.QualityOption = "medium",
    fps: Fps = 25,
) -> None:
    """Run a scene's bodies with no player, and say where they end. It can also tabulate or film them.

    Example: anakata simulate tower.toml --seconds 5 --every 0.1 -o tower.csv
    """
    from game.formats.scene_camera import check_camera
    from game.physics.playback import Playback, check_seconds
    from game.physics.series import COLUMNS, check_series, series_rows
    from game.render.section.state import parse_quality
    from game.storage.films import FILM_FORMATS, check_film
    from game.storage.sheets import write_sheet
    from game.world.scene_keys import within

    check_seconds(seconds)
    if output:
        checked_output(output, (*FILM_FORMATS, ".csv"), [scene])
    series = output if output and output.suffix.lower() == ".csv" else None
    film = None if series else output
    if every is not None and not series:
        raise BadInputError(
            "--every spaces the rows of a series. Add -o SERIES.csv, or use --fps for a film."
        )
    every = DEFAULT_INTERVAL_SECONDS if every is None else every
    size = options.parse_resolution(resolution)
    level = parse_quality(quality)
    loaded = options.open_scene(scene, expected=True)
    if series:
        check_series(loaded, seconds, every)
    if film:
        check_film(film, fps)
        with within(scene):
            check_camera(loaded)  # a world that was built in may have lost the body that is followed

    options.say_if_compiling()
    written = str(output)
    with options.progress("Filming" if film else "Simulating") as report:
        playback = Playback(loaded, lambda passed: report(passed / seconds))
        if series:
            write_sheet(series, COLUMNS, series_rows(loaded, playback, seconds, every))
        if film:
            from game.storage.films import write_film
            from modes.scene_film import film_times, scene_frames

            frames = scene_frames(loaded, playback, film_times(seconds, fps), size, level)
            written = write_film(film, frames, fps)
        result = playback.result_at(seconds)
    print(json.dumps(result, allow_nan=False) if as_json else summary(loaded, seconds, result))
    if output:
        print(f"Wrote {written}", file=sys.stderr if as_json else sys.stdout)


def summary(scene: Scene, seconds: float, result: dict[str, Any]) -> str:
    lines = [f"After {seconds:g} s, at {result['tick_ms']:.2f} ms a tick:"]
    for number, (body, now) in enumerate(zip(scene.all_bodies, result["bodies"], strict=True), 1):
        place = ", ".join(f"{part:z.2f}" for part in now["at"])
        state = "fixed" if body.fixed else "at rest" if now["asleep"] else "moving"
        fate = "left the world" if now["lost"] else f"is {state} at [{place}]"
        lines.append(f"{number:>4}  {body.name or 'body'} {fate}")
    return "\n".join(lines)
