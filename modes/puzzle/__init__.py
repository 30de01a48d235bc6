"""The puzzle mode's ways in."""

from pathlib import Path

from game.errors import BadInputError
from game.puzzle.level import parse_level
from game.puzzle.moves import parse_moves
from game.puzzle.rules import follow
from game.storage.replays import PuzzleReplay
from modes.puzzle.entry import LevelEntry, entry_at, file_bookmark
from modes.puzzle.play import Playing
from modes.puzzle.select import LevelSelect
from modes.puzzle.watch import Watching
from modes.screen import Go, Screen, Shell


def level_select(shell: Shell) -> Screen:
    return LevelSelect(shell)


def level_from_file(shell: Shell, path: Path) -> Screen:
    """Play a level file, and load it again whenever it is saved."""
    return Playing(shell, entry_at(file_bookmark(path)))


def watch_attempt(shell: Shell, replay: PuzzleReplay) -> Screen:
    level, moves = parse_level(replay.level, "The replay's level"), parse_moves(replay.moves)
    stages, refusal = follow(level.stage, moves)
    if refusal:
        raise BadInputError(f"Move {len(stages)} of the replay is refused. {refusal.reason.value}.")
    return Watching(shell, LevelEntry(level, "Replay"), moves, then=Go.PUZZLES)
