"""The surface that the game draws on, a window or a buffer, and the viewports within it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    NodePath,
    SamplerState,
    Texture,
    WindowProperties,
)
from PIL import Image

from game.engine.boot import boot
from game.errors import NoGraphicsError

SOFTWARE_DRIVERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")


class Pixels(NamedTuple):
    """A rectangle of whole pixels, from the top left."""

    x: int
    y: int
    width: int
    height: int


class Viewport:
    """A rectangle with its own scene and camera, drawn after those of a lower `sort`.

    Scenes are x right, y up, z forward (Ursina sets that for the process). There is no fixed-function
    pipeline: whatever is attached needs a shader.
    """

    def __init__(self, output: GraphicsOutput, sort: int, depth: bool = False) -> None:
        self.scene = NodePath("scene")
        self.scene.set_depth_test(depth)
        self.scene.set_depth_write(depth)
        self.camera = self.scene.attach_new_node(Camera("camera"))
        self._output = output
        self._region = output.make_display_region()
        self._region.set_sort(sort)
        self._region.set_camera(self.camera)
        self._region.set_clear_depth_active(depth)

    def place(self, area: Pixels) -> None:
        width, height = self._output.size
        left, right = np.clip([area.x / width, (area.x + area.width) / width], 0, 1)
        top, bottom = np.clip([area.y / height, (area.y + area.height) / height], 0, 1)
        self._region.set_dimensions(left, right, 1 - bottom, 1 - top)

    def show(self, visible: bool) -> None:
        self._region.set_active(visible)

    def close(self) -> None:
        self._output.remove_display_region(self._region)
        self.scene.remove_node()


class Display:
    """The one drawing surface of a process: a window, or else an offscreen buffer of any size."""

    def __init__(self, size: tuple[int, int], window: bool, vsync: bool = True) -> None:
        self.base: Any = boot(size if window else None, vsync)
        self.windowed = window
        self.gsg = self.base.win.get_gsg()
        self.renderer: str = self.gsg.driver_renderer
        self.software = any(name in self.renderer.lower() for name in SOFTWARE_DRIVERS)
        self._pending: list[GraphicsOutput] = []
        self.base.win.set_active(window)
        self.surface: Any = self.base.win if window else self.make_buffer(size, depth=True, sort=0)
        self.surface.set_clear_color_active(True)
        self.surface.set_clear_color((0.045, 0.05, 0.085, 1))
        self.surface.set_clear_depth_active(False)

    @property
    def size(self) -> tuple[int, int]:
        return max(self.surface.get_x_size(), 1), max(self.surface.get_y_size(), 1)

    def viewport(self, sort: int, depth: bool = False) -> Viewport:
        """The section view has sort 0, 3D scenes 10 to 19, and the UI 100."""
        return Viewport(self.surface, sort, depth)

    def make_buffer(
        self,
        size: tuple[int, int],
        depth: bool = False,
        floats: bool = False,
        sort: int = -10,
        aux_targets: int = 0,
    ) -> Any:
        """A resizable buffer with a texture. It is drawn only in frames that ask with `request_draw`.

        It has `aux_targets` textures of floats besides, up to four, for a shader with that many more outputs.
        """
        self.check_size("A picture", size)
        wanted = FrameBufferProperties()
        wanted.set_rgb_color(True)
        wanted.set_rgba_bits(*[32 if floats else 8] * 4)
        wanted.set_float_color(floats)
        wanted.set_aux_float(aux_targets)
        wanted.set_depth_bits(24 if depth else 0)
        flags = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable
        host = self.base.win
        buffer = self.base.graphicsEngine.make_output(
            host.pipe, "buffer", sort, wanted, WindowProperties(size=size), flags, self.gsg, host
        )
        if buffer is None:
            raise NoGraphicsError(f"{self.renderer} cannot draw off the screen. Update the graphics driver.")
        for plane in (
            GraphicsOutput.RTP_color,
            *(GraphicsOutput.RTP_aux_float_0 + n for n in range(aux_targets)),
        ):
            texture = Texture("buffer")
            texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
            texture.minfilter = texture.magfilter = SamplerState.FT_linear
            buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy, plane)
        buffer.disable_clears()
        buffer.set_active(False)
        return buffer

    def drop_buffer(self, buffer: GraphicsOutput) -> None:
        self._pending = [pending for pending in self._pending if pending is not buffer]
        self.base.graphicsEngine.remove_window(buffer)

    def check_size(self, what: str, size: tuple[int, int]) -> None:
        """Panda3D shrinks an oversized texture without a word, so ask first."""
        limit = self.gsg.max_texture_dimension
        if max(size) > limit:
            raise NoGraphicsError(
                f"{what} of this size needs a {size[0]}x{size[1]} texture, but {self.renderer} "
                f"allows {limit} on a side. Choose a smaller one."
            )

    def request_draw(self, buffer: GraphicsOutput) -> None:
        if not any(pending is buffer for pending in self._pending):
            self._pending.append(buffer)

    def draw(self, surface: bool = True, wait: bool = True) -> None:
        """Render the surface and the buffers that are due, or neither; then collect the window's events.

        Unless it is to `wait`, the driver goes on working meanwhile, and the next call shows the frame.
        """
        self._render(surface)
        if wait:
            self.base.graphicsEngine.flip_frame()
        self.base.taskMgr.step()

    def draw_for_warmup(self) -> None:
        """Draw in the middle of a frame, for the sake of the driver's compiling."""
        self._render(surface=True)

    def _render(self, surface: bool) -> None:
        self.surface.set_active(surface)
        pending, self._pending = (self._pending, []) if surface else ([], self._pending)
        for buffer in pending:
            buffer.set_active(True)
        self.base.graphicsEngine.render_frame()
        for buffer in pending:
            buffer.set_active(False)

    def read_floats(self, buffer: GraphicsOutput) -> NDArray[np.float32]:
        texture: Any = buffer.get_texture()
        self.base.graphicsEngine.extract_texture_data(texture, self.gsg)
        texels = np.frombuffer(memoryview(texture.get_ram_image()), np.float32)
        # Panda3D keeps rows from the bottom and channels as BGRA.
        return texels.reshape(texture.y_size, texture.x_size, 4)[::-1, :, [2, 1, 0, 3]]

    def screenshot(self, redraw: bool = False) -> Image.Image:
        """The surface as last drawn. A window's pixels are undefined once shown, so it draws them again."""
        if self.windowed or redraw:
            self._render(surface=True)
        texture = self.surface.get_screenshot()
        size = (texture.x_size, texture.y_size)
        pixels = bytes(texture.get_ram_image_as("RGB"))
        return Image.frombytes("RGB", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def finish(self) -> None:
        """Wait until the driver has drawn all that it was given, by reading one pixel back."""
        corner = self.surface.make_display_region(0, 1.5 / self.size[0], 0, 1.5 / self.size[1])
        corner.get_screenshot()
        self.surface.remove_display_region(corner)

    def resize(self, size: tuple[int, int]) -> None:
        if self.windowed:
            self.surface.request_properties(WindowProperties(size=size))
        else:
            self.check_size("A picture", size)
            self.surface.set_size(*size)
