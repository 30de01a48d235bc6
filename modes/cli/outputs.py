"""Paths on the command line, and the checks that every output passes before any work is done."""

import mimetypes
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import typer

from game.errors import BadInputError

# Formats that the standard library's table lacks.
OTHER_FORMATS = (".npz", ".npy", ".toml", ".off", ".stl", ".obj", ".webp", ".mkv", ".xlsx", ".ods", ".yaml")


def input_path(text: str) -> Path:
    """A shell leaves the ~ in `--output=~/a` and in quotes."""
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own raises on an unknown user)


def output_path(text: str) -> Path:
    path = input_path(text)
    if os.path.basename(text) in ("", ".", "..") or path.is_dir():  # noqa: PTH119  (Path drops a last slash)
        raise BadInputError(f"{text or 'The output'} is a folder. Give the name of a file to write in it.")
    return path


def path_argument(metavar: str, help: str | None = None) -> Any:
    return typer.Argument(metavar=metavar, help=help, parser=input_path, show_default=False)


def output_option(metavar: str, help: str = "The file to write.", names: str = "--output -o") -> Any:
    return typer.Option(*names.split(), metavar=metavar, help=help, parser=output_path)


def checked_output(
    path: Path, suffixes: Collection[str], inputs: Iterable[Path | None] = (), strict: bool = True
) -> Path:
    """`path`, if it names a format that can be written and is none of the command's other files.

    With no extension the first format is written. Unless `strict`, so it is with one that means nothing.
    """
    for other in filter(None, inputs):
        same = path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve()
        if same:
            raise BadInputError(
                f"{path} would be written over {other}, which is also in use. Choose another name."
            )
    suffix = path.suffix.lower()
    known_format = suffix in OTHER_FORMATS or suffix in mimetypes.types_map
    if suffix and suffix not in suffixes and (strict or known_format):
        raise BadInputError(f"{path}: {suffix} cannot be written here. Use {' or '.join(suffixes)}.")
    return path
