"""The commands that edit, solve, check, share and generate levels. Only the first touches the engine."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from game.errors import BadInputError
from game.puzzle import generator
from game.puzzle.analysis import Analysis
from game.puzzle.codes import write_code
from game.puzzle.generator import PARS, LevelRecipe, LevelStyle
from game.puzzle.level import write_level
from game.puzzle.moves import Score, parse_moves, write_moves
from game.puzzle.rules import play_all
from game.puzzle.solver import SearchBoundError
from game.puzzle.stage import SIZES
from game.storage.files import write_atomically
from game.storage.level_documents import LevelDocument
from game.storage.puzzles import names_code, read_level, source_name
from modes.cli.options import Land
from modes.cli.outputs import checked_output, output_option, path_argument

MAX_NAME_BYTES = 255
LevelFile = Annotated[Path, path_argument("LEVEL.toml", "A level file, or a level's code.")]


def edit(level: Annotated[Path | None, path_argument("[LEVEL.toml]")] = None) -> None:
    """Open the level editor. A file that does not exist yet is a new level.

    Example: anakata edit my-level.toml
    """
    if level and not names_code(level) and not os.path.exists(level):  # noqa: PTH110 (Path's own can raise)
        if len(os.fsencode(level.name)) > MAX_NAME_BYTES:
            raise BadInputError(
                "That is too long for a file's name. If it is a code, its beginning is damaged."
            )
        checked_output(level, [".toml", ".txt"], strict=False)
    # A bad file should be named even where no window can open.
    document = level and LevelDocument.of_file(level)

    from modes.launch import play
    from modes.puzzle import editor

    play(lambda shell: editor.edit(shell, document) if document else editor.open_editor(shell))


def solve(
    level: LevelFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Find a level's best solution. That is the fewest turns, then steps. Exits 1 if there is none.

    Example: anakata solve level.toml --json
    """
    loaded = read_level(level)
    analysis = Analysis(loaded.stage)
    try:
        solution = analysis.search.finish()
    except SearchBoundError as error:
        raise BadInputError(f"{source_name(level)}: {error}") from error
    if solution is None:
        unsolvable = {"solvable": False, "turns": None, "steps": None, "moves": None, "luck": None}
        typer.echo(json.dumps(unsolvable) if as_json else f"{source_name(level)}: no moves lead to the goal.")
        raise typer.Exit(1)
    score = Score.of(solution)
    moves = write_moves(solution)
    if as_json:
        luck = analysis.work().luck
        typer.echo(json.dumps({"solvable": True, **score._asdict(), "moves": moves, "luck": luck}))
    else:
        typer.echo(f"{score}: {moves}")
    if loaded.par not in (None, score.turns):
        typer.echo(
            f"{source_name(level)}: the file says par = {loaded.par}, but its par is {score.turns}.", err=True
        )


def check(
    level: Annotated[
        Path | None,
        path_argument("[LEVEL.toml|CHAMBER.toml|FOLDER]", "A level, a chamber or a folder of them."),
    ] = None,
    moves: Annotated[
        str | None, typer.Argument(help='Moves in quotes, such as "x+ xw+ z-".', show_default=False)
    ] = None,
    land: Land = None,
) -> None:
    """Play moves in a level. Exits 0 only if every one is legal and the last one wins.

    With no moves, play a chamber's own solution. With a folder, mark every level and chamber in it.
    With --land, play that land's whole expedition.

    Example: anakata check level.toml "x+ xw+ x- z+ z+ x+"
    """
    if land is not None and level is None:
        from modes.cli.land import check_expedition

        check_expedition(land)
        return
    if level is None or land is not None:
        raise BadInputError("Give either a file or a folder to check, or --land SEED.")
    if os.path.isdir(level):  # noqa: PTH112 (Path's own raises on a code)
        from modes.cli.marking import mark_folder

        if moves is not None:
            raise BadInputError(f"{level} is a folder. Give moves only with one level.")
        mark_folder(level)
        return
    if moves is None and names_code(level):
        read_level(level)
        raise BadInputError('That code is a puzzle level. Give its moves too, such as "x+ xw+".')
    if moves is None:
        from modes.cli.chambers import check_chamber

        check_chamber(level)
        return
    stage = read_level(level).stage
    line = parse_moves(moves)
    stages, refusal = play_all(stage, line)
    if refusal:
        number = len(stages)
        typer.echo(
            f"{source_name(level)}: move {number}, {line[number - 1]}, is refused. {refusal.reason.value}.",
            err=True,
        )
        raise typer.Exit(1)
    if not stages[-1].won:
        typer.echo(f"{source_name(level)}: the moves are legal, but they stop short of the goal.", err=True)
        raise typer.Exit(1)
    typer.echo(f"Solved in {Score.of(line)}.")


def share(level: LevelFile) -> None:
    """Print a level as a short code, which any command takes in place of a level file.

    Example: anakata share level.toml
    """
    typer.echo(write_code(read_level(level)))


def generate(
    par: Annotated[int, typer.Option(help=f"Turns in the best solution, {PARS[0]} to {PARS[-1]}.")],
    seed: Annotated[int, typer.Option(help="The same seed and options always give the same level.")],
    output: Annotated[Path, output_option("LEVEL.toml")],
    size: Annotated[
        int | None,
        typer.Option(help=f"Cells a side, {SIZES[0]} to {SIZES[-1]}.", show_default="to suit the par"),
    ] = None,
    gyros: Annotated[bool, typer.Option("--gyros", help="Include gyros, which change what is down.")] = False,
    free: Annotated[bool, typer.Option("--free", help="Only gyros: any plane, from anywhere.")] = False,
    loose: Annotated[bool, typer.Option("--loose", help="Need crates or loose dials too.")] = False,
) -> None:
    """Write a level of an exact par. It is the one that Endless gives for that seed.

    Example: anakata generate --par 3 --seed 7 --gyros -o level.toml
    """
    checked_output(output, [".toml", ".txt"], strict=False)
    if gyros and free:
        raise BadInputError("--gyros and --free cannot be combined. Give one of them.")
    style = LevelStyle.GYROS if gyros else LevelStyle.FREE if free else LevelStyle.DIALS
    level = generator.generate(LevelRecipe(par, seed, style, size, loose))
    write_atomically(output, write_level(level).encode())
    typer.echo(f"Wrote {output}: {level.name}, size {level.stage.size}.")
