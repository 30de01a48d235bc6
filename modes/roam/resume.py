"""What free roam has to offer next."""

from functools import partial

from game.roam.command import TICK
from game.roam.ladder import LADDER
from game.roam.tutorial import LESSONS
from game.storage import runs
from modes.roam.activities import LessonActivity, MazeActivity
from modes.roam.aids import clock
from modes.roam.screen import load_activity
from modes.screen import Offer, Shell


def next_roam(shell: Shell) -> Offer | None:
    """The latest maze in hand; or else the next lesson, or the lowest rung that has not been won."""
    for key, kept in runs.mazes_in_hand(shell.progress).items():
        detail = f"Maze {kept.recipe} · {clock(kept.ticks * TICK)}"
        return Offer("Continue", detail, partial(load_activity, shell, MazeActivity(shell, kept.recipe, key)))
    if (done := runs.lessons_done(shell.progress)) < len(LESSONS):
        return Offer(
            "Next lesson", LESSONS[done].title, lambda: load_activity(shell, LessonActivity(shell, done))
        )
    rung = next((rung for rung in LADDER if runs.best_of(shell.progress, rung) is None), None)
    return (
        Offer("Next maze", str(rung), lambda: load_activity(shell, MazeActivity(shell, rung)))
        if rung
        else None
    )
