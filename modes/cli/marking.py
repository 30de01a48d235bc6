"""Marking a folder of pupils' own levels and chambers: `anakata check FOLDER`."""

from pathlib import Path

import typer

from game.errors import BadInputError
from game.puzzle.level import Level
from game.puzzle.moves import Score, counted
from game.puzzle.solver import solve
from game.roam.proof import perform
from game.storage.files import read_or_error
from game.storage.packs import Kind, PackFile, folders_in, read_pack
from modes.cli.chambers import Remark, advice, read_provable_chamber


def mark_folder(folder: Path) -> None:
    """A folder within it counts too, since a pupil's work often comes in one."""
    folder = folder.absolute()
    files = [file for each in (folder, *folders_in(folder)) for file in read_pack(each).files]
    if not files:
        raise BadInputError(
            f"{folder}: no levels or chambers here. Give the folder that holds the .toml files."
        )
    failed = 0
    for file in files:
        verdict, fault = read_or_error(_verdict, file.path)
        failed += verdict is None
        name = file.path.relative_to(folder).as_posix()
        mark = "FAIL" if verdict is None else "look" if verdict.warns else "ok"
        words = verdict.text if verdict else fault.removeprefix(f"{file.path}: ")
        typer.echo(f"{mark:<6}{' '.join(f'{name}: {words}'.splitlines())}")
    typer.echo(f"{len(files) - failed} of {counted(len(files), 'file')} passed.", err=True)
    raise typer.Exit(1 if failed else 0)


def _verdict(path: Path) -> Remark:
    """What is to be said for a file that can be won. Any other raises `BadInputError`."""
    file = PackFile(path)
    if file.error:
        raise BadInputError(file.error)
    if file.kind is Kind.MAZE:
        return Remark("a maze with a goal. The way to it was not checked.")
    return _level_verdict(file.level) if file.level else _chamber_verdict(path)


def _level_verdict(level: Level) -> Remark:
    solution = solve(level.stage)
    if solution is None:
        raise BadInputError("no moves lead to the goal.")
    score = Score.of(solution)
    text = f"a level of par {score.turns}, solved in {score}."
    if level.par in (None, score.turns):
        return Remark(text)
    return Remark(f"{text} The file says par = {level.par}.", warns=True)


def _chamber_verdict(path: Path) -> Remark:
    chamber = read_provable_chamber(path)
    run, fault = perform(chamber)
    if fault:
        raise BadInputError(f"the solution does not win: {fault}.")
    remarks = [Remark(f"a chamber, won in {run.seconds:.1f} s."), *advice(chamber)]
    return Remark(" ".join(each.text for each in remarks), any(each.warns for each in remarks))
