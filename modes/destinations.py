"""The screen behind each place that a mode can name."""

from functools import partial
from pathlib import Path

from game.storage.chambers import game_chambers
from game.storage.last_played import Game, last_played
from game.storage.replays import PuzzleReplay, Replay
from modes.dialogs import Loading
from modes.lab import lab
from modes.menu import entries
from modes.menu.home import GroupMenu, Home
from modes.menu.keys import KeysPage
from modes.menu.replays import ReplayList
from modes.menu.settings import SettingsPage
from modes.puzzle import daily_puzzle, endless_puzzles, level_select, next_puzzle, watch_attempt
from modes.puzzle.editor import edit_played, interrupted_edit, open_editor
from modes.roam.pages.chambers import chamber_list
from modes.roam.pages.expeditions import ExpeditionPage
from modes.roam.pages.mazes import MazePage
from modes.roam.pages.resume import next_in_sandbox, next_roam
from modes.roam.pages.sandbox import SandboxPage
from modes.roam.pages.toy_box import ToyBoxPage
from modes.roam.replays.watch import Watch, load_replay, race_file
from modes.screen import Go, Next, Offer, Over, Screen, Shell


def destination(where: Go, shell: Shell, screens: list[Screen]) -> Next:
    match where:
        case Go.ROAM_MENU:
            return GroupMenu(shell, entries.FREE_ROAM)
        case Go.PUZZLE_MENU:
            return GroupMenu(shell, entries.PUZZLES)
        case Go.CHAMBERS:
            return Over(chamber_list(shell, game_chambers()))
        case Go.EXPEDITIONS:
            return ExpeditionPage(shell)
        case Go.ROAM:
            return MazePage(shell)
        case Go.SANDBOX:
            return SandboxPage(shell)
        case Go.TOYS:
            return ToyBoxPage(shell)
        case Go.PUZZLES:
            return level_select(shell)
        case Go.DAILY_PUZZLE:
            return daily_puzzle(shell)
        case Go.ENDLESS_PUZZLES:
            return endless_puzzles(shell)
        case Go.EDITOR:
            return open_editor(shell)
        case Go.EDIT_PLAYED:
            return edit_played(shell, screens[0])
        case Go.LAB:
            return lab(shell)
        case Go.REPLAYS:
            return ReplayList(shell, partial(_watch_replay, shell), partial(race_file, shell))
        case Go.SETTINGS:
            return Over(SettingsPage(shell))
        case Go.KEYS:
            return Over(KeysPage(shell, screens[0]))
    return Home(shell, lambda: interrupted_edit(shell) or _continue_offer(shell))


def _continue_offer(shell: Shell) -> Offer:
    """More of the game last played; when that is done, the other; on a first start, the first puzzle."""
    last = last_played(shell.progress)
    if last.game is Game.SANDBOX:
        return next_in_sandbox(shell, last)
    if last.game is Game.TOYS:
        return Offer("Continue", "Toy box", lambda: Go.TOYS)
    games = (next_roam, next_puzzle) if last.game is Game.ROAM else (next_puzzle, next_roam)
    found = next(filter(None, (offer(shell) for offer in games)), None)
    return (
        Offer(*found)
        if found
        else Offer("Endless puzzles", "A new one every day", lambda: Go.ENDLESS_PUZZLES)
    )


def _watch_replay(shell: Shell, replay: Replay, path: Path) -> Screen:
    if isinstance(replay, PuzzleReplay):
        return watch_attempt(shell, replay, then=Go.REPLAYS)
    return Loading(
        shell, "Replay", partial(load_replay, replay, path), partial(Watch, shell, then=Go.REPLAYS)
    )
