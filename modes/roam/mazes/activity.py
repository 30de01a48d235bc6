"""A maze as an activity: what it says, its best time, and keeping it in hand."""

from functools import partial
from pathlib import Path

from game.controls.actions import Action
from game.errors import GameError
from game.roam.mazes.ladder import following
from game.roam.run import Run
from game.storage import runs
from game.storage.files import file_version
from game.storage.last_played import Game
from game.storage.replays import Replay, replay_of
from game.storage.wins import Win
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.wording import aids_text, format_time
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.scene import Scene
from modes.roam.activity import FIND_THE_GOAL, Activity, Ending, Link
from modes.roam.mazes.race import RaceActivity
from modes.screen import Shell

ADVICE = {
    MazeStyle.MIRRORS: f"{FIND_THE_GOAL} A door reaches from floor to ceiling; a mirror has a sill.",
    MazeStyle.GLASS: f"{FIND_THE_GOAL} A door reaches from floor to ceiling; a window has a sill.",
    MazeStyle.DARK: FIND_THE_GOAL + " {FLARE} throws a flare, and {TORCH} works the torch.",
    MazeStyle.STOREYS: f"{FIND_THE_GOAL} Stairs and ladders stand in the corners of rooms.",
    MazeStyle.HALLS: "Find the golden block. Keys open its gates, and gems wait in cases along the way.",
}
MIN_SAVED_SECONDS = 1  # before a maze is kept in hand


def race_against(shell: Shell, path: Path) -> Activity:
    """`path` is the replay of a maze."""
    return RaceActivity(shell, path, partial(MazeActivity, shell))


class MazeActivity(Activity):
    game = Game.ROAM
    has_shelf = False
    hint_key = Action.HINT

    def __init__(self, shell: Shell, recipe: MazeRecipe, key: str | None = None) -> None:
        """With the `key` of a maze in hand, it goes on from there."""
        super().__init__(f"Maze {recipe}", partial(make_maze, recipe))
        self._shell = shell
        self._recipe = recipe
        self._key = key or runs.new_saved_run_key()
        self._saved = shell.progress.get(key, runs.SavedRun) if key else None
        self.advice = ADVICE.get(recipe.style, self.advice)
        self._finished = False

    def begin(self, scene: Scene) -> Run:
        if self._saved:
            return self._saved.resumed(scene)
        run = Run(scene)
        run.record_moves()
        return run

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        return None if self._saved else super().greeting(ui, run)

    def arrive(self, run: Run) -> Ending:
        progress, recipe = self._shell.progress, self._recipe
        best = runs.best_time(progress, recipe)
        win = Win.of(run)
        runs.save_win(progress, recipe, win)
        if not run.log.fair:
            verdict = f"With {aids_text(run.log.aids)}, it does not count as a best time."
        elif best and best.seconds <= run.seconds:
            verdict = f"Your best is {format_time(best.seconds)}."
        else:
            verdict = "That is your best time."
            runs.save_result(progress, recipe, runs.BestTime(run.seconds, len(run.log.visited), win.day))
            try:
                runs.save_best_replay(progress, recipe, self.replay(run, self._shell.settings.values.player))
            except GameError as error:
                self._shell.tell(str(error))
        self._finished = True
        progress.delete(self._key)
        plain = super().arrive(run)
        links = [Link("Next maze", MazeActivity(self._shell, following(recipe))), *self._race_the_best()]
        return Ending(plain.title, f"{plain.text}\n{verdict}", links)

    def links(self) -> list[Link]:
        return [Link("Start again", MazeActivity(self._shell, self._recipe)), *self._race_the_best()]

    def replay(self, run: Run, player: str) -> Replay:
        return replay_of(run, player, recipe=self._recipe)

    def save(self, run: Run) -> None:
        if not self._finished and run.seconds > MIN_SAVED_SECONDS:
            self._shell.progress.put(self._key, runs.SavedRun.of(self._recipe, run))

    def _race_the_best(self) -> list[Link]:
        path = runs.best_replay_path(self._shell.progress, self._recipe)
        return [Link("Race your best", race_against(self._shell, path))] if file_version(path) else []
