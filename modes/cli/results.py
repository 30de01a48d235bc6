"""The command that collects puzzle results."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn

from game.errors import BadInputError
from game.puzzle.level import Level
from game.puzzle.moves import Score, counted
from game.puzzle.solver import SearchBoundError, solve
from game.storage.files import home
from game.storage.packs import Pack, campaign, own_levels, own_pack_folders, playable_pack, read_pack_or_error
from game.storage.progress import Progress
from game.storage.puzzles import Results
from game.storage.sheets import write_sheet
from modes.cli.options import progress
from modes.cli.outputs import checked_output, output_option, path_argument


class ResultRow(NamedTuple):
    """The fields are the columns. None leaves a cell empty."""

    pack: str
    level: str
    solved: str
    turns: int | None
    par: int | None
    steps: int | None
    hints: int | None
    stars: int
    date: date | None


def results(
    output: Annotated[Path, output_option("RESULTS.csv")],
    folder: Annotated[Path | None, path_argument("[FOLDER]")] = None,
) -> None:
    """Write a row for each level of a pack, or of every pack, as CSV for a spreadsheet.

    Example: anakata results my-pack -o results.csv
    """
    packs = (
        [playable_pack(folder)]
        if folder
        else [*campaign(), own_levels(), *map(read_pack_or_error, own_pack_folders())]
    )
    files = [(pack, file) for pack in packs for file in pack.files]
    output = checked_output(output, [".csv"], [file.path for _, file in files])
    saved = Results(Progress(home() / "progress.sqlite", _raise_unreadable))
    rows = []
    with progress("Collecting") as report:
        for number, (pack, file) in enumerate(files):
            report(number / len(files))
            if file.level:
                rows.append(_row(saved, pack, file.name, file.level))
    for error in (error for pack in packs for error in pack.errors):
        print(f"Left out: {error}", file=sys.stderr)
    write_sheet(output, ResultRow._fields, rows, bom=True)
    print(f"Wrote {output}: {counted(len(rows), 'level')}, {sum(row.stars > 0 for row in rows)} solved")


def _raise_unreadable(problem: str) -> NoReturn:
    """A sheet written without the progress file would say that nothing was solved."""
    raise BadInputError(f"The results could not be read. {problem}")


def _row(saved: Results, pack: Pack, name: str, level: Level) -> ResultRow:
    par = level.par if pack in campaign() else _true_par(level)
    win = saved.record(level)
    if win is None:
        return ResultRow(pack.title, name, "no", None, par, None, saved.attempt(level)[1], 0, None)
    turns, steps = win.score
    return ResultRow(pack.title, name, "yes", turns, par, steps, win.hints_used, win.stars, win.day)


def _true_par(level: Level) -> int | None:
    """The par that stars are given by, which a typed file may leave out or get wrong."""
    try:
        best = solve(level.stage)
    except SearchBoundError:
        return level.par
    return None if best is None else Score.of(best).turns
