"""The command that opens the lab."""

from pathlib import Path
from typing import Annotated

from modes.cli.outputs import path_argument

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
