"""The sky behind a puzzle. It is painted when it changes, and only copied in other frames."""

from panda3d.core import SamplerState

from game.engine.display import Display
from game.engine.entities import EntityScene, Mesh, grid_mesh, load_shader
from game.render.palette import Colour
from game.render.stage.themes import Skyline, StageTheme

LAND_HEIGHT = 0.44  # the share of the height that has sharp things in it
ZENITH = 0.92  # the height above which the sky is one colour, and costs nothing to draw
VEIL_BRIGHTNESS = 0.45  # of the zenith's colour


class StageSky:
    """The backdrop of a puzzle. It also clears the depth buffer for all the scenes in front of it."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._buffer = display.make_buffer(display.size)
        self._painter = EntityScene(display, 0, depth=False, output=self._buffer)
        self._copier = EntityScene(display, 10)
        self._copier.root.set_depth_test(False)
        self._painted: object = None
        painting = self._buffer.get_texture()
        painting.minfilter = painting.magfilter = SamplerState.FT_nearest

        def add(
            scene: EntityScene, mesh: Mesh, name: str, heights: tuple[float, float], **defines: float
        ) -> None:
            entity = scene.add(
                mesh, load_shader(display, ["stage/sky.vert"], [f"stage/{name}"], defines), writes_depth=False
            )
            entity.set_shader_input("heights", heights)

        skylines = {skyline.name: int(skyline) for skyline in Skyline}
        add(
            self._painter,
            grid_mesh(),
            "sky_painter.frag",
            (0, 1),
            AIR=0,
            ZENITH=ZENITH,
            VEIL_BRIGHTNESS=VEIL_BRIGHTNESS,
            **skylines,
        )
        add(self._copier, grid_mesh(), "sky.frag", (0, LAND_HEIGHT), AIR=0)
        add(self._copier, grid_mesh(10, 6), "sky.frag", (LAND_HEIGHT, ZENITH), AIR=1)
        self._copier.root.set_shader_input("painting", painting)

    def show(self, look: StageTheme, veil: float = 0.0) -> None:
        """Show a theme's sky. `veil`, from 0 to 1, dims it for a screen that is full of other things."""
        size = self._display.size
        if self._painted == (look, veil, size):
            return
        self._painted = look, veil, size
        self._buffer.set_size(*size)
        tones = [tone[:3] for tone in look.sky]
        country = (float(look.skyline), look.sun, veil)
        self._painter.root.set_shader_inputs(tones=tones, country=country, size=size)
        self._copier.set_clear_colour(look.sky[0].toward(Colour(0, 0, 0), veil * (1 - VEIL_BRIGHTNESS)))
        self._display.request_draw(self._buffer)

    def close(self) -> None:
        self._painter.close()
        self._copier.close()
        self._display.drop_buffer(self._buffer)
