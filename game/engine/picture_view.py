"""A picture from a file, shown in a rectangle over the UI."""

from pathlib import Path

from panda3d.core import SamplerState, Texture, TransparencyAttrib
from PIL import Image, ImageOps

from game.engine import gpu
from game.engine.display import Display, Pixels

MAX_SIZE = (1024, 1024)
SORT_ABOVE_UI = 110


class PictureView:
    def __init__(self, display: Display, path: Path) -> None:
        """Load a JPEG. It raises OSError for a file that is not one."""
        with Image.open(path, formats=["JPEG"]) as picture:
            picture.thumbnail(MAX_SIZE)
            upright = ImageOps.flip(picture.convert("RGBA"))
        self._aspect = upright.width / upright.height
        texture = Texture("still")
        texture.setup_2d_texture(*upright.size, Texture.T_unsigned_byte, Texture.F_rgba8)
        texture.set_ram_image(upright.tobytes("raw", "BGRA"))  # Panda3D's order, which it is slow to make
        texture.minfilter = SamplerState.FT_linear_mipmap_linear
        texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        self.viewport = display.viewport(SORT_ABOVE_UI)
        self._card = card = gpu.triangles(1)
        card.set_shader(gpu.compile_shader(display, ["common/fullscreen.vert"], ["ui/picture.frag"], {}))
        card.set_shader_inputs(picture=texture, shown=(1, 1), box=(1, 1, 0))
        card.set_transparency(TransparencyAttrib.M_alpha)
        card.reparent_to(self.viewport.scene)

    def show(self, area: Pixels | None, corner_pixels: float = 1) -> None:
        """Fill `area`, cutting off the picture's sides or its top and bottom. None hides it."""
        self.viewport.show(area is not None)
        if area:
            self.viewport.place(area)
            _, _, width, height = area
            wider = max(width, 1) / max(height, 1) / self._aspect
            shown = (min(1, wider), min(1, 1 / wider))
            self._card.set_shader_inputs(shown=shown, box=(width / 2, height / 2, corner_pixels))
