"""The Entities that draw a section, and the choice among them for each picture."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from panda3d.core import ColorBlendAttrib, ColorWriteAttrib, DepthTestAttrib, NodePath, ShaderAttrib

from game.engine import entities, gpu
from game.engine.display import Display
from game.engine.entities import Entity, EntityScene
from game.engine.opengl import flushing_node
from game.render.section import shaders
from game.render.section.materials import GLASSES
from game.render.section.polygons import (
    DEPTH_ONLY,
    Batch,
    Covers,
    Finish,
    batches_of,
    hexagons,
    suits_polygons,
)
from game.render.section.shaders import BIN, PATCH, TILE, WHOLE_PICTURE, Program, Sort, Style, Survey, Tracer
from game.render.section.state import Quality, ViewState
from game.render.section.uniforms import ROWS, Rows, air, shader_rows
from game.render.section.volume import Volume

LEAST_TILED = (256, 64)  # in a smaller picture few tiles show only one thing
MOST_TILES = 1 << 16
EVERY_SORT = (1 << Sort.BARE) - 1
SURVEY_TEXELS = 5
COVER = ((-1, -1, 0), (3, -1, 0), (-1, 3, 0))  # one triangle over the whole picture
DEPTH_TESTS = {
    True: DepthTestAttrib.make(DepthTestAttrib.M_always),
    False: DepthTestAttrib.make(DepthTestAttrib.M_none),
}
FILM = ColorBlendAttrib.make(  # see shape.frag
    ColorBlendAttrib.M_add,
    ColorBlendAttrib.O_incoming_alpha,
    ColorBlendAttrib.O_incoming_color,
    ColorBlendAttrib.M_add,
    ColorBlendAttrib.O_zero,
    ColorBlendAttrib.O_one,
)

Part: TypeAlias = Tracer | Sort | Batch | Survey  # each has a shader


def uses_tiles(display: Display) -> bool:
    """Tiles save most of llvmpipe's work. They have been tried on no other driver, and a GPU has no need."""
    return "llvmpipe" in display.renderer


def _no_power_of_two(side: int) -> int:
    """llvmpipe compiles a shader anew when a side of a texture that it reads becomes one, or ceases to be."""
    return max(3, side + (side.bit_count() == 1))


