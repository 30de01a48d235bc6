"""The puzzle mode's ways in."""

from collections.abc import Callable
from pathlib import Path

from game.errors import BadInputError
from game.puzzle.daily import utc_today
from game.puzzle.level import parse_level
from game.puzzle.moves import counted, parse_moves
from game.puzzle.rules import play_all
from game.storage.bookmarks import Bookmark
from game.storage.packs import Pack, PackFile
from game.storage.puzzles import Results, names_code, read_level
from game.storage.replays import PuzzleReplay, one_line
from modes.puzzle.entry import OWN, LevelEntry, entry_at, entry_in
from modes.puzzle.play import Playing, open_level
from modes.puzzle.resume import resume
from modes.puzzle.select import LevelSelect
from modes.puzzle.watch import Watching
from modes.screen import Go, Next, Screen, Shell


def level_select(shell: Shell, folder: Path | None = None) -> Screen:
    """The list of levels, open at the pack in `folder` if one is given."""
    return LevelSelect(shell, folder)


def endless_puzzles(shell: Shell) -> Screen:
    return LevelSelect(shell, endless=True)


def next_puzzle(shell: Shell) -> tuple[str, str, Callable[[], Next]] | None:
    """A button's label, detail and act: the attempt in hand or the next unsolved level, if any."""
    point = resume(Results(shell.progress))
    return (point.label, point.name, lambda: open_level(shell, point.bookmark)) if point else None


def daily_puzzle(shell: Shell) -> Next:
    return open_level(shell, Bookmark(day=utc_today()))


def level_from_file(shell: Shell, path: Path) -> Screen:
    """Play a level file, and load it again whenever it is saved. Or play a code."""
    if names_code(path):
        return Playing(shell, LevelEntry(read_level(path), "A shared level", OWN))
    return Playing(shell, entry_at(Bookmark.of_file(path)))


def level_in_pack(shell: Shell, pack: Pack, file: PackFile) -> Screen:
    return Playing(shell, entry_in(pack, file))


def watch_attempt(shell: Shell, replay: PuzzleReplay, then: Next = Go.PUZZLES, film: bool = False) -> Screen:
    level = parse_level(replay.level, "The replay's level")
    moves = parse_moves(replay.moves)
    stages, refusal = play_all(level.stage, moves)
    if refusal:
        raise BadInputError(f"Move {len(stages)} of the replay is refused. {refusal.reason.value}.")
    hints = "" if replay.hints is None else counted(replay.hints, "hint")
    heading = "  ·  ".join(filter(None, ("Replay", one_line(replay.player), one_line(replay.place), hints)))
    return Watching(shell, LevelEntry(level, heading), moves, then, film=film)
