"""A picture from a file, shown in a rectangle over the UI."""

from pathlib import Path

from panda3d.core import SamplerState, Texture
from PIL import Image, ImageOps

from game.engine import gpu
from game.engine.display import Display, Pixels

SIZE = (512, 256)
SORT_ABOVE_UI = 110


class PictureView:
    def __init__(self, display: Display, path: Path) -> None:
        """Load a JPEG. It raises OSError for a file that is not one."""
        with Image.open(path, formats=["JPEG"]) as picture:
            picture.draft("RGB", SIZE)
            upright = ImageOps.flip(ImageOps.fit(picture.convert("RGB"), SIZE))
        texture = Texture("still")
        texture.setup_2d_texture(*SIZE, Texture.T_unsigned_byte, Texture.F_rgb8)
        texture.set_ram_image_as(upright.tobytes(), "RGB")
        texture.minfilter = SamplerState.FT_linear_mipmap_linear
        texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        self.viewport = display.viewport(SORT_ABOVE_UI)
        card = gpu.triangles(1)
        card.set_shader(gpu.compile_shader(display, ["common/fullscreen.vert"], ["common/stretch.frag"], {}))
        card.set_shader_input("picture", texture)
        card.reparent_to(self.viewport.scene)

    def show(self, area: Pixels | None) -> None:
        self.viewport.show(area is not None)
        if area:
            self.viewport.place(area)
