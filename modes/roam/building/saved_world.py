"""A world from a file. Building goes on where it was left, and playing begins at its start."""

from pathlib import Path

from game.controls.actions import Action
from game.roam.building.edits import Reset
from game.roam.entities.prize import Prize
from game.roam.run import Run
from game.storage.scenes import read_any_scene
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.wording import format_time
from game.world.entity import of_type
from game.world.references import check_references
from game.world.scene import Scene
from game.world.scene_keys import within
from modes.roam.activity import Activity, Ending
from modes.roam.ending.look_back import LookBack, route_taken
from modes.screen import Choice, Go, Next, Over

FIND_THE_PRIZE = "Find the golden prize. {KATA} and {ANA} slide you along the fourth direction."


class SavedWorldActivity(Activity):
    def __init__(self, path: Path, title: str, building: bool, world: Scene | None = None) -> None:
        """`world` is the file, if it has been read."""
        super().__init__(title, self._read, building, source=path)
        self._path, self._world = path, world
        self._chamber: Scene | None = None  # when it has parts, and they are in play
        self._hint, self._won = "", False

    def begin(self, world: Scene) -> Run:
        if self._chamber:
            return Run(self._chamber)
        return Run(world, pose=world.builder if self.building else None, building=True)

    def allows(self, action: Action) -> bool:
        return not (self._chamber and action in (Action.BUILD_MODE, Action.SAVE))

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        if self._hint:
            return Message(run.scene.name or self.title, self._hint)
        return None if self._chamber else super().greeting(ui, run)

    def advance(self, ui: Ui, run: Run) -> Ending | Activity | Over | None:
        if run.chamber:
            winning, self._won = run.chamber.won and not self._won, run.chamber.won
            if winning:
                look_back = LookBack(run.pose, route_taken(run, 0.8), run.scene)
                text = run.scene.walkthrough.moral or f"Time {format_time(run.seconds)}"
                return Ending("You found it", text, self.others(), replay=False, look_back=look_back)
        return super().advance(ui, run)

    def others(self) -> dict[str, Activity]:
        return {"Build in it": SavedWorldActivity(self._path, self.title, True)} if self._chamber else {}

    def choices(self, run: Run) -> list[Choice]:
        def restart() -> Next:
            run.do(Reset(restart=True))
            return Go.BACK

        return [Choice("Restart", restart)] if self._chamber else []

    def _read(self) -> Scene:
        world = self._world or read_any_scene(self._path)
        if self.building:
            return world
        with within(self._path):
            check_references(world)
        self._hint = world.hint or (FIND_THE_PRIZE if of_type(Prize, world.entities) else "")
        if world.is_chamber:
            self._chamber, self.has_shelf, self.keeps_bodies, self.w_speed = world, False, False, 0.45
        return world
