"""The picture of a replay at any moment: of a maze, or of a chamber with all that moves in it."""

from concurrent.futures import Future

from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.roam.command import TICK
from game.roam.log import pose_along
from game.roam.routes.guide import Guide
from game.roam.timeline_player import TimelinePlayer
from game.space.frames import Pose
from game.storage.replays import MazeReplay
from game.ui.frame import Ui
from modes.backdrop import Backdrop
from modes.roam.looks.picture import EntityPicture
from modes.screen import Shell


class MazeView:
    def __init__(self, shell: Shell, replay: MazeReplay, world: PackedWorld) -> None:
        self._replay = replay
        self._torch = world.scene.needs_torch
        self._guide = Guide(world.scene, replay.finds)
        self._backdrop = Backdrop(shell.display, world, depth=bool(self._guide.halls))
        self.things = EntityPicture(self._backdrop)

    def draw(self, ui: Ui, seconds: float, moving: bool) -> Pose:
        pose = pose_along(self._replay.path, seconds * self._replay.rate)
        state = self._backdrop.draw(ui, ViewState(pose, torch=self._torch, buried=True), moving)
        self.things.draw(state, self._guide.hall_entities(pose.eye, seconds / TICK))
        return pose

    def close(self) -> None:
        self.things.close()
        self._backdrop.close()


class ChamberView:
    """Each turn of a gyro needs its own lighting. That of the next one is worked out meanwhile."""

    def __init__(self, shell: Shell, player: TimelinePlayer, rate: float, world: PackedWorld) -> None:
        self._shell, self._player, self._rate = shell, player, rate
        self._torch = world.scene.needs_torch
        self._show(0, world)

    def draw(self, ui: Ui, seconds: float, moving: bool) -> Pose:
        position = seconds * self._rate
        if (turned := self._player.turned_at(position)) != self._turned:
            ready = self._next_world if turned == self._turned + 1 else None
            world = ready.result() if ready else self._world(turned)
            self.close()
            self._show(turned, world)
        pose, entities, sky_turn = self._player.moment(position)
        state = ViewState(pose, torch=self._torch, buried=True, sky_turn=sky_turn)
        self.things.draw(self._backdrop.draw(ui, state, moving), entities)
        return pose

    def close(self) -> None:
        if self._next_world:
            self._next_world.cancel()
        self.things.close()
        self._backdrop.close()

    def _world(self, turned: int) -> PackedWorld:
        return PackedWorld(self._player.scene(turned))

    def _show(self, turned: int, world: PackedWorld) -> None:
        self._turned = turned
        self._backdrop = Backdrop(self._shell.display, world, depth=True)
        self.things = EntityPicture(self._backdrop)
        self._next_world: Future[PackedWorld] | None = None
        if turned < self._player.turns:
            self._next_world = self._shell.jobs.submit(self._world, turned + 1)
