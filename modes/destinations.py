"""The screen behind each place that a mode can name."""

from functools import partial
from pathlib import Path

from game.storage.chambers import game_chambers, read_chamber_pack
from game.storage.last_played import Game, last_played
from game.storage.packs import Pack, read_pack_or_error
from game.storage.replays import PuzzleReplay, Replay
from modes.classroom.hand_in import hand_in_dialog
from modes.classroom.page import ClassPage
from modes.dialogs import Loading
from modes.lab import lab
from modes.menu import entries
from modes.menu.home import GroupMenu, Home
from modes.menu.keys import KeysPage
from modes.menu.replays import ReplayList
from modes.menu.settings import SettingsPage
from modes.puzzle import (
    daily_puzzle,
    endless_puzzles,
    level_in_pack,
    level_select,
    next_puzzle,
    watch_attempt,
)
from modes.puzzle.editor import edit_played, interrupted_edit, open_editor
from modes.roam.pages.chambers import chamber_list
from modes.roam.pages.expeditions import ExpeditionPage
from modes.roam.pages.mazes import MazePage
from modes.roam.pages.resume import next_in_sandbox, next_roam
from modes.roam.pages.sandbox import SandboxPage
from modes.roam.pages.toy_box import ToyBoxPage
from modes.roam.replays.watch import Watch, load_replay, race_file
from modes.roam.scene_activity import Playlist, SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Go, HandIn, InPack, Next, Offer, Over, Screen, Shell


def destination(where: Go | InPack | HandIn, shell: Shell, screens: list[Screen]) -> Next:
    match where:
        case InPack(folder, file):
            return _in_pack(shell, read_pack_or_error(folder), file)
        case HandIn(folder):
            return Over(hand_in_dialog(shell, folder))
        case Go.CLASS:
            return ClassPage(shell)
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


def _in_pack(shell: Shell, pack: Pack, path: Path | None) -> Next:
    file = next((file for file in pack.files if file.path == path), None)
    if file and file.level:
        return level_in_pack(shell, pack, file)
    if file and not file.error:
        playlist = Playlist(pack, lambda: InPack(pack.folder))
        loading = load_activity(shell, SceneActivity(shell, file.path, file.name, playlist=playlist))
        loading.parent = InPack(pack.folder)
        return loading
    if file:
        shell.tell(file.error)
    if pack.files and pack.has_only_scenes:
        return chamber_list(shell, read_chamber_pack(pack.folder))
    return level_select(shell, pack.folder)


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
