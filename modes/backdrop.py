"""A section that fills the screen, at whatever scale and grade the machine keeps up with."""

import math
from dataclasses import replace

from game.engine.display import Display
from game.render.pace import Pace
from game.render.section import SectionView
from game.render.sight import Sight
from game.render.volume import Volume
from game.ui.frame import Ui
from game.world.grid import Grid


class Backdrop:
    def __init__(self, display: Display, grid: Grid) -> None:
        self.volume = Volume(display, grid)
        self.pace: Pace | None = None
        self._display = display
        self._view = SectionView(display, self.volume)

    def draw(self, ui: Ui, sight: Sight, moving: bool = True) -> Sight:
        """Show `sight` as the settings would have it, and return it so changed."""
        settings, (width, height) = ui.settings, self._display.size
        if self.pace is None or self.pace.quality != settings.quality:
            self.pace = Pace(settings.quality, self._display.software)
        if moving and self._display.windowed and ui.controls.raw.focused:
            self.pace.note(ui.dt)
        grade, scale = self.pace.rung if self._display.windowed else self.pace.unhurried
        # The setting is for a 16:9 window. A wider one sees more to the sides, not less above and below.
        wider = max(1.0, width / height * 9 / 16)
        fov = math.degrees(2 * math.atan(math.tan(math.radians(settings.fov) / 2) * wider))
        sight = replace(sight, fov=fov, grade=grade, palette=ui.palette, friezes=settings.landmarks)
        self._view.draw(sight, scale=scale)
        return sight

    def hide(self) -> None:
        self._view.hide()

    def close(self) -> None:
        self._view.close()
        self.volume.close()
