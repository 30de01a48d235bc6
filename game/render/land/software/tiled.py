"""Drawing the land from fans, in tiles that each take the cheapest shader that will do."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState

from game.engine import entities, gpu
from game.engine.display import Display
from game.engine.entities import Entity, EntityScene
from game.engine.opengl import flushing_node
from game.render.land import shaders
from game.render.land.raycaster import LandRaycaster
from game.render.land.software.fan_buffers import TILE_PIXELS, FanBuffers, is_upright
from game.render.land.software.fan_records import (
    FADED,
)
from game.render.land.uniforms import LandView
from game.render.land.volume import LandVolume
from game.render.section.raycaster import depth_test
from game.render.section.shaders import Program
from game.render.section.state import ViewState
from game.space.frames import ANA, FORWARD

SKY_SHRINK = 4
FACE_SIDE = 256  # faces in each row of their records
MAX_RECTANGLES = 1 << 14
VERTEX = ("land/software/tiles.vert",)
WHOLE = (-1, -1, 1, 1)


class TileClass(IntEnum):
    SKY = 0
    LAND = 1
    SKYLINE = 2  # land and sky
    WATER = 3  # and land
    COAST = 4  # all three
    EFFECTS = 5  # and glass, ladders, markers and flares; or all of it is under water
    TRACED = 6  # a mirror, which needs the plain raycaster


PARTS = {
    TileClass.SKY: ("SKY",),
    TileClass.LAND: ("LAND",),
    TileClass.SKYLINE: ("SKY", "LAND"),
    TileClass.WATER: ("LAND", "WATER"),
    TileClass.COAST: ("SKY", "LAND", "WATER"),
    TileClass.EFFECTS: ("SKY", "LAND", "WATER", "EFFECTS"),
}


def _class_of(bits: int) -> TileClass:
    land, water, veil, mirror, sky = (bits >> kind & 1 for kind in range(FADED + 1))
    if mirror or veil:
        return TileClass.TRACED if mirror else TileClass.EFFECTS
    if water:
        return TileClass.COAST if sky else TileClass.WATER
    return TileClass.SKY if not land else TileClass.SKYLINE if sky else TileClass.LAND


CLASSES = np.array([_class_of(bits) for bits in range(2 << FADED)], np.uint8)


class FanRaycaster(LandRaycaster):
    """A view with a tilted horizon, or from inside the rock, is left to the plain raycaster."""

    def __init__(self, display: Display, volume: LandVolume, depth: bool = False, hits: bool = False) -> None:
        super().__init__(display, volume, depth, hits)
        self._fans = FanBuffers(display, volume.store)
        self._fanned = False
        self._rectangles = gpu.float_buffer_texture(MAX_RECTANGLES)
        self._faces = display.make_buffer((FACE_SIDE, FACE_SIDE), floats=True, sort=-20, aux_targets=2)
        self._sky = display.make_buffer((3, 3), sort=-20)
        for number in range(3):
            self._faces.get_texture(number).minfilter = SamplerState.FT_nearest
            self._faces.get_texture(number).magfilter = SamplerState.FT_nearest
        inputs = self._inputs | self._fans.inputs | {"rectangles": self._rectangles, "reportCells": False}
        records = dict(
            zip(
                ("faceRecords", "faceCorners", "faceColours"),
                map(self._faces.get_texture, range(3)),
                strict=True,
            )
        )
        self.node.set_shader_inputs(**inputs, **records, clouds=self._sky.get_texture())
        self._prepasses = [EntityScene(display, 0, False, buffer) for buffer in (self._sky, self._faces)]
        for scene in self._prepasses:
            scene.root.set_shader_inputs(**inputs)
        self._passes: dict[object, tuple[Entity, Any]] = {}

    def request_prepass(self) -> None:
        if self._fanned:
            self._display.request_draw(self._sky)
            self._display.request_draw(self._faces)

    def expect_meshes(self, any_at_all: bool) -> None:
        self.node.set_attrib(depth_test(any_at_all and self.depth))

    def warmup_steps(self, state: ViewState) -> list[Callable[[], None]]:
        def draw_nothing(kind: object) -> None:
            self._fanned, self._last_picture = True, ()
            self._lay_out({kind: np.array([(4, 4, 5, 5)])})
            self.request_prepass()

        kinds = ("sky", "faces", *PARTS)
        return [*super().warmup_steps(state), *(partial(draw_nothing, kind) for kind in kinds)]

    def close(self) -> None:
        super().close()
        for scene in self._prepasses:
            scene.close()
        self._display.drop_buffer(self._sky)
        self._display.drop_buffer(self._faces)

    def _show(self, state: ViewState, view: LandView, size: tuple[int, int]) -> None:
        self._fanned = state.skipping and is_upright(state.pose.frame) and not view.buried
        if not self._fanned:
            self._lay_out({})
            super()._show(state, view, size)
            return
        classes = CLASSES[self._fans.cast(state, view, size)]
        effects = np.full(classes.shape, view.under_water) | _near_orbs(state, size, classes.shape)
        classes[effects & (classes != TileClass.TRACED)] = TileClass.EFFECTS
        sky_size = tuple(math.ceil(side / SKY_SHRINK) for side in size)
        if tuple(self._sky.size) != sky_size:
            self._sky.set_size(*sky_size)
        near, far = 2 * (self._fans.face_counts // FACE_SIDE + 1) / FACE_SIDE
        faces = np.array([(-1, -1, 1, near - 1), (-1, 1 - far, 1, 1)])
        self._lay_out({"sky": np.array([WHOLE]), "faces": faces, **_rectangles(classes, size)})
        self._fans.upload(everything=bool((classes == TileClass.EFFECTS).any()))

    def _lay_out(self, rectangles: dict[Any, NDArray[np.float64]]) -> None:
        """Show only these passes, each over its own rectangles."""
        if self._whole:
            self._whole.hide()
        for kind in self._passes.keys() - rectangles.keys():
            self._passes[kind][0].hide()
        table, first = gpu.texels(self._rectangles, np.float32).reshape(-1, 4), 0
        for kind, rows in rectangles.items():
            entity, mesh = self._passes.get(kind) or self._passes.setdefault(kind, self._make_pass(kind))
            table[first : first + len(rows)] = rows
            gpu.set_draw_count(mesh, 2 * len(rows))
            entity.set_shader_input("firstRectangle", first)
            entity.show()
            first += len(rows)

    def _make_pass(self, kind: object) -> tuple[Entity, Any]:
        mesh = gpu.triangles(2 * MAX_RECTANGLES)
        parts = PARTS.get(kind, ()) if isinstance(kind, TileClass) else ()
        defines = shaders.CONSTANTS | {part: int(part in parts) for part in PARTS[TileClass.EFFECTS]}
        defines |= {"HITS": int(self._hits), "DEPTH": int(self.depth), "SKY_SHRINK": float(SKY_SHRINK)}
        start = "land/software/tile_view.glsl"
        if kind is TileClass.TRACED:
            return self._add(
                mesh, Program(VERTEX, (start, *shaders.land_program(self._hits).fragment), defines)
            ), mesh
        if isinstance(kind, TileClass):
            program = Program(VERTEX, (start, *shaders.LIBRARY, "land/software/fans.frag"), defines)
            entity = self._add(mesh, program, 2 * kind)
            # After a flush, the driver's threads shade these tiles while the next pass is laid out.
            entity.attach_new_node(flushing_node()).set_bin("background", 2 * kind + 1)
            return entity, mesh
        library = shaders.SKY_FILES if kind == "sky" else shaders.LIBRARY
        shader = entities.load_shader(
            self._display, VERTEX, (start, *library, f"land/software/{kind}.frag"), defines
        )
        return self._prepasses[kind == "faces"].add(mesh, shader), mesh


def _near_orbs(state: ViewState, size: tuple[int, int], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    near = np.zeros(shape, np.bool_)
    focal_length = size[0] / 2 / math.tan(math.radians(state.fov) / 2)
    for orb in state.orbs:
        seen = state.pose.to_view(orb.at)
        if abs(seen[ANA]) > orb.radius or seen[FORWARD] < -orb.radius:
            continue
        depths = np.maximum(seen[FORWARD] + np.array([[-orb.radius], [orb.radius]]), 1e-3)
        pixels = np.vstack([(seen[:2] + side) / depths for side in (-orb.radius, orb.radius)]) * focal_length
        tiles = ((pixels + np.divide(size, 2)) // TILE_PIXELS).clip(-1, shape[::-1]).astype(int)
        (left, bottom), (right, top) = tiles.min(axis=0).clip(0), tiles.max(axis=0) + 1
        near[bottom:top, left:right] = True
    return near


def _rectangles(classes: NDArray[np.uint8], size: tuple[int, int]) -> dict[TileClass, NDArray[np.float64]]:
    """For each class, the runs of its tiles along each row, from -1 to 1 across the picture."""
    changes = np.ones((classes.shape[0], classes.shape[1] + 1), np.bool_)
    changes[:, 1:-1] = classes[:, 1:] != classes[:, :-1]
    (rows, lefts), rights = np.nonzero(changes[:, :-1]), np.nonzero(changes[:, 1:])[1] + 1
    corners = np.column_stack([lefts, rows, rights, rows + 1]) * (2 * TILE_PIXELS / np.tile(size, 2)) - 1
    kinds = classes[rows, lefts]
    return {TileClass(kind): corners[kinds == kind] for kind in np.unique(kinds).tolist()}
