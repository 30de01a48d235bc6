"""The plain way to draw a section, which GPUs take: one triangle over the picture, and one ray a pixel."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from functools import partial

import numpy as np
from panda3d.core import DepthTestAttrib, NodePath

from game.engine import entities, gpu
from game.engine.display import Display
from game.engine.entities import Entity, EntityScene, Mesh
from game.render.section import shaders
from game.render.section.country_picture import CountryPicture
from game.render.section.shaders import Options, Program, Variant
from game.render.section.state import ViewState
from game.render.section.uniforms import ROWS, Rows, home_cell, shader_rows
from game.render.section.volume import Volume

FULLSCREEN_TRIANGLE = ((-1, -1, 0), (3, -1, 0), (-1, 3, 0))
DRAW_ALL, DRAW_NOTHING = -1, 0  # as the shaders' `drawMask`

# Each pass to draw, with its mask. Here a pass is a `Variant`; a subclass may have other kinds.
Passes = Mapping[Hashable, int]


def depth_test(writes_depth: bool) -> DepthTestAttrib:
    """The section is the first thing drawn, so it never fails the test. With no test, no depth is written."""
    test: DepthTestAttrib = DepthTestAttrib.make(
        DepthTestAttrib.M_always if writes_depth else DepthTestAttrib.M_none
    )
    return test


class Caster(ABC):
    """What a `SectionView` asks of whatever casts its rays. It draws under `node`."""

    def __init__(self, display: Display, depth: bool) -> None:
        self.depth = depth  # whether it needs a depth buffer
        self.warming = False  # whether this frame should be drawn to every surface that later ones may be
        self.home = np.zeros(4, np.int64)  # the cell from which the latest picture's places count
        self._display = display
        self._owner = EntityScene(display, sort=0)  # it only keeps the Entities, until they are closed
        self._owner.show(False)
        self.node = NodePath("raycaster")
        self.node.set_attrib(depth_test(depth))
        self.node.set_depth_write(depth)

    @abstractmethod
    def prepare(self, state: ViewState, size: tuple[int, int], scale: float = 1) -> bool:
        """Get ready to draw `state` in the next frame, and say whether it differs from the last one."""

    @abstractmethod
    def warmup_steps(self, state: ViewState) -> list[Callable[[], None]]:
        """For each shader that play may need, a step after which the next frame draws nothing with it."""

    def request_prepass(self) -> None:  # noqa: B027
        """Call in each frame that draws a new state. A GPU has nothing to draw ahead of it."""

    def expect_meshes(self, any_at_all: bool) -> None:  # noqa: B027
        """A hint that the depth may go unused. It costs a GPU too little to be worth leaving out."""

    def close(self) -> None:
        self._owner.close()

    def _add(self, mesh: Mesh, program: Program, order: int = 0, writes_depth: bool = True) -> Entity:
        entity = self._owner.add(
            mesh, entities.load_shader(self._display, *program), writes_depth=writes_depth
        )
        entity.reparent_to(self.node)
        entity.set_bin("background", order)
        return entity


class Raycaster(Caster):
    """Casts one ray for each pixel. With `hits`, it writes what each ray met in place of a colour.

    With `warm`, its first frame compiles all the shaders that play may come to need.
    """

    def __init__(
        self, display: Display, volume: Volume, depth: bool = False, hits: bool = False, warm: bool = False
    ) -> None:
        super().__init__(display, depth)
        self._volume = volume
        self._hits = hits
        self._warm = warm
        self._entities: dict[tuple[Options, Hashable], Entity] = {}
        self._options: Options | None = None
        self._visible: dict[tuple[Options, Hashable], int] = {}
        self._last_picture: tuple[object, ...] = ()  # all that decided it

        self._uniforms = {name: gpu.vec4_array(rows) for name, rows in ROWS.items()}
        self._inputs = volume.inputs | volume.shared_inputs
        self._inputs |= {name: array for name, (array, _) in self._uniforms.items()}
        scene = volume.packed.scene
        self._country = None
        if scene.country is not None:
            self._country = CountryPicture(scene.country, scene.sky, waits=not display.windowed)
            self._inputs |= self._country.inputs
        self.node.set_shader_inputs(**self._inputs, reportCells=False, buried=False)

    def prepare(self, state: ViewState, size: tuple[int, int], scale: float = 1) -> bool:
        self.home = home_cell(self._volume.packed, state.pose.eye)
        rows = shader_rows(self._volume.packed, state, size, scale)
        self._upload(rows)
        buried = self._volume.packed.buries(state)
        self.node.set_shader_input("buried", buried)

        options = self._options_for(state)
        self.warming = self._warm and options != self._options
        self._options = options
        passes = self._passes(state, size, shaders.variant_for(self._volume, state, buried))
        if self.warming:  # a driver finishes compiling a shader when it first draws, even nothing
            passes = {**dict.fromkeys(self._every_pass(options), DRAW_NOTHING), **passes}
        self._show(options, passes)

        if self._country:
            self._country.follow(state, size[0])
        versions = self._volume.version, self._country and self._country.version
        picture = (self._visible, buried, versions, *(each.tobytes() for each in rows.values()))
        changed = picture != self._last_picture
        self._last_picture = picture
        return changed

    def warmup_steps(self, state: ViewState) -> list[Callable[[], None]]:
        options = self._options_for(state)

        def show_alone(each: Hashable) -> None:
            self._upload(shader_rows(self._volume.packed, state, (1, 1), 1))
            self._show(options, {each: DRAW_NOTHING})
            self.request_prepass()

        return [partial(show_alone, each) for each in self._every_pass(options)]

    def close(self) -> None:
        super().close()
        if self._country:
            self._country.close()

    def _passes(self, state: ViewState, size: tuple[int, int], variant: Variant) -> Passes:
        return {variant: DRAW_ALL}

    def _every_pass(self, options: Options) -> list[Hashable]:
        return [*shaders.variants_of(self._volume)]

    def _make_entity(self, options: Options, kind: Hashable) -> Entity:
        assert isinstance(kind, Variant)
        program = shaders.section_program(self._volume, options, kind)
        return self._add(entities.make_mesh(FULLSCREEN_TRIANGLE), program)

    def _options_for(self, state: ViewState) -> Options:
        return Options(state.skipping, self.depth, self._hits)

    def _upload(self, rows: dict[str, Rows]) -> None:
        for name, values in rows.items():
            _, memory = self._uniforms[name]
            memory[:] = values

    def _show(self, options: Options, passes: Passes) -> None:
        """Show only these passes' Entities, making any that are new."""
        visible = {(options, kind): mask for kind, mask in passes.items()}
        if visible == self._visible:
            return
        self._visible = visible
        for entity in self._entities.values():
            entity.hide()
        for key, mask in visible.items():
            if key not in self._entities:
                self._entities[key] = self._make_entity(*key)
            self._entities[key].set_shader_input("drawMask", mask)
            self._entities[key].show()
