"""A world from a file. Building goes on where it was left, and playing begins at its start."""

from pathlib import Path

from game.controls.actions import Action
from game.roam.building.fittings import chamber_of, standing
from game.roam.chamber import Chamber
from game.roam.chamber_run import ChamberRun
from game.roam.run import Run
from game.storage.scenes import read_as_world
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.wording import format_time
from game.world.scene_keys import within
from game.world.world import World
from modes.roam.activity import Activity, Ending
from modes.roam.ending.look_back import LookBack, way_taken
from modes.screen import Choice, Go, Next, Over

FIND_THE_PRIZE = "Find the golden prize. {KATA} and {ANA} slide you along the fourth direction."


class SavedWorldActivity(Activity):
    def __init__(self, path: Path, title: str, building: bool, world: World | None = None) -> None:
        """`world` is the file, if it has been read."""
        super().__init__(title, self._read, building, source=path)
        self._path, self._world = path, world
        self._chamber: Chamber | None = None  # when it has parts, and they are in play
        self._hint, self._won = "", False

    def begin(self, world: World) -> Run:
        if self._chamber:
            return ChamberRun(self._chamber)
        things = tuple(each.thing for each in standing(world))
        return Run(world, pose=world.builder if self.building else None, things=things)

    def allows(self, action: Action) -> bool:
        return not (self._chamber and action in (Action.BUILD_MODE, Action.SAVE))

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        if self._hint:
            return Message(run.world.name or self.title, self._hint)
        return None if self._chamber else super().greeting(ui, run)

    def advance(self, ui: Ui, run: Run) -> Ending | Activity | Over | None:
        if isinstance(run, ChamberRun):
            winning, self._won = run.won and not self._won, run.won
            if winning:
                look_back = LookBack(run.pose, way_taken(run, 0.8), run.world)
                text = run.chamber.moral or f"Time {format_time(run.seconds)}"
                return Ending("You found it", text, self.others(), replay=False, look_back=look_back)
        return super().advance(ui, run)

    def others(self) -> dict[str, Activity]:
        return {"Build in it": SavedWorldActivity(self._path, self.title, True)} if self._chamber else {}

    def choices(self, run: Run) -> list[Choice]:
        def restart() -> Next:
            if isinstance(run, ChamberRun):
                run.restart()
            return Go.BACK

        return [Choice("Restart", restart)] if self._chamber else []

    def _read(self) -> World:
        world = self._world or read_as_world(self._path)
        with within(self._path):
            if self.building:
                list(standing(world))  # so that a mistake in them is told with the file's name
                return world
            chamber = chamber_of(world)
        self._hint = chamber.scene.hint or FIND_THE_PRIZE * bool(chamber.prizes)
        if chamber.plain:
            return world
        self._chamber, self.has_shelf, self.keeps_bodies, self.w_speed = chamber, False, False, 0.45
        return chamber.scene.world
