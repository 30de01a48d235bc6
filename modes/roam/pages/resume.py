"""What free roam has to offer next."""

import os
from functools import partial
from pathlib import Path

from game.formats.land_file import is_land
from game.formats.world_file import world_name
from game.roam.command import TICK
from game.roam.mazes.ladder import LADDER
from game.storage import runs
from game.storage.chambers import first_not_won, game_chambers
from game.storage.files import newest_first
from game.storage.last_played import LastPlayed
from game.storage.worlds import autosave_folder
from game.ui.wording import format_time
from modes.roam.expedition.activity import saved_land_activity
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.chambers import open_chamber
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Go, Offer, Shell


def next_roam(shell: Shell) -> Offer | None:
    """The latest maze in hand; or else the next chamber, or the lowest rung that has not been won."""
    for key, kept in runs.saved_runs(shell.progress).items():
        detail = f"Maze {kept.recipe} · {format_time(kept.ticks * TICK)}"
        return Offer("Continue", detail, partial(load_activity, shell, MazeActivity(shell, kept.recipe, key)))
    if file := first_not_won(shell.progress, pack := game_chambers()):
        return Offer("Next chamber", file.name, partial(open_chamber, shell, file, pack))
    rung = next((rung for rung in LADDER if runs.best_time(shell.progress, rung) is None), None)
    return (
        Offer("Next maze", str(rung), lambda: load_activity(shell, MazeActivity(shell, rung)))
        if rung
        else None
    )


def next_in_sandbox(shell: Shell, last: LastPlayed) -> Offer:
    """The unsaved work from the last visit; or else the world of that visit; or else the sandbox's page."""

    def offer(path: Path, note: str, building: bool) -> Offer:
        if is_land(path):
            land = saved_land_activity(shell, path, building)
            return Offer("Continue", land.title, partial(load_activity, shell, land))
        name = world_name(path)
        activity = SceneActivity(shell, path, name, building=building)
        return Offer("Continue", name + note, partial(load_activity, shell, activity))

    for path, modified in newest_first(autosave_folder().glob("*.npz")):
        if modified > last.when or path == last.path:
            return offer(path, ", not saved", building=True)
    if last.path and os.path.isfile(last.path):  # noqa: PTH113 (Path's own can raise)
        return offer(last.path, "", last.building)
    return Offer("Continue", "Sandbox", lambda: Go.SANDBOX)
