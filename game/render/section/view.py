"""The view of a section. The game, its side views, the menu and `anakata render` all draw through it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, SamplerState, ScissorAttrib

from game.engine import entities, gpu
from game.engine.display import Display, Pixels
from game.engine.entities import EntityScene, UrsinaShader
from game.render.section.drivers import AnyVolume, backend_for, caster_for
from game.render.section.projection import fit_camera
from game.render.section.raycaster import FULLSCREEN_TRIANGLE
from game.render.section.state import ViewState

BAND_PIXELS = 1 << 22

Step: TypeAlias = Callable[[], None]


@dataclass(frozen=True)
class Hits:
    """What the shaders found for each pixel's centre ray, with row 0 on top."""

    cell: NDArray[np.int32]
    face: NDArray[np.int32]  # -1 for sky, -2 when out of bounces, 8 for a shape
    shape: NDArray[np.int32]  # or -1
    steps: NDArray[np.int32]  # or 1 where a whole tile was found at once


class SectionView:
    """A picture of a section. With `depth`, meshes attached to `scene` stand in it: see projection.py.

    With `warm`, its first frame compiles every shader that play may need, so that no later one is held up.
    """

    def __init__(
        self, display: Display, volume: AnyVolume, sort: int = 0, depth: bool = False, warm: bool = False
    ) -> None:
        self.scene = NodePath("section")
        # The section writes every pixel's depth before anything else is drawn, so nothing need clear it.
        self.scene.set_depth_test(depth)
        self.scene.set_depth_write(depth)
        self.showing = False
        self.still = False  # whether the last `draw` left the picture as it was
        self._display = display
        self._backend = backend_for(display)
        self._caster = caster_for(display, volume, depth, warm=warm)
        self._caster.node.reparent_to(self.scene)
        self._buffer = display.make_buffer((1, 1), self._caster.depth)
        self._on_surface = EntityScene(display, sort, False)
        self._in_buffer = EntityScene(display, 0, False, self._buffer)
        self._direct = self.scene.instance_under_node(self._on_surface.root, "direct")
        self.scene.instance_to(self._in_buffer.root)
        stretch = entities.load_shader(display, ["common/fullscreen.vert"], ["common/stretch.frag"], {})
        self._copy = self._on_surface.add(entities.make_mesh(FULLSCREEN_TRIANGLE), stretch)
        self._copy.set_shader_input("picture", self._buffer.get_texture())
        self._add_program_break(stretch)
        self._on_surface.show(False)
        self._whole = False  # whether the picture fills the surface, pixel for pixel
        self._buffered = False  # whether the buffer holds it
        self.size = (1, 1)  # of the latest picture, in its own pixels
        self.fov = 0.0

    def _add_program_break(self, other_shader: UrsinaShader) -> None:
        """Draw a triangle of no size with another shader, before the section goes straight onto the surface.

        A window's rows run the other way from a buffer's, and Mesa turns `gl_FragCoord` over to suit. It
        fails to if one shader is both the last in a buffer and the first in a cleared window, as the
        section's is when a side view has just been drawn. Then the rays are cast upside down.
        """
        nothing = self._on_surface.add(entities.make_mesh(FULLSCREEN_TRIANGLE, [0, 0, 0]), other_shader)
        nothing.set_shader_input("picture", self._buffer.get_texture())
        nothing.reparent_to(self._direct)
        nothing.set_bin("background", -1)

    def expect_meshes(self, any_at_all: bool) -> None:
        """Say, after `draw`, whether `scene` shows anything, so that no depth is written in vain."""
        self._caster.expect_meshes(any_at_all)

    def touch(self) -> None:
        """Say, after `draw`, that something in `scene` has changed."""
        if self.still:
            self._choose_target(changed=True)

    def draw(self, state: ViewState, area: Pixels | None = None, scale: float = 1) -> None:
        """Fill `area`, or the whole surface, in this frame and those that follow.

        A changing picture of the whole surface at scale 1 is cast straight onto it.
        Any other is cast once, into a buffer of that relative size, which shows until the picture changes.
        """
        self._whole = area is None and scale == 1
        area = area or Pixels(0, 0, *self._display.size)
        size = (max(1, round(area.width * scale)), max(1, round(area.height * scale)))
        self._on_surface.place(area)
        self._on_surface.show(True)
        if (self.fov, self.size) != (state.fov, size):
            self.fov, self.size = state.fov, size
            fit_camera(self._on_surface, state.fov, size)
            fit_camera(self._in_buffer, state.fov, size)
        picture = self._buffer.get_texture()
        wanted = SamplerState.FT_linear if self._backend.smooths(scale) else SamplerState.FT_nearest
        if picture.magfilter != wanted:
            picture.minfilter = picture.magfilter = wanted
        changed = self._caster.prepare(state, size, scale)
        if changed:
            self._caster.request_prepass()
        self._choose_target(changed or not self.showing)
        self.showing = True

    def warmup_steps(self, state: ViewState, more: Sequence[Step] = ()) -> list[Step]:
        """Short steps that do the first frame's compiling. Each of `more` puts a new shader in `scene`."""
        newly_compiled = False

        def compile_with(step: Step) -> None:
            nonlocal newly_compiled
            before = gpu.compiled_shaders()
            step()
            newly_compiled = not gpu.compiled_shaders() <= before

        def draw_to(direct: bool, depth: bool) -> None:
            if newly_compiled and self._backend.compiles_for_each_surface:
                self._draw_one_pixel(direct, depth)

        fit_camera(self._on_surface, state.fov, self.size)
        fit_camera(self._in_buffer, state.fov, self.size)
        without_depth = [partial(draw_to, direct, False) for direct in (True, False)]
        with_depth = [partial(draw_to, direct, True) for direct in (True, False)]
        steps: list[Step] = []
        for step in self._caster.warmup_steps(state):
            steps += [partial(compile_with, step), *without_depth, *with_depth]
        for step in more:
            steps += [partial(compile_with, step), *with_depth]
        return steps

    def _draw_one_pixel(self, direct: bool, depth: bool) -> None:
        self.expect_meshes(depth)
        self._on_surface.place(Pixels(0, 0, 1, 1))
        self._on_surface.show(True)
        _show(self._direct, direct)
        _show(self._copy, not direct)
        if not direct:
            self._display.request_draw(self._buffer)
        self._display.draw_for_warmup()
        self.hide()

    def cast_in_bands(self) -> None:
        """After `draw`, cast a huge picture in parts: Windows resets a GPU that is busy for 2 seconds."""
        bands = math.ceil(math.prod(self.size) / BAND_PIXELS)
        if bands == 1 or self.still:
            return
        self._choose_target(changed=False)
        for band in range(bands):
            self.scene.set_attrib(ScissorAttrib.make(0, 1, band / bands, (band + 1) / bands))
            self._display.request_draw(self._buffer)
            self._display.draw()
            self._display.finish()
        self.scene.clear_attrib(ScissorAttrib)

    def _choose_target(self, changed: bool) -> None:
        """A driver compiles a shader anew for each kind of surface, so warming draws to both."""
        direct, warming = self._whole and changed, self._caster.warming
        _show(self._direct, direct or (warming and self._on_surface.area[2:] == self._display.size))
        _show(self._copy, warming or not direct)
        self.still = not changed
        if changed:
            self._buffered = False
        if not self._buffered and (warming or not direct):
            if tuple(self._buffer.size) != self.size:
                self._buffer.set_size(*self.size)
            self._display.request_draw(self._buffer)
            self._buffered = True

    def hide(self) -> None:
        self._on_surface.show(False)
        self.showing = False

    def close(self) -> None:
        self._caster.close()
        self._on_surface.close()
        self._in_buffer.close()
        self._display.drop_buffer(self._buffer)


def _show(node: "NodePath[Any]", visible: bool) -> None:
    (node.show if visible else node.hide)()


def find_hits(display: Display, volume: AnyVolume, state: ViewState, size: tuple[int, int]) -> Hits:
    """The same passes as draw a picture, writing what they found in place of its colour."""
    buffer = display.make_buffer(size, depth=True, floats=True)
    scene = EntityScene(display, 0, False, buffer)
    caster = caster_for(display, volume, hits=True)
    caster.node.reparent_to(scene.root)
    caster.prepare(state, size)
    caster.request_prepass()
    pages = []
    for cells in (True, False):
        caster.node.set_shader_input("reportCells", cells)
        display.request_draw(buffer)
        display.draw()
        pages.append(np.rint(display.read_floats(buffer)).astype(np.int32))
    caster.close()
    scene.close()
    display.drop_buffer(buffer)
    face, shape, steps, _ = np.moveaxis(pages[1], -1, 0)
    cell = np.where(face[..., None] < 0, -1, pages[0] + caster.home)
    return Hits(cell, face, np.where(face == 8, shape, -1), steps)
