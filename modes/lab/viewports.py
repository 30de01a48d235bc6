"""The lab's 3D pictures. Pages ask for them anew in each frame, as they do for widgets."""

from collections.abc import Callable, Hashable

from game.engine.display import Display
from game.lab.captions import format_signed, section_caption
from game.lab.specimens import Slice
from game.render.lab.drawing import LabDrawing
from game.render.lab.projections import projection_drawing
from game.render.lab.sections import section_drawing
from game.render.lab.viewport import LabViewport
from game.render.palette import Colour
from game.space.axes import Axis
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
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

    def projection(self, ui: Ui, rect: Rect, found: Slice) -> None:
        """The shape with the cut through it, under a title."""
        solid = found.specimen.dimension == 4
        hidden = Axis(found.specimen.dimension - 1)
        foot = f"{'Our space' if solid else 'The plane'} cuts it at {hidden} = {format_signed(found.offset)}"
        title = ("Projection", "all of it, flattened") if solid else (found.specimen.title, "cut open")
        self.show(
            ui,
            titled(ui, rect, *title, foot, theme.ACCENT),
            found,
            lambda: projection_drawing(found, ui.palette),
        )

    def section(self, ui: Ui, rect: Rect, found: Slice) -> None:
        meaning = "what we would see" if found.specimen.dimension == 4 else "what lies in the plane"
        room = titled(ui, rect, "Section", meaning, section_caption(found), theme.TEXT)
        self.show(ui, room, (found, "section"), lambda: section_drawing(found, ui.palette))

    def end_frame(self) -> None:
        for viewport in self._viewports[self._used :]:
            viewport.hide()
        self._used = 0

    def close(self) -> None:
        while self._viewports:
            self._viewports.pop().close()
