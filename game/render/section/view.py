"""The view of a section. The game, its side views, the menu and `anakata render` all draw through it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import DepthTestAttrib, NodePath

from game.engine import gpu
from game.engine.display import Display, Pixels, Viewport
from game.render.section.projection import fit_camera
from game.render.section.state import ViewState
from game.render.section.uniforms import as_glsl, defines, home_cell, inputs
from game.render.section.volume import Volume

SOURCES = (
    "projection.glsl",
    "view.glsl",
    "walk.glsl",
    "shapes.glsl",
    "optics.glsl",
    "lighting.glsl",
    "shading.glsl",
    "section.frag",
)


@dataclass(frozen=True)
class Hits:
    """What the shader found for each pixel's centre ray, with row 0 on top."""

    cell: NDArray[np.int32]
    face: NDArray[np.int32]  # -1 for sky, -2 when out of bounces, 8 for a shape
    shape: NDArray[np.int32]  # or -1
    steps: NDArray[np.int32]


class Raycaster:
    """The triangle that carries the shader, recompiled whenever the picture needs other parts of it."""

    def __init__(self, display: Display, volume: Volume, depth: bool = False) -> None:
        self.node = gpu.triangles(1)
        self.node.set_bin("background", 0)
        if depth:
            self.node.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_always))
        self._depth = depth
        self.node.set_shader_inputs(**volume.inputs)
        self._display, self._volume = display, volume
        self._defines: dict[str, Any] = {}

    def prepare(self, state: ViewState, size: tuple[int, int], scale: float = 1, hits: bool = False) -> None:
        if (wanted := defines(self._volume, state, hits, self._depth)) != self._defines:
            self.node.set_shader(
                gpu.compile_shader(self._display, ["section.vert"], SOURCES, as_glsl(wanted))
            )
            self._defines = wanted
        self.node.set_shader_inputs(**inputs(self._volume, state, size, scale))


class SectionView:
    """With `depth`, meshes attached to `scene` stand in the picture: see projection.py."""

    def __init__(self, display: Display, volume: Volume, sort: int = 0, depth: bool = False) -> None:
        self.scene = NodePath("section")
        self._display, self._depth = display, depth
        self._caster = Raycaster(display, volume, depth)
        self._caster.node.reparent_to(self.scene)
        self._viewport = display.viewport(sort, depth)
        self._stretcher = gpu.triangles(1)
        self._stretcher.set_depth_test(False)
        self._stretcher.set_shader(gpu.compile_shader(display, ["screen.vert"], ["stretch.frag"], {}))
        self.showing = False
        self._buffer: Any = None
        self._inner: Viewport | None = None

    def draw(self, state: ViewState, area: Pixels | None = None, scale: float = 1) -> None:
        """Fill `area`, or the whole surface, in this frame and those that follow.

        For the whole surface at scale 1 the rays are cast anew every frame, straight onto it.
        Otherwise they are cast once, into a picture of that relative size, which shows until the next call.
        """
        direct = area is None and scale == 1
        area = area or Pixels(0, 0, *self._display.size)
        self._viewport.place(area)
        self._viewport.show(True)
        self.showing = True
        size = (max(1, round(area.width * scale)), max(1, round(area.height * scale)))
        self._caster.prepare(state, size, scale)
        if direct:
            self._stretcher.detach_node()
            self.scene.reparent_to(self._viewport.scene)
            fit_camera(self._viewport, state.fov, size)
            return
        if self._inner is None:
            self._buffer = self._display.make_buffer(size, self._depth)
            self._inner = Viewport(self._buffer, 0, self._depth)
            self._stretcher.set_shader_input("picture", self._buffer.get_texture())
        elif tuple(self._buffer.size) != size:
            self._buffer.set_size(*size)
        self.scene.reparent_to(self._inner.scene)
        fit_camera(self._inner, state.fov, size)
        self._stretcher.reparent_to(self._viewport.scene)
        self._display.redraw(self._buffer)

    def hide(self) -> None:
        self._viewport.show(False)
        self.showing = False

    def close(self) -> None:
        self._viewport.close()
        if self._inner is not None:
            self._inner.close()
            self._display.drop_buffer(self._buffer)


def find_hits(display: Display, volume: Volume, state: ViewState, size: tuple[int, int]) -> Hits:
    buffer = display.make_buffer(size, floats=True)
    viewport, caster = Viewport(buffer, 0), Raycaster(display, volume)
    caster.node.reparent_to(viewport.scene)
    caster.prepare(state, size, hits=True)
    pages = []
    for cells in (True, False):
        caster.node.set_shader_input("reportCells", cells)
        display.redraw(buffer)
        display.draw()
        pages.append(np.rint(display.read_floats(buffer)).astype(np.int32))
    viewport.close()
    display.drop_buffer(buffer)
    face, shape, steps, _ = np.moveaxis(pages[1], -1, 0)
    cell = np.where(face[..., None] < 0, -1, pages[0] + home_cell(volume.packed, state.pose.eye))
    return Hits(cell, face, np.where(face == 8, shape, -1), steps)