class Raycaster:
    """Draws under `node`. With `warm`, it compiles at once all the shaders that play may come to need."""

    def __init__(
        self, display: Display, volume: Volume, depth: bool = False, hits: bool = False, warm: bool = False
    ) -> None:
        self.node = NodePath("raycaster")
        self._polygons = suits_polygons(volume.packed)
        self._batches = {
            batch
            for shape in volume.packed.world.shapes
            for batch in batches_of(shape)
            if not (hits and batch.finish is Finish.GLASS)
        }
        self._covers = Covers(volume.packed.world) if self._polygons else None
        self.depth = depth or self._polygons  # whether it needs a depth buffer
        self.node.set_attrib(DEPTH_TESTS[self.depth])
        self.node.set_depth_write(self.depth)
        self._planes = self.node.attach_new_node("planes")
        self.warming = False  # whether this frame should be drawn to every surface that later ones may be
        self._display, self._volume = display, volume
        self._hits, self._warm = hits, warm
        self._meshes, self._overdrawn = True, False
        self._arrays = {name: gpu.vec4_array(rows) for name, rows in ROWS.items()}
        self._buffer = display.make_buffer((3, 3), floats=True, sort=-20, aux_targets=SURVEY_TEXELS - 1)
        self._survey = EntityScene(display, 0, depth=False, output=self._buffer)  # it owns all the Entities
        self._points, self._patches = gpu.points(MOST_TILES), gpu.points(MOST_TILES // PATCH)
        gpu.set_draw_count(self._points, 1)
        gpu.set_draw_count(self._patches, 1)
        self._tiled, self._tiles = False, (1, 1)
        self._chosen: dict[tuple[Style, Part, bool], int] = {}
        self._entities: dict[tuple[Style, Part, bool], Entity] = {}
        self._style: Style | None = None
        self._shown: tuple[object, ...] = ()
        inputs = volume.inputs | {name: array for name, (array, _) in self._arrays.items()}
        findings = [self._buffer.get_texture(n) for n in range(SURVEY_TEXELS)]
        for root, textures in ((self.node, findings), (self._survey.root, [gpu.byte_image(1, 1)])):
            root.set_shader_inputs(
                **inputs, reportCells=False, buried=False, polygons=False, surveySize=(BIN, BIN)
            )
            root.set_shader_inputs(**{f"survey{n}": texture for n, texture in enumerate(textures)})

    def prepare(self, state: ViewState, size: tuple[int, int], scale: float = 1) -> bool:
        """Get ready to draw `state` in the next frame, and say whether it differs from the last one."""
        style = self._style_of(state)
        rows = shader_rows(self._volume.packed, state, size, scale)
        if self._covers:
            rows["covers"] = np.array([self._covers.seen_from(state.pose)], np.float32)
        buried = state.buried and not self._volume.packed.in_air(state.pose.eye)
        self.warming = self._warm and style != self._style
        self._style = style
        self._fill(rows)
        self.node.set_shader_input("buried", buried)

        columns, rows_of_tiles = (math.ceil(side / TILE) for side in size)
        large = all(side >= least for side, least in zip(size, LEAST_TILED, strict=True))
        few = columns * rows_of_tiles <= MOST_TILES
        self._tiled = uses_tiles(self._display) and state.skipping and large and few
        if self._tiled and self._tiles != (columns, rows_of_tiles):
            self._tiles = columns, rows_of_tiles
            patches = [math.ceil(count / PATCH) for count in self._tiles]
            sides = [_no_power_of_two(BIN * (count - 1) + PATCH) for count in patches]
            self._buffer.set_size(*sides)
            self._survey.root.set_shader_input("surveySize", tuple(sides))
            gpu.set_draw_count(self._patches, math.prod(patches))
            gpu.set_draw_count(self._points, columns * rows_of_tiles)
        self._choose(style, self._tracer_for(state, buried), state)
        shown = (self._chosen, buried, self._volume.version, *(values.tobytes() for values in rows.values()))
        changed, self._shown = shown != self._shown, shown
        return changed

    def rehearsals(self, state: ViewState) -> list[Callable[[], None]]:
        """For each shader that play may need, a step after which the next frame uses it, on no tiles."""
        style = self._style_of(state)
        parts: list[Part] = self._casters(style)
        if uses_tiles(self._display):
            parts += [*Survey, *self._all_planes()]

        def rehearse(part: Part) -> None:
            self._fill(shader_rows(self._volume.packed, state, (1, 1), 1))
            self._show(style, {part: 0})
            self._display.request_draw(self._buffer)

        return [partial(rehearse, part) for part in parts]

    def write_depth(self, wanted: bool) -> None:
        """Without it the planes are a tenth quicker. Tracers keep it: they are slow to compile twice."""
        self._meshes = wanted
        self._planes.set_attrib(DEPTH_TESTS[(wanted and self.depth) or self._overdrawn])

    def survey(self) -> None:
        """Call in each frame that draws `node` for a new state."""
        if self._tiled:
            self._display.request_draw(self._buffer)

    def close(self) -> None:
        self._survey.close()
        self._display.drop_buffer(self._buffer)

    def _style_of(self, state: ViewState) -> Style:
        polygons = self._polygons and state.skipping and uses_tiles(self._display)
        return Style(state.skipping, self.depth, self._hits, polygons)

    def _fill(self, rows: dict[str, Rows]) -> None:
        for name, values in rows.items():
            self._arrays[name][1][:] = values

    def _tracer_for(self, state: ViewState, buried: bool) -> Tracer:
        first, now = self._volume.first_kinds, self._volume.packed.kinds
        if not (now <= first or shaders.optics_of(now) <= shaders.optics_of(first)):
            known = shaders.optics_of(first | self._volume.materials)
            return Tracer.LIVE if shaders.optics_of(now) <= known else Tracer.GENERAL
        live = state.orbs or state.spotlights or state.aim or buried or state.quality is Quality.HIGH
        return Tracer.LIVE if live else Tracer.LEAN

    def _choose(self, style: Style, tracer: Tracer, state: ViewState) -> None:
        wanted: dict[Part, int] = {}
        if self.warming:  # the driver finishes compiling a shader when it first draws, even nothing
            spares = [*Survey, *self._all_planes()] if self._tiled else []
            wanted = dict.fromkeys([*self._casters(style), *spares], 0)
        if self._overdrawn != (overdrawn := style.polygons and tracer is Tracer.LEAN):
            self._overdrawn = overdrawn
            self._survey.root.set_shader_input("polygons", overdrawn)
            self.write_depth(self._meshes)
        if self._overdrawn:
            wanted.update(dict.fromkeys(self._batches, 1))
        wanted[tracer] = WHOLE_PICTURE
        if self._tiled:
            packed, friezes = self._volume.packed, shaders.has_friezes(self._volume)
            glass, (_, daylight) = not packed.kinds.isdisjoint(GLASSES), air(packed, state.pose.eye)
            planes = shaders.plane_sorts(friezes, glass, bool(daylight) or self._overdrawn, state.quality)
            survey = Survey.LEAN if tracer is Tracer.LEAN else Survey.GENERAL
            wanted.update(
                [(survey, EVERY_SORT), *planes.items(), (tracer, EVERY_SORT - sum(planes.values()))]
            )
        self._show(style, wanted)

    def _casters(self, style: Style) -> list[Part]:
        tracers = [each for each in Tracer if self._volume.editable or each is not Tracer.GENERAL]
        return [*tracers, *(self._batches if style.polygons else ())]

    def _all_planes(self) -> list[Sort]:
        friezes = shaders.has_friezes(self._volume)
        return [*shaders.plane_sorts(friezes, True, True, Quality.MEDIUM), Sort.WALLED | Sort.BARE]

    def _show(self, style: Style, wanted: dict[Part, int]) -> None:
        """Show only these parts' Entities, each with the sorts of tile that it is to draw."""
        shown = {(style, part, sorts == WHOLE_PICTURE): sorts for part, sorts in wanted.items()}
        if shown == self._chosen:
            return
        self._chosen = shown
        for entity in self._entities.values():
            entity.hide()
        for key, sorts in shown.items():
            if key not in self._entities:
                self._entities[key] = self._make(*key)
            self._entities[key].set_shader_input("sorts", sorts)
            self._entities[key].show()

    def _make(self, style: Style, part: Part, whole: bool) -> Entity:
        if isinstance(part, Batch):
            return self._make_polygons(style, part)
        program: Program
        if isinstance(part, Survey):
            program = shaders.survey(self._volume, style, part)
        elif isinstance(part, Tracer):
            program = shaders.tracer(self._volume, style, part)
        else:
            program = shaders.plane(self._volume, style, part)
        model: Any = entities.make_mesh(COVER) if whole else NodePath("tiles")
        entity = self._survey.add(model, entities.load_shader(self._display, *program))
        if not whole:
            (self._patches if isinstance(part, Survey) else self._points).instance_to(model)
            model.set_attrib(ShaderAttrib.make().set_flag(ShaderAttrib.F_shader_point_size, True))
        if not isinstance(part, Survey):
            entity.reparent_to(self.node if isinstance(part, Tracer) else self._planes)
            turn = 0 if isinstance(part, Tracer) else 2 if part == Sort.WALLED else 4
            entity.set_bin("background", turn)
            if not whole:
                # One thread lays out a pass's tiles. Meanwhile the others can shade those of the last.
                entity.attach_new_node(flushing_node()).set_bin("background", turn + 1)
        return entity

    def _make_polygons(self, style: Style, batch: Batch) -> Entity:
        shader = entities.load_shader(self._display, *shaders.polygons(self._volume, style, batch))
        film = batch.finish is Finish.GLASS
        mesh = entities.make_mesh(*hexagons(self._volume.packed.world.shapes, batch))
        entity = self._survey.add(mesh, shader, writes_depth=not film)
        entity.reparent_to(self.node)
        entity.set_bin("background", 6 + 2 * batch.finish + (not batch.round))
        entity.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less))
        if batch == DEPTH_ONLY:
            entity.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        if film:
            entity.set_attrib(FILM)
        return entity
