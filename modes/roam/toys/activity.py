"""Playing a scene: one from the toy box, or a file that is read again whenever it is saved."""

from pathlib import Path

from game.controls.actions import Action
from game.errors import BadInputError
from game.roam.building.edits import Reset
from game.roam.command import OneShot
from game.roam.player import Player
from game.roam.run import Run
from game.storage.files import FileWatch
from game.storage.scenes import read_scene, toy_box
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.messages import Message
from game.world.scene import Scene
from modes.roam.activity import Activity, Ending
from modes.roam.hud.key_hints import ALL_KEYS, ALONG_W, MOVE
from modes.screen import Choice, Go, Next, Over

TOY_HINTS = (
    MOVE,
    ALONG_W,
    KeyHint((Action.SLOW_MOTION,), "slow"),
    KeyHint((Action.RESET_BODIES,), "reset"),
    KeyHint((Action.SHELF,), "shelf"),
    ALL_KEYS,
)


class SceneActivity(Activity):
    keeps_bodies = False
    w_speed = 0.35  # toys are about a cell thick

    def __init__(self, path: Path, scene: Scene | None = None, player: Player | None = None) -> None:
        """`scene` is the file, if it has been read. Play goes on from where `player` is."""
        super().__init__(path.stem, self._read)
        self._path, self._scene, self._player = path, scene, player
        self._watch = FileWatch(path)
        self._mistake = ""

    @property
    def scene(self) -> Scene:
        self._scene = self._scene or read_scene(self._path)
        return self._scene

    def begin(self, world: Scene) -> Run:
        if world.bodies:
            self.hints, self.withheld = TOY_HINTS, ("side_views",)  # they show no bodies
        before, self._player = self._player, None
        run = Run(world, pose=before.body_pose if before else None)
        if before and before.scene.walk == world.walk:
            run.player.set_mode(before.mover.walking, before.mover.noclip)
        return run

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        if self.scene.hint:
            return Message(run.scene.name or self.title, self.scene.hint)
        return None if run.scene.bodies else super().greeting(ui, run)

    def status(self, run: Run) -> Message | None:
        return Message("The file has a mistake", self._mistake, literal=True) if self._mistake else None

    def advance(self, ui: Ui, run: Run) -> Ending | Activity | Over | None:
        if ui.pressed(Action.RESET_BODIES):
            _reset(run)
        if self._watch.changed():
            try:
                scene, self._mistake = read_scene(self._path), ""
                return SceneActivity(self._path, scene, run.player)
            except BadInputError as error:
                self._mistake = str(error).removeprefix(f"{self._path}: ")
        return super().advance(ui, run)

    def choices(self, run: Run) -> list[Choice]:
        def change_pace() -> Next:
            run.do(OneShot.SLOW_MOTION)
            return Go.BACK

        pace = Choice("Usual pace" if run.bodies.slow else "Slow motion", change_pace)
        return [Choice("Reset the scene", lambda: _reset(run)), pace] if run.bodies.live else []

    def others(self) -> dict[str, Activity]:
        box = toy_box()
        if self._path not in box:
            return {}
        return {"Next scene": SceneActivity(box[(box.index(self._path) + 1) % len(box)])}

    def _read(self) -> Scene:
        return self.scene


def _reset(run: Run) -> Next:
    run.do(Reset())
    return Go.BACK
