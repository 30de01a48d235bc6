"""The two views that can fill the screen in place of the player's own: the ground view and the 4D eye."""

from collections.abc import Iterable

from game.render.section.drivers import AnyVolume
from game.render.things.drawables import Drawable
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.ui.frame import Ui
from modes.roam.four_d_eye import FourDEye
from modes.roam.ground_view.view import GroundView
from modes.roam.screen.overlay import Overlay
from modes.screen import Shell

SORT_UNDER_SECTION = -1


class OutsideViews:
    """Each is made when it is first opened, and again after `close`."""

    def __init__(self, shell: Shell, run: Run, overlay: Overlay) -> None:
        self._shell, self._run, self._overlay = shell, run, overlay
        self._ground: GroundView | None = None
        self._eye: FourDEye | None = None

    def draw(self, ui: Ui, snapshot: Snapshot, volume: AnyVolume, more: Iterable[Drawable]) -> None:
        if self._overlay.ground_view_open:
            self._ground = self._ground or GroundView(self._shell.display, self._run, SORT_UNDER_SECTION)
            self._ground.follow_player(ui, ui.area, snapshot, more)
        elif self._ground:
            self._ground.hide()
            self._ground.forget_orbit()
        if self._overlay.eye_open:
            self._eye = self._eye or FourDEye(self._shell, self._run, volume, SORT_UNDER_SECTION)
            self._eye.draw(ui, snapshot, more)
        elif self._eye:
            self._eye.shut()

    def hide(self) -> None:
        if self._ground:
            self._ground.hide()
        if self._eye:
            self._eye.shut()

    def close(self) -> None:
        if self._ground:
            self._ground.close()
        if self._eye:
            self._eye.close()
        self._ground = self._eye = None
