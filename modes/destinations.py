"""The screen behind each place that a mode can name."""

from game.storage.desktop import was_roaming
from modes.lab import lab
from modes.menu.home import Home
from modes.menu.keys import KeysPage
from modes.menu.settings import SettingsPage
from modes.puzzle import level_select, next_puzzle
from modes.roam.maze_page import MazePage
from modes.roam.resume import next_roam
from modes.roam.sandbox_page import SandboxPage
from modes.screen import Go, Next, Offer, Over, Screen, Shell


def destination(where: Go, shell: Shell, screens: list[Screen]) -> Next:
    match where:
        case Go.ROAM:
            return MazePage(shell)
        case Go.SANDBOX:
            return SandboxPage(shell)
        case Go.PUZZLES:
            return level_select(shell)
        case Go.LAB:
            return lab(shell)
        case Go.SETTINGS:
            return Over(SettingsPage(shell))
        case Go.KEYS:
            return Over(KeysPage(shell, screens[0]))
    return Home(lambda: _natural_next(shell))


def _natural_next(shell: Shell) -> Offer:
    """More of the game last played; when that is done, the other; on a first start, the first puzzle."""
    games = (next_roam, next_puzzle) if was_roaming(shell.progress) else (next_puzzle, next_roam)
    found = next(filter(None, (offer(shell) for offer in games)), None)
    return Offer(*found) if found else Offer("Endless puzzles", "A new one every day", lambda: Go.PUZZLES)
