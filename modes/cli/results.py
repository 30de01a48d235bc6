"""The command that writes a player's results, hands them in, and collects a class's."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from game.errors import BadInputError
from game.puzzle.moves import counted
from game.storage.files import home
from modes.cli.options import progress
from modes.cli.outputs import checked_output, input_path, output_option, path_argument

if TYPE_CHECKING:
    from game.storage.packs import Pack


def results(
    output: Annotated[
        Path, output_option("RESULTS.csv", "A table (.csv), or with --name a hand-in (.json).")
    ],
    folder: Annotated[
        Path | None, path_argument("[FOLDER]", "A pack. By default, all that you can play.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Hand in under this name.", show_default=False)] = None,
    collect: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", parser=input_path, help="Check these hand-ins, as one table."),
    ] = None,
) -> None:
    """Write a row for each level, chamber and maze, as CSV for a spreadsheet. Or hand in, or collect.

    Example: anakata results my-pack -o results.csv
    """
    from game.storage.packs import playable_pack

    if name is not None and collect:
        raise BadInputError("--name hands in, and --collect reads hand-ins. Give one of them.")
    pack = playable_pack(folder) if folder else None
    if name is None and output.suffix.lower() == ".json" and not collect:
        raise BadInputError(f"{output}: a hand-in needs your name. Add --name NAME, or write a .csv.")
    inputs = [file.path for file in pack.files] if pack else []
    checked_output(output, [".csv" if name is None else ".json"], [*inputs, home() / "progress.sqlite"])
    if collect:
        _collect(collect, pack, output)
    else:
        _write_own(pack, name, output)


def _write_own(pack: "Pack | None", name: str | None, output: Path) -> None:
    from game.storage.hand_ins import checked_name, write_hand_in
    from game.storage.progress import Progress
    from game.storage.results import COLUMNS, all_results, pack_results
    from game.storage.sheets import write_sheet

    player = None if name is None else checked_name(name)
    saved = Progress(home() / "progress.sqlite", _raise_unreadable)
    with progress("Gathering") as report:
        rows, left_out = pack_results(saved, pack, report) if pack else all_results(saved, report)
    for reason in left_out:
        print(f"Left out: {reason}", file=sys.stderr)
    if not rows:
        raise BadInputError(
            f"{output}: not written, as nothing in the pack can be won. Mend its files first."
        )
    if player:
        write_hand_in(output, player, rows)
    else:
        write_sheet(output, COLUMNS, (row.cells() for row in rows), bom=True)
    print(f"Wrote {output}: {counted(len(rows), 'level')}, {sum(row.solved for row in rows)} solved")


def _collect(folder: Path, pack: "Pack | None", output: Path) -> None:
    from game.storage.collecting import collect, write_class_sheet

    with progress("Checking") as report:
        rows, unread = collect(folder, pack, report)
    for reason in unread:
        print(f"Left out: {reason}", file=sys.stderr)
    write_class_sheet(output, rows)
    checks = Counter(row.check for row in rows if row.check)
    tally = ", ".join(f"{count} {check}" for check, count in checks.most_common()) or "nothing solved"
    print(f"Wrote {output}: {counted(len({row.file for row in rows}), 'hand-in')}; {tally}")


def _raise_unreadable(problem: str) -> NoReturn:
    """A sheet written without the progress file would say that nothing was solved."""
    raise BadInputError(f"The results could not be read. {problem}")
