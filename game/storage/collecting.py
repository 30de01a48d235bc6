"""Collecting a folder of hand-ins into one table, and checking each win by playing its moves."""

import io
from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.errors import BadInputError
from game.formats.scene_heading import parse_heading
from game.formats.world_file import decode_world
from game.puzzle.codes import parse_code
from game.puzzle.moves import Score, counted, parse_moves
from game.puzzle.rules import play_all
from game.puzzle.solver import true_par
from game.puzzle.stars import stars_for
from game.roam.checking import Outcome, check_moves
from game.roam.log import Aid
from game.storage import chambers, runs
from game.storage.files import read_or_error
from game.storage.hand_ins import HandInFile, read_hand_in, seal
from game.storage.maze_files import maze_key
from game.storage.packs import Pack, folders_in, lesson, list_folder, own_pack_folders, read_pack_or_error
from game.storage.results import COLUMNS, LevelProof, Report, Result, RunProof, key_of
from game.storage.scenes import read_scene
from game.storage.sheets import write_sheet
from game.typed_text import valid_text
from game.world.maze import make_maze
from game.world.scene import Scene

CLASS_COLUMNS = (*COLUMNS, "player", "check", "note", "file")
SECONDS_TOLERANCE = 0.02


class Check(StrEnum):
    """The values are written in the table."""

    CHECKED = "checked"
    UNCHECKED = "unchecked"
    EDITED = "edited"
    AUTOPILOT = "autopilot"
    AIDED = "aided"
    COPIED = "same moves"
    CHANGED = "changed level"
    DIVERGED = "does not replay"


class Verdict(NamedTuple):
    check: Check | None  # None where nothing is claimed
    note: str = ""


class MarkedResult(NamedTuple):
    result: Result
    player: str
    check: Check | None
    note: str
    file: str

    @property
    def is_doubtful(self) -> bool:
        return self.check not in (None, Check.CHECKED, Check.UNCHECKED)


class Collected(NamedTuple):
    rows: list[MarkedResult]  # by player, and then by file
    unread: list[str]  # why, for each file that is not a hand-in


def collect(folder: Path, pack: Pack | None, report: Report = lambda _: None) -> Collected:
    """`pack` is the teacher's own copy of what was set, unless the game knows it already."""
    hand_ins, unread = [], []
    for path in hand_in_paths(folder):
        name = valid_text(path.relative_to(folder).as_posix())
        hand_in, error = read_or_error(read_hand_in, path)
        if hand_in:
            hand_ins.append((name, hand_in))
        else:
            unread.append(error.replace(str(path), name, 1))
    if not hand_ins:
        raise BadInputError(" ".join([f"{folder}: no hand-ins can be read here.", *unread[:3]]))
    hand_ins.sort(key=lambda each: each[1].player.casefold())
    marker = Marker([hand_in for _, hand_in in hand_ins], pack)
    claims = [(name, hand_in.player, result) for name, hand_in in hand_ins for result in hand_in.results]
    rows = []
    for number, (name, player, result) in enumerate(claims):
        report(number / len(claims))
        rows.append(MarkedResult(result, player, *marker.verdict(player, result), name))
    return Collected(rows, unread)


def hand_in_paths(folder: Path) -> Iterator[Path]:
    """Those in a folder within it count too, and so do those to whose name an editor has added .txt."""
    list_folder(folder)  # which says why it cannot be read
    for each in (folder, *folders_in(folder)):
        for path in sorted(each.glob("[!.]*")):
            if path.name.lower().endswith((".json", ".json.txt")):
                yield path


def write_class_sheet(path: Path, rows: list[MarkedResult]) -> None:
    cells = ((*row.result.cells(), row.player, row.check, row.note, row.file) for row in rows)
    write_sheet(path, CLASS_COLUMNS, cells, bom=True)


