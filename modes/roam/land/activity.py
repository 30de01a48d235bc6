"""The sandbox in the land: a new one from a seed, or a saved one."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.controls.actions import Action
from game.formats.land_file import LandSave
from game.render.section.drivers import backend_for
from game.render.section.packed import Report
from game.roam.run import Run
from game.storage.lands import LandDocument
from game.ui.frame import Ui
from game.ui.messages import Message
from game.world.scene import Scene
from modes.roam.activity import Activity, Ending, Saver, free_play_text
from modes.roam.land.clock_page import ClockPage
from modes.roam.land.kernels import wait_for_kernels
from modes.roam.land.saver import LandSaver
from modes.screen import Choice, Over, Shell

if TYPE_CHECKING:
    from game.land.scene import Land

WELCOME = "It has no end, and a fourth direction, w. It saves as you play."
KERNEL_SHARE = 0.5  # of the progress bar, at the most


class LandActivity(Activity):
    is_expedition = False

    def __init__(self, shell: Shell, land: int | Path, title: str = "", building: bool = False) -> None:
        """`land` is a new one's seed, or a saved one's file."""
        path = land if isinstance(land, Path) else None
        super().__init__(title or (path.stem if path else f"Land {land}"), self._open, building, path)
        self._land = land
        self._for_fans = backend_for(shell.display).casts_fans

    def load(self, report: Report) -> "Land":
        done = 0.0

        def report_kernels(share: float) -> None:
            nonlocal done
            done = KERNEL_SHARE * share
            report(done)

        wait_for_kernels(self._for_fans, report_kernels)
        scene = self._open()
        visit = self._document.saved.visit
        eye = visit.player.pose.eye if visit else scene.start
        assert eye is not None
        try:
            # Only the near land is waited for here: see `LandStreaming.alongside`.
            self._opened.grid.streamer.load(eye, lambda share: report(done + (1 - done) * share), seconds=0)
        except BaseException:
            self.close()
            raise
        return self._opened

    def begin(self, scene: Scene) -> Run:
        visit = self._document.saved.visit
        run = (
            Run(scene, building=True) if visit is None else Run(scene, pose=visit.player.pose, building=True)
        )
        if visit:
            run.player.set_mode(visit.player.walking, visit.player.noclip)
            run.player.stand(visit.player.pose)
        return run

    def saver(self, shell: Shell, run: Run) -> Saver:
        return LandSaver(shell, run, self._opened.grid.edits, self._document, self.building)

    def allows(self, action: Action) -> bool:
        return action is not Action.RESET_BODIES

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        text = f"{WELCOME}\n{free_play_text(ui, self.building)}"
        return None if self._document.saved.visit else Message(run.scene.name, text)

    def arrive(self, run: Run) -> Ending:
        return replace(super().arrive(run), offers_replay=False)

    def choices(self, run: Run) -> list[Choice]:
        return [Choice("Time of day", lambda: Over(ClockPage(run.scene)))]

    def close(self) -> None:
        self._opened.grid.streamer.close()
        self._document.close()

    def _make_land(self, save: LandSave) -> "Land":
        from game.land.scene import land_scene  # numba is slow to import, and the menu has no need of it

        return land_scene(save.heading.seed, save.edits)

    def _open(self) -> Scene:
        land = self._land
        self._document = document = (
            LandDocument.open(land) if isinstance(land, Path) else LandDocument.new(land, self.is_expedition)
        )
        save = document.saved
        self._opened = self._make_land(save)
        self.source = document.path
        scene = self._opened.scene
        scene.name = self.title = save.heading.name
        scene.bodies, scene.entities = save.things
        scene.warnings += (document.notice,) if document.notice else ()
        if save.visit:
            scene.start, scene.facing = save.visit.start.pose
            scene.walk = save.visit.start.walking
            scene.hour = save.visit.hour
        return scene
