"""A section that fills the screen, at whatever scale and quality the machine keeps up with."""

import math
from dataclasses import replace

from game.engine.display import Display
from game.render.section.drivers import backend_for
from game.render.section.packed import PackedWorld
from game.render.section.quality import shared_adaptive_quality
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.ui.frame import Ui


class Backdrop:
    """A full-screen section. For `playing` its shaders are warmed up; otherwise auto stops at medium."""

    def __init__(
        self,
        display: Display,
        packed: PackedWorld,
        depth: bool = False,
        playing: bool = False,
        editable: bool = True,
    ) -> None:
        self.volume = Volume(display, packed, editable)
        # Without a window nobody is waiting for the next frame.
        self.view = SectionView(display, self.volume, depth=depth, warm=playing and display.windowed)
        self._display = display
        self._best = Quality.HIGH if playing else Quality.MEDIUM
        self._backend = backend_for(display)

    def draw(self, ui: Ui, state: ViewState, moving: bool = True) -> ViewState:
        """Show `state` as the settings would have it, and return it so changed."""
        self.adaptive = shared_adaptive_quality(ui.settings.quality, self._backend.pacing, self._best)
        if moving and self._display.windowed and ui.controls.raw.focused and not self.view.still:
            self.adaptive.note(ui.dt)
        level = self.adaptive.level if self._display.windowed else self.adaptive.unhurried
        if self._display.windowed:
            level = self._backend.affordable(level, state, self.volume.packed)
        state = replace(self.styled(ui, state), quality=level.quality)
        self.scale = level.scale
        self.view.draw(state, scale=level.scale)
        return state

    def styled(self, ui: Ui, state: ViewState) -> ViewState:
        settings, (width, height) = ui.settings, self._display.size
        # The setting is for a 16:9 window. A wider one sees more to the sides, not less above and below.
        wider = max(1.0, width / height * 9 / 16)
        fov = math.degrees(2 * math.atan(math.tan(math.radians(settings.fov) / 2) * wider))
        return replace(state, fov=fov, palette=ui.palette, friezes=settings.landmarks)

    def hide(self) -> None:
        self.view.hide()

    def close(self) -> None:
        self.view.close()
        self.volume.close()
