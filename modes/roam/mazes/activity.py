"""A maze as an activity: what it says, its best time, and keeping it in hand."""

from functools import partial

from game.controls.actions import Action
from game.errors import GameError
from game.roam.mazes.ladder import following
from game.roam.routes.pilot import facing_in_a_slice
from game.roam.run import Run
from game.space.frames import FORWARD, Pose, slerp
from game.space.rotations import ease
from game.storage import runs
from game.storage.last_played import Game
from game.storage.wins import Win
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.wording import aids_text, format_time
from game.world.collider import FLYER, slide
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.scene import Scene
from modes.roam.activity import FIND_THE_GOAL, Activity, Ending, Link
from modes.screen import Shell

ADVICE = {
    MazeStyle.MIRRORS: f"{FIND_THE_GOAL} A door reaches from floor to ceiling; a mirror has a sill.",
    MazeStyle.GLASS: f"{FIND_THE_GOAL} A door reaches from floor to ceiling; a window has a sill.",
    MazeStyle.DARK: FIND_THE_GOAL + " {FLARE} throws a flare, and {TORCH} works the torch.",
    MazeStyle.STOREYS: f"{FIND_THE_GOAL} Stairs and ladders stand in the corners of rooms.",
    MazeStyle.HALLS: "Find the golden block. Keys open its gates, and gems wait in cases along the way.",
}
STEP_BACK_CELLS = 3.5
MIN_SAVED_SECONDS = 1  # before a maze is kept in hand


def pose_after_win(run: Run, seconds: float) -> Pose:
    """The view so long after a win, as it faces the goal and draws back from it."""
    eye = run.pose.eye
    goal = run.guide.goal(run.pose.eye)
    camera = run.player.rig.camera
    frame = (camera if goal is None else facing_in_a_slice(camera, goal - eye, 0.5)).frame
    back = slide(run.scene, FLYER, eye, -STEP_BACK_CELLS * frame[:, FORWARD]).eye
    amount = ease(min(seconds, 1))
    return Pose(eye + (back - eye) * amount, slerp(run.pose.frame, frame)[0](amount))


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
                runs.save_best_replay(progress, recipe, runs.replay_of(run))
            except GameError as error:
                self._shell.tell(str(error))
        self._finished = True
        progress.delete(self._key)
        plain = super().arrive(run)
        return Ending(
            plain.title,
            f"{plain.text}\n{verdict}",
            [Link("Next maze", MazeActivity(self._shell, following(recipe)))],
        )

    def links(self) -> list[Link]:
        return [Link("Start again", MazeActivity(self._shell, self._recipe))]

    def save(self, run: Run) -> None:
        if not self._finished and run.seconds > MIN_SAVED_SECONDS:
            self._shell.progress.put(self._key, runs.SavedRun.of(self._recipe, run))
