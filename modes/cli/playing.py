"""The commands that open the game."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from game.errors import BadInputError
from game.space.rng import fresh_seed
from game.world.maze import MazeRecipe, MazeStyle, parse_size
from modes.cli.filming import Fps
from modes.cli.options import Land, Resolution, open_scene, parse_resolution, progress
from modes.cli.outputs import checked_output, input_path, output_option, path_argument


def menu() -> None:
    from modes.launch import play
    from modes.screen import Go

    play(lambda _: Go.HOME)


def roam(
    world: Annotated[Path | None, path_argument("[WORLD.npz | SAVE.land | SCENE.toml | FOLDER]")] = None,
    size: Annotated[
        str | None, typer.Option(metavar="XxYxZxW", help="Rooms along each axis.  [default: 3x3x3x3]")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="By default, a new one.")] = None,
    style: Annotated[MazeStyle | None, typer.Option(case_sensitive=False, help="[default: plain]")] = None,
    land: Land = None,
) -> None:
    """Play a world, an expedition, a scene, a pack or a new maze. A saved scene is read again.

    Example: anakata roam --size 3x1x3x3 --seed 7 --style mirrors
    """
    if land is not None:
        from game.storage.lands import newest_expedition

        if (world, size, seed, style) != (None, None, None, None):
            raise BadInputError("--land goes alone: give no file, --size, --seed or --style with it.")
        _play_land(newest_expedition(land) or land)
        return
    if world and (size, seed, style) != (None, None, None):
        raise BadInputError("--size, --seed and --style make a new maze. Give either them or a world file.")
    if world and world.is_dir():
        _roam_pack(world)
        return
    if world and _roam_land(world):
        return
    loaded = open_scene(world) if world else None
    chosen = fresh_seed() if seed is None else seed
    recipe = MazeRecipe(parse_size("3x3x3x3" if size is None else size), chosen, style or MazeStyle.PLAIN)
    recipe.check()

    from modes.launch import play
    from modes.roam.mazes.activity import MazeActivity
    from modes.roam.scene_activity import SceneActivity
    from modes.roam.screen import load_activity

    if world:
        play(lambda shell: load_activity(shell, SceneActivity(shell, world, scene=loaded)))
    else:
        play(lambda shell: load_activity(shell, MazeActivity(shell, recipe)))


def _roam_land(path: Path) -> bool:
    """Play it, if it is a land's save."""
    from game.formats.land_file import is_land, read_land
    from game.storage.files import require_regular_file

    if not is_land(path):
        return False
    require_regular_file(path)
    read_land(path)  # a bad file should be named even where no window can open
    _play_land(path)
    return True


def _play_land(land: int | Path) -> None:
    from modes.launch import play
    from modes.roam.expedition.activity import ExpeditionActivity, saved_land_activity
    from modes.roam.screen import load_activity

    if isinstance(land, Path):
        play(lambda shell: load_activity(shell, saved_land_activity(shell, land, building=True)))
    else:
        play(lambda shell: load_activity(shell, ExpeditionActivity(shell, land)))


def _roam_pack(path: Path) -> None:
    from game.storage.packs import playable_pack

    pack = playable_pack(path)
    for error in pack.errors:
        typer.echo(error, err=True)

    from modes.launch import play
    from modes.screen import InPack

    play(lambda _: InPack(pack.folder))


def puzzle(
    level: Annotated[Path | None, path_argument("[LEVEL.toml | FOLDER]")] = None,
) -> None:
    """Pick a puzzle, or play a level file, a code or a pack. A saved file is read again.

    Example: anakata puzzle my-level.toml
    """
    from game.storage.packs import playable_pack
    from game.storage.puzzles import read_level

    # A bad file should be named even where no window can open.
    folder = level if level and os.path.isdir(level) else None  # noqa: PTH112 (Path's own raises on a code)
    if folder:
        for error in playable_pack(folder).errors:
            print(error, file=sys.stderr)
    elif level:
        read_level(level)

    from modes.launch import play
    from modes.puzzle import level_from_file, level_select

    play(lambda shell: level_from_file(shell, level) if level and not folder else level_select(shell, folder))


def lesson(
    copy: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", parser=input_path, help="Write its files into this new folder instead."
        ),
    ] = None,
) -> None:
    """Play the pack of the manual's 40-minute lesson.

    Example: anakata lesson --copy my-lesson
    """
    from game.storage import packs

    if copy is None:
        _roam_pack(packs.lesson().folder)
        return
    packs.copy_pack(packs.lesson(), copy)
    print(f"Wrote {copy}")


def replay(
    file: Annotated[Path, path_argument("FILE")],
    output: Annotated[
        Path | None,
        output_option(
            "FILM.gif", "Write a .gif, an .mp4 or numbered .png files. With no display: FILE.gif, beside it."
        ),
    ] = None,
    resolution: Resolution = "640x360",
    fps: Fps = 25,
) -> None:
    """Play the replay of a maze, a chamber or a puzzle. It shows in a window, or is written as a film.

    Example: anakata replay maze-run.json -o run.gif
    """
    from game.engine.boot import has_display
    from game.storage.files import unused_path
    from game.storage.films import FILM_FORMATS, check_film
    from game.storage.replays import PuzzleReplay, read_replay

    check_film(checked_output(output, FILM_FORMATS, [file]) if output else file.with_suffix(".gif"), fps)
    size = parse_resolution(resolution)
    recorded = read_replay(file)

    from modes.film import film
    from modes.launch import play
    from modes.puzzle import watch_attempt
    from modes.roam.replays.watch import Watch, load_replay
    from modes.screen import Go, Screen, Shell

    loaded = recorded if isinstance(recorded, PuzzleReplay) else load_replay(recorded, file)

    def watch(shell: Shell) -> Screen:
        if isinstance(loaded, PuzzleReplay):
            return watch_attempt(shell, loaded, film=not shell.display.windowed)
        return Watch(shell, loaded, Go.REPLAYS, film=not shell.display.windowed)

    if output is None and has_display():
        play(watch)
        return
    output = output or unused_path(file.with_suffix(".gif"))
    seconds = 2 + len(recorded.moves) / 6 if isinstance(recorded, PuzzleReplay) else recorded.length
    with progress("Filming") as report:
        written = film(watch, output, size, seconds, report, fps)
    print(f"Wrote {written}")
