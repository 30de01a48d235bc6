"""The table of commands, and how their failures become messages and exit statuses."""

import sys
from typing import Annotated

import typer

from game.errors import GameError
from modes.cli import doctor, examples, lab, land, net, playing, puzzles, results, simulate, slicing, worlds

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(playing.roam, playing.puzzle, puzzles.edit, playing.lesson, playing.replay),
    *(worlds.maze, land.land, worlds.render, worlds.bench, simulate.simulate, examples.example),
    *(puzzles.solve, puzzles.check, puzzles.share, puzzles.generate, results.results),
    *(lab.lab, net.net, doctor.doctor),
):
    app.command()(command)
app.command("slice")(slicing.slice_shape)


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A game in four dimensions. With no command, it opens the menu.

    Example: anakata roam --size 2x1x2x2
    """
    if version:
        from importlib import metadata

        print(f"anakata {metadata.version('anakata')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        playing.menu()


def run() -> int:
    try:
        status = app(prog_name="anakata", standalone_mode=False)
    except GameError as error:
        from modes.failures import report_failure

        report_failure(error)
        status = error.status
    except typer.Abort:
        status = 130
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)  # only usage errors have one
        command = context.command_path if context else "anakata"
        print(f"{error.format_message()}\nSee '{command} --help'.", file=sys.stderr)
        status = 2
    return status or 0
