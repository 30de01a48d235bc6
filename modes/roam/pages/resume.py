"""What free roam has to offer next."""

from functools import partial

from game.roam.command import TICK
from game.roam.mazes.ladder import LADDER
from game.storage import runs
from game.storage.chambers import first_not_won, game_chambers
from game.ui.wording import format_time
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.chambers import open_chamber
from modes.roam.screen import load_activity
from modes.screen import Offer, Shell


def next_roam(shell: Shell) -> Offer | None:
    """The latest maze in hand; or else the next chamber, or the lowest rung that has not been won."""
    for key, kept in runs.mazes_in_hand(shell.progress).items():
        detail = f"Maze {kept.recipe} · {format_time(kept.ticks * TICK)}"
        return Offer("Continue", detail, partial(load_activity, shell, MazeActivity(shell, kept.recipe, key)))
    if file := first_not_won(shell.progress, pack := game_chambers()):
        return Offer("Next chamber", file.name, partial(open_chamber, shell, file, pack))
    rung = next((rung for rung in LADDER if runs.best_of(shell.progress, rung) is None), None)
    return (
        Offer("Next maze", str(rung), lambda: load_activity(shell, MazeActivity(shell, rung)))
        if rung
        else None
    )
