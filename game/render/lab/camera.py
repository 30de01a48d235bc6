"""Pictures of a section to take away: drawn off the screen, with no words in them."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL.Image import Image, frombytes

from game.engine.display import Display, Pixels
from game.lab.specimens import Slice
from game.render.lab.drawing import LabDrawing
from game.render.lab.projections import projection_drawing
from game.render.lab.sections import section_drawing
from game.render.lab.viewport import LabViewport
from game.render.palette import Palette


def sweep(found: Slice, count: int) -> Iterator[Slice]:
    """That many slices in the same pose, from just before the shape to just past it."""
    low, high = found.specimen.offset_range(found.pose)
    margin = 0.03 * (high - low)
    offsets = np.linspace(low - margin, high + margin, count).tolist()
    return (found.specimen.slice(found.pose, offset) for offset in offsets)


class LabCamera:
    """Draws a section offscreen. With `both`, the projection stands on its left."""

    def __init__(self, display: Display, size: tuple[int, int], palette: Palette, both: bool) -> None:
        self._display, self._palette = display, palette
        self._buffer = display.make_buffer(size, depth=True)
        half = size[0] // 2 if both else 0
        self._views: list[tuple[Callable[[Slice, Palette], LabDrawing], Pixels]] = [
            (section_drawing, Pixels(half, 0, size[0] - half, size[1]))
        ]
        if half:
            self._views.append((projection_drawing, Pixels(0, 0, half, size[1])))
        self._viewports = [LabViewport(display, self._buffer) for _ in self._views]

    def picture(self, found: Slice) -> Image:
        for viewport, (draw, area) in zip(self._viewports, self._views, strict=True):
            viewport.show(draw(found, self._palette), area)
        self._display.surface.set_active(False)  # until its own next frame
        self._buffer.set_active(True)
        self._display.base.graphicsEngine.render_frame()
        self._buffer.set_active(False)
        texture = self._buffer.get_screenshot()
        pixels = bytes(texture.get_ram_image_as("RGB"))
        return frombytes("RGB", (texture.x_size, texture.y_size), pixels, "raw", "RGB", 0, -1)

    def close(self) -> None:
        for viewport in self._viewports:
            viewport.close()
        self._display.drop_buffer(self._buffer)
