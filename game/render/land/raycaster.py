"""The plain way to draw the land, which GPUs take: one triangle over the picture, and one ray a pixel."""

from collections.abc import Callable

from game.engine import entities, gpu
from game.engine.display import Display
from game.engine.entities import Entity
from game.render.land.shaders import land_program
from game.render.land.uniforms import ROWS, LandView, land_view
from game.render.land.volume import LandVolume
from game.render.section.raycaster import DRAW_ALL, DRAW_NOTHING, FULLSCREEN_TRIANGLE, Caster
from game.render.section.state import ViewState


class LandRaycaster(Caster):
    def __init__(self, display: Display, volume: LandVolume, depth: bool = False, hits: bool = False) -> None:
        super().__init__(display, depth)
        self._volume = volume
        self._hits = hits
        self._uniforms = {name: gpu.vec4_array(rows) for name, rows in ROWS.items()}
        self._inputs = volume.inputs | {name: array for name, (array, _) in self._uniforms.items()}
        self.node.set_shader_inputs(**self._inputs, reportCells=False, buried=False, drawMask=DRAW_ALL)
        self._whole: Entity | None = None
        self._last_picture: tuple[object, ...] = ()  # all that decided it

    def prepare(self, state: ViewState, size: tuple[int, int], scale: float = 1) -> bool:
        view = land_view(self._volume, state, size)
        picture = (self._volume.store.version, *(rows.tobytes() for rows in view.rows.values()))
        if picture == self._last_picture:
            return False
        self._last_picture = picture
        self.home = view.home
        for name, rows in view.rows.items():
            self._uniforms[name][1][:] = rows
        self.node.set_shader_input("buried", view.buried)
        self._show(state, view, size)
        self._volume.sync()
        return True

    def warmup_steps(self, state: ViewState) -> list[Callable[[], None]]:
        def draw_nothing() -> None:
            self._last_picture = ()
            self._show_whole(DRAW_NOTHING)

        return [draw_nothing]

    def _show(self, state: ViewState, view: LandView, size: tuple[int, int]) -> None:
        self._show_whole(DRAW_ALL)

    def _show_whole(self, mask: int) -> None:
        if self._whole is None:
            self._whole = self._add(entities.make_mesh(FULLSCREEN_TRIANGLE), land_program(self._hits))
        self._whole.set_shader_input("drawMask", mask)
        self._whole.show()
