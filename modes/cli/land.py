"""The commands for the endless land: writing a box of it as a world file, and checking its expedition."""

import re
from pathlib import Path
from typing import Annotated

import typer

from game.errors import BadInputError
from game.formats.world_file import encode_world
from game.space.axes import Cell
from game.storage.files import write_atomically
from game.world.stamps import CellBox
from modes.cli.outputs import checked_output, output_option


def _parse_corner(text: str) -> Cell:
    parts = [part.strip() for part in text.replace("−", "-").split(",")]
    if len(parts) != 4 or not all(re.fullmatch("[-+]?[0-9]{1,18}", part) for part in parts):
        raise BadInputError(f"--from '{text}' is not four whole numbers. Write it as -32,0,-32,-8.")
    return tuple(map(int, parts))


def _parse_size(text: str) -> Cell:
    parts = [part.strip() for part in re.split("[xX×]", text)]
    if len(parts) != 4 or not all(re.fullmatch("[0-9]{1,18}", part) and int(part) for part in parts):
        raise BadInputError(
            f"--size '{text}' is not four cell counts of 1 or more. Write it as 64x128x64x16."
        )
    return tuple(map(int, parts))


def land(
    output: Annotated[Path, output_option("WORLD.npz")],
    corner: Annotated[str, typer.Option("--from", metavar="X,Y,Z,W", help="The box's lowest cell.")],
    size: Annotated[str, typer.Option(metavar="AxBxCxD", help="Cells along x, y, z and w.")],
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same land.")] = 0,
) -> None:
    """Write a box of the endless land as a world file.

    Example: anakata land --seed 1 --from -32,0,-32,-8 --size 64x128x64x16 -o land.npz
    """
    checked_output(output, [".npz"], strict=False)
    box = CellBox(_parse_corner(corner), _parse_size(size))
    from game.land.excerpt import land_excerpt  # here, as numba takes a moment to load

    write_atomically(output, encode_world(land_excerpt(seed, box)))
    print(f"Wrote {output}: {'x'.join(map(str, box.size))} cells of land {seed}")


def check_expedition(seed: int) -> None:
    from game.expedition.autoplay import StuckError, play_expedition

    try:
        for line in play_expedition(seed):
            print(line, flush=True)
    except StuckError as error:
        typer.echo(f"Land {seed}: {error}", err=True)
        raise typer.Exit(1) from error
