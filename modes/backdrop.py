"""A section that fills the screen, at whatever scale and quality the machine keeps up with."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from game.controls.actions import Action
from game.engine.display import Display, Pixels
from game.render.section.drivers import AnyVolume, backend_for
from game.render.section.packed import PackedWorld
from game.render.section.quality import RenderLevel, shared_adaptive_quality
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.render.things.view import ThingsView
from game.ui.frame import Ui

if TYPE_CHECKING:
    from game.land.scene import Land

Loaded: TypeAlias = "PackedWorld | Land"  # a scene that is ready to be drawn


class Backdrop:
    """A full-screen section. For `playing` its shaders are warmed up; otherwise auto stops at medium."""

    def __init__(
        self,
        display: Display,
        loaded: Loaded,
        depth: bool = False,
        playing: bool = False,
        editable: bool = True,
    ) -> None:
        self.scene = loaded.scene
        self.volume: AnyVolume
        if isinstance(loaded, PackedWorld):
            self.volume = Volume(display, loaded, editable)
        else:
            from game.render.land.volume import LandVolume  # it needs numba, which is slow to import

            self.volume = LandVolume(display, loaded.grid.streamer)
        self._loaded = loaded
        self._cheapened = False
        # Without a window nobody is waiting for the next frame.
        self.view = SectionView(display, self.volume, depth=depth, warm=playing and display.windowed)
        self._display = display
        self._best = Quality.HIGH if playing else Quality.MEDIUM
        self._backend = backend_for(display)

    def draw(self, ui: Ui, state: ViewState, moving: bool = True, area: Pixels | None = None) -> ViewState:
        """Show `state` as the settings would have it, and return it so changed. `area` is for an inset."""
        self.adaptive = shared_adaptive_quality(ui.settings.quality, self._backend.pacing, self._best)
        timed = moving and not self._cheapened  # a picture known to be slow says nothing about the others
        if timed and self._display.windowed and ui.controls.raw.focused and not self.view.still:
            self.adaptive.note(ui.dt)
        level = self.adaptive.level if self._display.windowed else self.adaptive.unhurried
        if self._display.windowed:
            level = self.affordable(level, state)
            self._cheapened = level.scale < self._backend.pacing.scales[0]
        if ui.pressed(Action.SCREENSHOT):
            level = level._replace(scale=1)
        state = replace(self.styled(ui, state), quality=level.quality)
        self.scale = level.scale
        self.view.draw(state, area, level.scale if area is None else 1)
        return state

    def affordable(self, level: RenderLevel, state: ViewState) -> RenderLevel:
        if isinstance(self._loaded, PackedWorld):
            return self._backend.affordable(level, state, self._loaded)
        return self._backend.affordable_in_land(level, state, self.scene)

    def things_view(self) -> ThingsView:
        """A new one, for a backdrop that was made with `depth`."""
        if isinstance(self.volume, Volume):
            return ThingsView(self._display, self.volume, self.view)
        from game.render.land.things import LandEnvironment

        assert not isinstance(self._loaded, PackedWorld)
        return ThingsView(self._display, LandEnvironment(self._display, self.volume, self._loaded), self.view)

    def styled(self, ui: Ui, state: ViewState) -> ViewState:
        settings, (width, height) = ui.settings, self._display.size
        # The setting is for a 16:9 window. A wider one sees more to the sides, not less above and below.
        wider = max(1.0, width / height * 9 / 16)
        fov = math.degrees(2 * math.atan(math.tan(math.radians(settings.fov) / 2) * wider))
        return replace(
            state, fov=fov, palette=ui.palette, friezes=settings.landmarks, grid_lines=settings.grid_lines
        )

    def hide(self) -> None:
        self.view.hide()

    def close(self) -> None:
        self.view.close()
        self.volume.close()
