"""Proving a chamber from the command line, with no engine."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer

from game.controls.placeholders import NAMES, unknown_placeholders
from game.errors import BadInputError, closest
from game.roam.entities.pit import Pit
from game.roam.entities.prize import Prize
from game.roam.proof import false_start_fault, perform
from game.roam.walk_search import walkable
from game.storage.files import read_or_error
from game.storage.puzzles import read_level
from game.storage.scenes import read_scene
from game.world.entity import of_type
from game.world.scene import Scene
from game.world.scene_keys import within
from modes.cli.options import say_if_compiling


def check_chamber(path: Path) -> None:
    """Only mistakes and the solution decide the exit status. The rest is advice to the chamber's maker."""
    if path.suffix.lower() == ".npz":
        raise BadInputError(f"{path} is a world file. Check a typed chamber, or the folder that holds it.")
    try:
        chamber = read_provable_chamber(path)
    except BadInputError as error:
        if read_or_error(read_level, path)[0]:
            raise BadInputError(f'{path} is a puzzle level. Give its moves too, such as "x+ xw+".') from error
        raise
    run, fault = perform(chamber)
    if fault:
        typer.echo(f"{path}: the solution does not win: {fault}.", err=True)
        raise typer.Exit(1)
    typer.echo(f"Won in {run.seconds:.1f} s.")
    for remark in advice(chamber):
        typer.echo(remark.text)


def read_provable_chamber(path: Path) -> Scene:
    chamber = read_scene(path)
    with within(path):
        _check_placeholders(chamber)
    if not chamber.walkthrough.solution or all(prize.extra for prize in of_type(Prize, chamber.entities)):
        raise BadInputError(f"{path}: a chamber needs a [[prize]] and a solution. Add what it lacks.")
    if chamber.all_bodies:
        say_if_compiling()
    return chamber


class Remark(NamedTuple):
    text: str
    warns: bool = False


def advice(chamber: Scene) -> Iterator[Remark]:
    """One for each further claim that the chamber's file makes."""
    if chamber.walkthrough.extra_solution:
        run, fault = perform(chamber, extra=True)
        text = (
            f"The harder prize is NOT won: {fault}." if fault else f"The harder prize: {run.seconds:.1f} s."
        )
        yield Remark(text, warns=bool(fault))
    if chamber.walkthrough.false_start:
        fault = false_start_fault(chamber)
        text = f"The false start proves nothing: {fault}." if fault else "The false start does not win."
        yield Remark(text, warns=bool(fault))
    if chamber.walkthrough.idea:
        idea = " and ".join(sorted(each.value for each in chamber.walkthrough.idea))
        rest = chamber.abilities - chamber.walkthrough.idea
        if not perform(chamber, rest).fault:
            yield Remark(f"Without {idea}, the solution STILL wins.", warns=True)
        elif (walked := walkable(chamber, rest)) is None:
            yield Remark(f"Without {idea}, the solution fails. Other ways were not checked.")
        elif walked:
            yield Remark(f"Without {idea}, the prize can STILL be walked to.", warns=True)
        else:
            yield Remark(f"Without {idea}, the solution fails and the prize cannot be walked to.")


def _check_placeholders(chamber: Scene) -> None:
    """Play lets an unknown one stand in its braces, so that no chamber fails to open because of it."""
    texts = [
        ("hint", chamber.hint),
        *(("clue", clue) for clue in chamber.walkthrough.clue),
        *(("extra_clue", clue) for clue in chamber.walkthrough.extra_clue),
        *(("says", pit.says) for pit in of_type(Pit, chamber.entities)),
    ]
    for key, text in texts:
        for name in unknown_placeholders(text):
            meant = closest(name, NAMES)
            advice = (
                f"Did you mean {{{meant.upper()}}}?"
                if meant
                else "Name one, such as {ANA}, or drop the braces."
            )
            raise BadInputError(
                f"{key}: {{{name}}} is not an action, so no key can be shown for it. {advice}"
            )
