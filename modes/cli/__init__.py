"""The command line: parse, call, print. Commands import the engine only when they need it."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from game.errors import GameError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
if find_spec("modes.cli.puzzles"):
    for name in ("solve", "check", "generate"):
        app.command()(getattr(import_module("modes.cli.puzzles"), name))


@app.callback(invoke_without_command=True)
def menu(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from modes.launch import play
        from modes.screen import Go

        play(lambda _: Go.HOME)


@app.command()
def puzzle(level: str = typer.Argument(None)) -> None:
    from pathlib import Path

    from modes.launch import play
    from modes.puzzle import level_from_file, level_select

    play(lambda shell: level_from_file(shell, Path(level)) if level else level_select(shell))


def main() -> None:
    try:
        app(prog_name="anakata")
    except GameError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
