"""The command that says how the game fares on this machine."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from game.storage.files import home
from modes.cli.outputs import checked_output, output_option


def doctor(
    output: Annotated[
        Path | None, output_option("PICTURE.png", "The test picture. By default, in the game's logs folder.")
    ] = None,
) -> None:
    """Print what a report of a fault needs, and check a test picture. Exits 1 if the picture is wrong.

    Example: anakata doctor
    """
    from game.engine.display import Display
    from game.storage.pictures import PICTURE_FORMATS
    from modes.doctor import SIZE, check_picture, devices, driver, system

    path = checked_output(output or home() / "logs" / "doctor.png", PICTURE_FORMATS)
    _show([*system(), *devices()])  # first, as there may be no OpenGL
    display = Display(SIZE, window=False)
    _show(driver(display))
    right = check_picture(display, path)
    _show([("Test picture", f"{'right' if right else 'WRONG'}, in {path}")])
    raise typer.Exit(0 if right else 1)


def _show(findings: Iterable[tuple[str, str]]) -> None:
    for label, text in findings:
        print(f"{label:<16}{text}", flush=True)
