"""Drawing a section in tiles: a survey finds what each shows, and only the mixed ones walk their rays."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

from panda3d.core import ColorBlendAttrib, ColorWriteAttrib, DepthTestAttrib, NodePath, ShaderAttrib

from game.engine import entities, gpu
from game.engine.display import Display
from game.engine.entities import Entity, EntityScene
from game.engine.opengl import flushing_node
from game.render.section.materials import GLASSES, LIQUIDS
from game.render.section.raycaster import DRAW_ALL, FULLSCREEN_TRIANGLE, Passes, Raycaster, depth_test
from game.render.section.shaders import Options, Program, Variant, has_friezes, sees_sky, variants_of
from game.render.section.software import shaders
from game.render.section.software.polygons import (
    DEPTH_ONLY,
    Batch,
    Finish,
    Occluders,
    batches_of,
    hexagons,
    suits_polygons,
)
from game.render.section.software.shaders import BIN_PIXELS, PATCH_TILES, TILE_PIXELS, Survey, TileClass
from game.render.section.software.sky_picture import SkyPicture, no_power_of_two
from game.render.section.state import Quality, ViewState
from game.render.section.volume import Volume

MIN_TILED_SIZE = (256, 64)  # in a smaller picture few tiles show only one thing
MAX_TILES = 1 << 16
EVERY_CLASS = (1 << TileClass.UNTEXTURED) - 1
SURVEY_TEXELS = 5
MIXED_ORDER, WALL_ORDER, PLANE_ORDER, POLYGON_ORDER = 0, 2, 4, 6  # of drawing, with room for flushes between
GLASS_BLEND = ColorBlendAttrib.make(  # see shape.frag
    ColorBlendAttrib.M_add,
    ColorBlendAttrib.O_incoming_alpha,
    ColorBlendAttrib.O_incoming_color,
    ColorBlendAttrib.M_add,
    ColorBlendAttrib.O_zero,
    ColorBlendAttrib.O_one,
)


class MixedTiles(NamedTuple):
    """The pass that walks the rays of the tiles which no other pass draws."""

    variant: Variant


class Clouds(NamedTuple):
    """The pass that draws the `SkyPicture`."""


class TiledRaycaster(Raycaster):
    """Draws in passes: `Clouds`, a `Survey`, `MixedTiles`, each `TileClass`, and each `Batch` of polygons.

    A picture that is too small for tiles has a `Variant` over all of it instead, and perhaps the polygons.
    """

    def __init__(
        self, display: Display, volume: Volume, depth: bool = False, hits: bool = False, warm: bool = False
    ) -> None:
        self._occluders = Occluders(volume.packed.scene) if suits_polygons(volume.packed) else None
        super().__init__(display, volume, depth or self._occluders is not None, hits, warm)
        batches = {batch for shape in volume.packed.scene.shapes for batch in batches_of(shape)}
        self._batches = [batch for batch in batches if not (hits and batch.finish is Finish.GLASS)]
        self._planes = self.node.attach_new_node("planes")
        self._meshes_expected = True
        self._polygons_shown = False
        self._tiled = True  # whether the latest picture is
        self._tile_counts = (1, 1)
        self._tile_points = gpu.points(MAX_TILES)
        self._patch_points = gpu.points(MAX_TILES // PATCH_TILES)
        gpu.set_draw_count(self._tile_points, 1)
        gpu.set_draw_count(self._patch_points, 1)

        self._results = display.make_buffer((3, 3), floats=True, sort=-20, aux_targets=SURVEY_TEXELS - 1)
        self.node.set_shader_inputs(
            **{f"survey{n}": self._results.get_texture(n) for n in range(SURVEY_TEXELS)}
        )
        self._sky = SkyPicture(display, self._inputs)
        self._sky_shown = True
        self.node.set_shader_input("skyPicture", self._sky.texture)
        self._survey = EntityScene(display, 0, depth=False, output=self._results)
        occluders, self._occluder_numbers = gpu.vec4_array(1)
        self._survey.root.set_shader_inputs(
            **self._inputs,
            survey0=gpu.byte_image(1, 1),
            occluders=occluders,
            reportCells=False,
            buried=False,
            polygons=False,
            surveySize=(BIN_PIXELS, BIN_PIXELS),
        )

    def request_prepass(self) -> None:
        if self._sky_shown:
            self._sky.request_draw()
        if self._tiled:
            self._display.request_draw(self._results)

    def expect_meshes(self, any_at_all: bool) -> None:
        """Without depth the planes are a tenth quicker. Mixed tiles keep it, being slow to compile twice."""
        self._meshes_expected = any_at_all
        self._planes.set_attrib(depth_test((any_at_all and self.depth) or self._polygons_shown))

    def close(self) -> None:
        super().close()
        self._survey.close()
        self._sky.close()
        self._display.drop_buffer(self._results)

    def _passes(self, state: ViewState, size: tuple[int, int], variant: Variant) -> Passes:
        polygons = self._has_polygons(state.skipping, variant)
        if polygons != self._polygons_shown:
            self._polygons_shown = polygons
            self._survey.root.set_shader_input("polygons", polygons)
            self.expect_meshes(self._meshes_expected)
        passes: dict[Hashable, int] = {}
        self._sky_shown = sees_sky(self._volume, state) or self.warming
        if self._sky_shown:
            scene = self._volume.packed.scene
            has_water = scene.country is not None or not self._volume.packed.kinds.isdisjoint(LIQUIDS)
            self._sky.fit(size, reflected=has_water or scene.turns)
            passes[Clouds()] = DRAW_ALL
        if polygons and self._occluders:
            passes.update(dict.fromkeys(self._batches, DRAW_ALL))
            self._occluder_numbers[0] = self._occluders.seen_from(state.pose)

        columns, rows = (math.ceil(side / TILE_PIXELS) for side in size)
        large = size[0] >= MIN_TILED_SIZE[0] and size[1] >= MIN_TILED_SIZE[1]
        self._tiled = state.skipping and large and columns * rows <= MAX_TILES
        if not self._tiled:
            return {**passes, variant: DRAW_ALL}

        self._lay_out(columns, rows)
        packed = self._volume.packed
        glass = not packed.kinds.isdisjoint(GLASSES)
        # A tile that a polygon hides is drawn as sky.
        sky = self._volume.open_air or polygons
        planes = shaders.plane_passes(has_friezes(self._volume), glass, sky, state.quality)
        passes[Survey.AS_LOADED if variant is Variant.AS_LOADED else Survey.GENERAL] = EVERY_CLASS
        passes[MixedTiles(variant)] = EVERY_CLASS - sum(planes.values())
        passes.update(planes.items())
        return passes

    def _every_pass(self, options: Options) -> list[Hashable]:
        planes = shaders.plane_passes(has_friezes(self._volume), True, True, Quality.MEDIUM)
        return [
            *map(MixedTiles, variants_of(self._volume)),
            *(self._batches if self._has_polygons(options.skipping, Variant.AS_LOADED) else ()),
            Clouds(),
            *Survey,
            *planes,
            TileClass.WALL | TileClass.UNTEXTURED,
        ]

    def _has_polygons(self, skipping: bool, variant: Variant) -> bool:
        return self._occluders is not None and skipping and variant is Variant.AS_LOADED

    def _lay_out(self, columns: int, rows: int) -> None:
        if self._tile_counts == (columns, rows):
            return
        self._tile_counts = columns, rows
        patches = [math.ceil(count / PATCH_TILES) for count in self._tile_counts]
        sides = [no_power_of_two(BIN_PIXELS * (count - 1) + PATCH_TILES) for count in patches]
        self._results.set_size(*sides)
        self._survey.root.set_shader_input("surveySize", tuple(sides))
        gpu.set_draw_count(self._patch_points, math.prod(patches))
        gpu.set_draw_count(self._tile_points, columns * rows)

    def _make_entity(self, options: Options, kind: Hashable) -> Entity:
        match kind:
            case Variant():
                return self._add(entities.make_mesh(FULLSCREEN_TRIANGLE), self._mixed_program(options, kind))
            case MixedTiles(variant):
                return self._add_tiles(self._mixed_program(options, variant), MIXED_ORDER)
            case TileClass():
                order = WALL_ORDER if kind == TileClass.WALL else PLANE_ORDER
                entity = self._add_tiles(shaders.plane_program(self._volume, options, kind), order)
                entity.reparent_to(self._planes)
                return entity
            case Clouds():
                return self._sky.add(shaders.sky_program(self._volume, options))
            case Survey():
                program = shaders.survey_program(self._volume, options, kind)
                return self._survey.add(
                    _sized(self._patch_points), entities.load_shader(self._display, *program)
                )
        assert isinstance(kind, Batch)
        return self._add_polygons(options, kind)

    def _mixed_program(self, options: Options, variant: Variant) -> Program:
        without_shapes = self._has_polygons(options.skipping, variant)
        return shaders.mixed_program(self._volume, options, variant, without_shapes)

    def _add_tiles(self, program: Program, order: int) -> Entity:
        entity = self._add(_sized(self._tile_points), program, order)
        # One thread lays out a pass's tiles. After a flush, the others can meanwhile shade those of the last.
        entity.attach_new_node(flushing_node()).set_bin("background", order + 1)
        return entity

    def _add_polygons(self, options: Options, batch: Batch) -> Entity:
        blended = batch.finish is Finish.GLASS
        mesh = entities.make_mesh(*hexagons(self._volume.packed.scene.shapes, batch))
        order = POLYGON_ORDER + 2 * batch.finish + (0 if batch.round else 1)
        entity = self._add(mesh, shaders.polygon_program(self._volume, options, batch), order, not blended)
        entity.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less))
        if batch == DEPTH_ONLY:
            entity.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        if blended:
            entity.set_attrib(GLASS_BLEND)
        return entity


def _sized(points: "NodePath[Any]") -> "NodePath[Any]":
    """A model of these points, whose shader sets their size."""
    model = NodePath("tiles")
    points.instance_to(model).set_attrib(ShaderAttrib.make().set_flag(ShaderAttrib.F_shader_point_size, True))
    return model