class Marker:
    def __init__(self, hand_ins: list[HandInFile], pack: Pack | None) -> None:
        self._pack = pack
        self._known = [lesson(), *map(read_pack_or_error, own_pack_folders())]
        self._played: dict[bytes, Verdict] = {}
        self._players: defaultdict[bytes, set[str]] = defaultdict(set)  # by the moves of a run
        for hand_in in hand_ins:
            for result in hand_in.results:
                if isinstance(result.proof, RunProof) and result.seal == seal(hand_in.player, result):
                    self._players[result.proof.moves].add(hand_in.player)

    def verdict(self, player: str, result: Result) -> Verdict:
        if result.seal != seal(player, result):
            return Verdict(Check.EDITED, "This row, or the name, was changed after it was handed in.")
        if not result.solved:
            return Verdict(None)
        if self._differs_from_the_teachers(result):
            return Verdict(Check.CHANGED, "Your copy of the pack has no such level.")
        if result.proof is None:
            return Verdict(Check.UNCHECKED, "It was won with no record of its moves.")
        verdict = self._play(result)
        if verdict.check is Check.CHECKED and isinstance(result.proof, RunProof):
            others = sorted(self._players[result.proof.moves] - {player})
            return (
                Verdict(Check.COPIED, f"{', '.join(others)} handed in the very same run.")
                if others
                else verdict
            )
        return verdict

    def _differs_from_the_teachers(self, result: Result) -> bool:
        packs = [self._pack] if self._pack else self._known
        files = [file for pack in packs if pack.title == result.pack for file in pack.files]
        if self._pack and not files:  # a pupil may have renamed its folder
            files = [file for file in self._pack.files if file.name == result.level]
        return bool(files) and result.key not in (key_of(file) for file in files if not file.error)

    def _play(self, result: Result) -> Verdict:
        claim = msgspec.json.encode(msgspec.structs.replace(result, seal="", date=None))
        if claim not in self._played:
            try:
                if isinstance(result.proof, LevelProof):
                    self._played[claim] = _play_level(result, result.proof)
                elif result.proof:
                    self._played[claim] = _play_run(result, result.proof)
            except BadInputError as error:
                self._played[claim] = Verdict(Check.DIVERGED, str(error))
            except Exception as error:  # no one row may stop the class's table
                self._played[claim] = Verdict(Check.DIVERGED, f"It cannot be played ({error!r:.200}).")
        return self._played[claim]


def _play_level(result: Result, proof: LevelProof) -> Verdict:
    level, moves = parse_code(proof.code), parse_moves(proof.moves)
    stages, refusal = play_all(level.stage, moves)
    if level.key != result.key or refusal or not stages[-1].won:
        return Verdict(Check.EDITED, "The moves do not win.")
    score = Score.of(moves)
    # The stars are the most of any win, so they may come from one that had fewer hints than this.
    most_stars = stars_for(score, true_par(level.stage, level.par), hints=0)
    if score != (result.turns, result.steps) or (result.stars or 0) > most_stars:
        return Verdict(Check.EDITED, f"The moves take {score}, which is not the score that is claimed.")
    return Verdict(Check.CHECKED)


def _play_run(result: Result, proof: RunProof) -> Verdict:
    scene, key = _place(result.key, proof)
    if key != result.key:
        return Verdict(Check.EDITED, "The moves were made somewhere else.")
    found = check_moves(scene, proof.moves)
    if found.outcome is not Outcome.WON:
        check = Check.DIVERGED if found.outcome is Outcome.DIVERGED else Check.EDITED
        return Verdict(check, f"{found.reason[:1].upper()}{found.reason[1:]}.")
    if Aid.AUTOPILOT in found.aids:
        return Verdict(Check.AUTOPILOT, "The game steered, for all or part of the way.")
    if aids := set(found.aids) - {Aid.HINTS}:
        return Verdict(Check.AIDED, f"It was won with help: {', '.join(sorted(aids))}.")
    if abs(found.seconds - (result.seconds or 0)) > SECONDS_TOLERANCE or found.hints > (result.hints or 0):
        return Verdict(
            Check.EDITED, f"The moves take {found.seconds:.1f} s, with {counted(found.hints, 'hint')}."
        )
    return Verdict(Check.CHECKED)


def _place(key: str, proof: RunProof) -> tuple[Scene, str]:
    """Where the moves were made, and its true key."""
    if proof.recipe:
        return make_maze(proof.recipe), runs.recipe_name(proof.recipe)
    if proof.world:
        return decode_world(io.BytesIO(proof.world), "The maze"), maze_key(io.BytesIO(proof.world))
    if proof.chamber:
        digest = parse_heading(proof.chamber.text, "The chamber").digest
        return proof.chamber.scene("The chamber"), chambers.BY_CONTENT + digest
    for file in chambers.game_chambers().files:
        if file.key == key:
            return read_scene(file.path), key
    raise BadInputError("This release of the game has no such chamber.")
