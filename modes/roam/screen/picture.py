"""The 3D pictures of a run: the main view and the two side views."""

import math
from dataclasses import replace

from game.engine.display import Display
from game.render.section.drivers import backend_for
from game.render.section.quality import RenderLevel
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.space.axes import Matrix, Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.backdrop import Backdrop, Loaded
from modes.roam.hud.layout import side_view

MIN_SIDE_SCALE = 0.67


class Picture:
    def __init__(self, display: Display, loaded: Loaded, editable: bool) -> None:
        warm = display.windowed
        self.backdrop = Backdrop(display, loaded, depth=True, playing=True, editable=editable)
        # With the same depth as the main view, they share its shaders.
        self._sides = {sign: SectionView(display, self.backdrop.volume, 10, True, warm) for sign in (-1, 1)}
        self._interval = backend_for(display).frames_per_side_view
        self._frames = 0
        self._sides_still = False

    @property
    def still(self) -> bool:
        """Whether this frame leaves all three as they were."""
        return self.backdrop.view.still and self._sides_still

    def draw(
        self,
        ui: Ui,
        state: ViewState,
        sides_of: Matrix | None,
        moving: bool = True,
        inset: Rect | None = None,
    ) -> None:
        """`sides_of` is the frame from which the side views turn; None hides them."""
        area = ui.canvas.pixels(inset) if inset else None
        state = self.backdrop.draw(ui, state, moving and not inset, area)
        scale = max(self.backdrop.scale, MIN_SIDE_SCALE)
        self._frames += 1
        self._sides_still = True
        for sign, view in self._sides.items():
            due = (self._frames + (sign > 0) * 2) % self._interval == 0
            if sides_of is None:
                self._sides_still &= not view.showing
                view.hide()
            elif due or not view.showing or self.backdrop.view.still:
                turned = Pose(state.pose.eye, sides_of @ rotation(Plane.ZW, sign * math.pi / 2))
                # So small a picture has no tiles, and would pay in full for high quality.
                quality = Quality.MEDIUM if state.quality is Quality.HIGH else state.quality
                aside = replace(state, pose=turned, fov=100, quality=quality)
                level = self.backdrop.affordable(RenderLevel(quality, scale), aside)
                side_scale = level.scale if self.backdrop.scene.blocks.endless else scale
                view.draw(aside, ui.canvas.pixels(side_view(ui.area, sign)), side_scale)
                self._sides_still &= view.still

    def close(self) -> None:
        for view in self._sides.values():
            view.close()
        self.backdrop.close()
