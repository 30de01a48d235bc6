"""The command that runs a scene's physics with no player."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from game.world.scene import Scene
from modes.cli import options
from modes.cli.outputs import checked_output, output_option, path_argument


def simulate(
    scene: Annotated[Path, path_argument("SCENE.toml")],
    seconds: Annotated[float, typer.Option(help="How long to run it, up to 3600.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    output: Annotated[Path | None, output_option("FILM.gif", "Also film it, from the scene's start.")] = None,
    resolution: options.Resolution = "640x360",
) -> None:
    """Run a scene's bodies with no player, and say where they end.

    Example: anakata simulate tower.toml --seconds 5 --json
    """
    from game.physics import playback

    playback.check_seconds(seconds)
    if output:
        from game.storage.films import FILM_FORMATS, check_film

        check_film(checked_output(output, FILM_FORMATS, [scene]))
    size, loaded = options.parse_resolution(resolution), options.open_scene(scene, expected=True)
    options.say_if_compiling()
    if output:
        result = _filmed(loaded, seconds, output, size)
    else:
        with options.progress("Simulating") as report:
            result = playback.simulate(loaded, seconds, lambda _, done: report(done))
    print(json.dumps(result, allow_nan=False) if as_json else summary(loaded, seconds, result))
    if output:
        print(f"Wrote {output}", file=sys.stderr if as_json else sys.stdout)


def _filmed(scene: Scene, seconds: float, output: Path, size: tuple[int, int]) -> dict[str, Any]:
    """A long run is speeded up to fit the longest film."""
    from game.physics import playback
    from game.physics.simulation import Simulation
    from game.roam.bodies import LiveBody, as_they_begin
    from game.storage.films import MAX_SECONDS, RATE
    from modes.roam.looks.scene_view import film_bodies

    moments, frames = [as_they_begin(scene)], min(seconds * RATE, MAX_SECONDS * RATE - 1)

    def note(simulation: Simulation, done: float) -> None:
        if len(moments) <= done * frames:
            now = simulation.poses()
            moments.append(list(map(LiveBody, now.numbers, now.bodies, now.at, now.frames)))
        report(0.1 * done)

    with options.progress("Filming") as report:
        result = playback.simulate(scene, seconds, note)
        film_bodies(scene, moments, output, size, lambda done: report(0.1 + 0.9 * done))
    return result


def summary(scene: Scene, seconds: float, result: dict[str, Any]) -> str:
    lines = [f"After {seconds:g} s, at {result['tick_ms']:.2f} ms a tick:"]
    for number, (body, now) in enumerate(zip(scene.all_bodies, result["bodies"], strict=True), 1):
        place = ", ".join(f"{part:z.2f}" for part in now["at"])
        state = "fixed" if body.fixed else "at rest" if now["asleep"] else "moving"
        fate = "left the world" if now["lost"] else f"is {state} at [{place}]"
        lines.append(f"{number:>4}  {body.name or 'body'} {fate}")
    return "\n".join(lines)
