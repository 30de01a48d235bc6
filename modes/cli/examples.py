"""The command that hands out the scenes which come with the game."""

from pathlib import Path
from typing import Annotated

import typer

from game.errors import BadInputError, nearest
from modes.cli.outputs import checked_output, output_option


def example(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="With none, they are listed.")] = None,
    output: Annotated[Path | None, output_option("SCENE.toml", "By default, it is printed.")] = None,
) -> None:
    """Copy one of the game's own scenes, to film or to change.

    Example: anakata example tumbling-tesseract -o tumble.toml
    """
    from game.storage.files import write_atomically
    from game.storage.scenes import example_scenes

    scenes = example_scenes()
    if name is None and output is None:
        print("\n".join(scenes))
        return
    if name is None:
        raise BadInputError(f"Name the scene to copy: {', '.join(scenes)}.")
    if name.lower() not in scenes:
        raise BadInputError(
            f"there is no example '{name}'{nearest(name, scenes)}. 'anakata example' lists them."
        )
    text = scenes[name.lower()].read_text(encoding="utf-8")
    if output:
        write_atomically(checked_output(output, [".toml"], strict=False), text.encode())
        print(f"Wrote {output}")
    else:
        print(text, end="")
