"""Collecting a folder of hand-ins into one table, with a mark for each win."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.errors import BadInputError
from game.storage.files import read_or_error
from game.storage.hand_ins import read_hand_in, seal
from game.storage.packs import (
    Pack,
    PackFile,
    folders_in,
    lesson,
    list_folder,
    own_pack_folders,
    read_pack_or_error,
)
from game.storage.proofs import Check, Verdict, play_proofs
from game.storage.results import COLUMNS, Report, Result, RunProof, key_of
from game.storage.sheets import write_sheet
from game.typed_text import valid_text

CLASS_COLUMNS = (*COLUMNS, "player", "check", "note", "file")
NOT_FROM_PUPILS = re.compile(r"class.*\.csv|desktop\.ini|thumbs\.db", re.IGNORECASE)


class MarkedResult(NamedTuple):
    result: Result
    player: str
    check: Check | None
    note: str
    file: str


class Collected(NamedTuple):
    rows: list[MarkedResult]  # by player, and then by file
    unread: list[str]  # why, for each file that is not a hand-in


def collect(folder: Path, pack: Pack | None, report: Report = lambda _: None) -> Collected:
    """Read and check a folder of hand-ins. `pack` is the teacher's copy of what the class played."""
    hand_ins, unread = [], []
    for path in hand_in_paths(folder):
        report(0)
        name = valid_text(path.relative_to(folder).as_posix())
        hand_in, error = read_or_error(read_hand_in, path)
        if hand_in:
            hand_ins.append((name, hand_in))
        else:
            unread.append(error.replace(str(path), name, 1))
    if not hand_ins:
        raise BadInputError(" ".join([f"{folder}: no hand-ins can be read here.", *unread[:3]]))
    hand_ins.sort(key=lambda each: each[1].player.casefold())
    claims = [(name, hand_in.player, result) for name, hand_in in hand_ins for result in hand_in.results]
    known = [lesson(), *map(read_pack_or_error, own_pack_folders())]
    settled = [
        _verdict_without_playing(player, result, _teachers_files(result, pack, known))
        for _, player, result in claims
    ]
    unsettled = [result for (_, _, result), verdict in zip(claims, settled, strict=True) if verdict is None]
    played = iter(play_proofs(unsettled, report))
    rows = [
        MarkedResult(result, player, *(verdict or next(played)), name)
        for (name, player, result), verdict in zip(claims, settled, strict=True)
    ]
    return Collected(_with_copies_marked(rows), unread)


def hand_in_paths(folder: Path) -> Iterator[Path]:
    """Every file, also of the folders within it, so that a pupil's wrong one does not go unnoticed."""
    list_folder(folder)  # which says why it cannot be read
    for each in (folder, *folders_in(folder)):
        for path in sorted(each.glob("[!.]*")):
            if not (os.path.isdir(path) or NOT_FROM_PUPILS.fullmatch(path.name)):  # noqa: PTH112 (Path's can raise)
                yield path


def write_class_sheet(path: Path, rows: list[MarkedResult]) -> None:
    cells = ((*row.result.cells(), row.player, row.check, row.note, row.file) for row in rows)
    write_sheet(path, CLASS_COLUMNS, cells, bom=True)


def _verdict_without_playing(player: str, result: Result, teachers_files: list[PackFile]) -> Verdict | None:
    """The verdict on a row, or None if that depends on its moves. `teachers_files` may be empty."""
    if result.seal != seal(player, result):
        return Verdict(Check.EDITED, "This row, or the name, was changed after it was handed in.")
    if not result.solved:
        return Verdict(None)
    if teachers_files and result.key not in (key_of(file) for file in teachers_files if not file.error):
        return Verdict(Check.CHANGED, "Your copy of the pack has no such level.")
    return None if result.proof else Verdict(Check.UNCHECKED, "It was won with no record of its moves.")


def _teachers_files(result: Result, pack: Pack | None, known: list[Pack]) -> list[PackFile]:
    if pack and pack.title != result.pack:  # a pupil may have renamed its folder
        return [file for file in pack.files if file.name == result.level]
    return [file for each in ([pack] if pack else known) if each.title == result.pack for file in each.files]


def _with_copies_marked(rows: list[MarkedResult]) -> list[MarkedResult]:
    """Two pupils may well solve a puzzle by the same moves, but no two runs are alike in every tick."""

    def run_of(row: MarkedResult) -> bytes:
        proof = row.result.proof
        return proof.moves if row.check is Check.CHECKED and isinstance(proof, RunProof) else b""

    players = defaultdict(set)
    for row in filter(run_of, rows):
        players[run_of(row)].add(row.player)
    marked = []
    for row in rows:
        others = ", ".join(sorted(players[run_of(row)] - {row.player}))
        marked.append(
            row._replace(check=Check.COPIED, note=f"{others} handed in the very same run.") if others else row
        )
    return marked
