"""Checking the wins in hand-ins, by playing their moves."""

import io
import multiprocessing
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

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
from game.storage.maze_files import maze_key
from game.storage.packs import MAX_LEVELS
from game.storage.results import LevelProof, Report, Result, RunProof
from game.storage.scenes import read_scene
from game.world.maze import make_maze
from game.world.scene import Scene

SECONDS_TOLERANCE = 0.02
MAX_WORKERS = 6  # each may load the physics, which takes some hundreds of megabytes
MIN_SHARED_SECONDS = 600  # of play in all, below which starting other processes is not worth its time
REPORT_SECONDS = 0.2


class Check(StrEnum):
    """What checking a win found. The values are written in the class's table."""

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


def play_proofs(results: Sequence[Result], report: Report) -> list[Verdict]:
    """The verdict on each win. Playing long runs again is slow, so it is shared among the processors."""
    workers = min(os.cpu_count() or 1, MAX_WORKERS)
    verdicts: list[Verdict] = []
    if workers == 1 or sum(result.seconds or 0 for result in results) < MIN_SHARED_SECONDS:
        for result in results:
            report(len(verdicts) / len(results))
            verdicts.append(_play(result))
        return verdicts
    # Forking would copy the window and its threads. Ctrl+C is for this process, which then ends the others.
    context = multiprocessing.get_context("spawn")
    with context.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        played = pool.imap(_play, results)
        while len(verdicts) < len(results):
            report(len(verdicts) / len(results))  # it raises once the teacher has cancelled
            with suppress(multiprocessing.TimeoutError):
                verdicts.append(played.next(REPORT_SECONDS))
    return verdicts


def _play(result: Result) -> Verdict:
    assert result.proof
    try:
        if isinstance(result.proof, LevelProof):
            return _play_level(result, result.proof)
        return _play_run(result, result.proof)
    except BadInputError as error:
        return Verdict(Check.DIVERGED, str(error))
    except Exception as error:  # no one row may stop the class's table
        return Verdict(Check.DIVERGED, f"It cannot be played ({error!r:.200}).")


@lru_cache(MAX_LEVELS)
def _par(code: str) -> int | None:
    """The par of a level's code. A whole class hands in the same levels, and a search may take seconds."""
    level = parse_code(code)
    return true_par(level.stage, level.par)


def _play_level(result: Result, proof: LevelProof) -> Verdict:
    level, moves = parse_code(proof.code), parse_moves(proof.moves)
    stages, refusal = play_all(level.stage, moves)
    if level.key != result.key or refusal or not stages[-1].won:
        return Verdict(Check.EDITED, "The moves do not win.")
    score = Score.of(moves)
    # The stars are the most of any win, so they may come from one that had fewer hints than this.
    most_stars = stars_for(score, _par(proof.code), hints=0)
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
