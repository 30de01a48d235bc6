"""Drawing one of the lab's pictures off the screen, to take away."""

from PIL import Image

from game.engine.display import Display, Pixels
from game.render.lab.drawing import LabDrawing
from game.render.lab.viewport import LabViewport


class LabCamera:
    """With the `glow` behind them its pictures are opaque, and without it they are drawn on nothing."""

    def __init__(self, display: Display, size: tuple[int, int], glow: bool) -> None:
        self._display = display
        self._area = Pixels(0, 0, *size)
        self._buffer = display.make_buffer(size, depth=True)
        self.viewport = LabViewport(display, self._buffer, glow)

    def picture(self, drawing: LabDrawing) -> Image.Image:
        """An RGBA picture with straight alpha."""
        self.viewport.show(drawing, self._area)
        self._display.surface.set_active(False)  # until its own next frame
        self._buffer.set_active(True)
        self._display.base.graphicsEngine.render_frame()
        self._buffer.set_active(False)
        texture = self._buffer.get_screenshot()
        pixels = bytes(texture.get_ram_image_as("RGBA"))
        # Blending onto nothing multiplies each colour by its alpha, which would show as a dark fringe.
        premultiplied = Image.frombytes("RGBa", (texture.x_size, texture.y_size), pixels)
        return premultiplied.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def close(self) -> None:
        self.viewport.close()
        self._display.drop_buffer(self._buffer)
