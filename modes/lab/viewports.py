"""The lab's 3D pictures. Pages ask for them anew in each frame, as they do for widgets."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from game.engine.display import Display
from game.render.lab.drawing import LabDrawing
from game.render.lab.viewport import LabViewport
from game.render.palette import Colour
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.figures import Panel
from modes.lab.layout import titled

MIN_LABEL_WIDTH = 16  # the narrowest side that can hold its name


class Viewports:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._viewports: list[LabViewport] = []
        self._keys: list[Hashable] = []
        self._used = 0

    def show(self, ui: Ui, rect: Rect, key: Hashable, draw: Callable[[], LabDrawing]) -> None:
        """`draw` is called only when `key` is not what this picture had in the last frame."""
        number = self._used
        key = (key, ui.palette)
        self._used += 1
        if number == len(self._viewports):
            self._viewports.append(LabViewport(self._display))
            self._keys.append(None)
        viewport = self._viewports[number]
        viewport.show(viewport.drawing if key == self._keys[number] else draw(), ui.canvas.pixels(rect))
        self._keys[number] = key
        for label in viewport.drawing.labels:
            if (opacity := min((label.room / viewport.pixel / ui.canvas.scale - MIN_LABEL_WIDTH) / 6, 1)) > 0:
                x, y = viewport.scene.project(label.at) / ui.canvas.scale
                ink = theme.NIGHT if label.colour is None else Colour(*label.colour.tolist())
                ui.canvas.text(label.text, (x, y), theme.BODY, ink.faded(opacity), align=0.5, bold=True)

    def panels(self, ui: Ui, rect: Rect, panels: Sequence[Panel]) -> None:
        """Pictures side by side, each under its title."""
        for panel, cell in zip(panels, rect.columns(len(panels), 0), strict=True):
            room = titled(ui, cell, panel.title, panel.meaning, panel.foot, panel.foot_colour)
            self.show(ui, room, panel.key, partial(panel.draw, ui.palette))

    def end_frame(self) -> None:
        for viewport in self._viewports[self._used :]:
            viewport.hide()
        self._used = 0

    def close(self) -> None:
        while self._viewports:
            self._viewports.pop().close()
