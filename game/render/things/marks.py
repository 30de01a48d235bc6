"""The Entities that draw things: one for each kind of mark, however many marks there are."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

import numpy as np
from panda3d.core import ColorBlendAttrib

from game.engine.display import Display
from game.engine.entities import EntityScene, Instances, grid_mesh, load_shader, make_mesh
from game.render.section.shaders import COMMON_CONSTANTS, COMMON_FILES
from game.render.things import capsules
from game.render.things.ghosts import GHOST_REACH
from game.render.things.rows import SHADOW_SPREAD, WIDEST_ROW
from game.render.things.surroundings import DROP
from game.space.axes import Matrix


class MarkLayer(IntEnum):
    """The passes in which marks are drawn, in order."""

    REFLECTED = 0
    OPAQUE = 1
    TRANSLUCENT = 2
    GHOSTS = 3


class Library(NamedTuple):
    """What an environment adds to the shaders of things."""

    files: tuple[str, ...]
    defines: dict[str, object]


SHADOWS = MarkLayer.TRANSLUCENT, "shadow"
BOXES = MarkLayer.GHOSTS, "box"
BEAMS = MarkLayer.GHOSTS, "beam"
CAPSULES = MarkLayer.OPAQUE, "capsule"
HALOES = MarkLayer.TRANSLUCENT, "capsule"
CAPSULE_GHOSTS = MarkLayer.GHOSTS, "capsule"  # they write their depth, so they must come last
# In the order of drawing.
MARKS = (
    SHADOWS,
    CAPSULES,
    *product(MarkLayer, ("facet", "ball", "silhouette")),
    BOXES,
    BEAMS,
    HALOES,
    CAPSULE_GHOSTS,
)
SCREEN_BLEND = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_color
)
NO_LIBRARY = Library((), {"IN_LAND": 0})
MAX_SPOTS = 3
ROWS_PER_INSTANCE = 32  # since a software driver pays for each instance as for a draw call
# A kind with no quads has one triangle for each row.
QUADS_PER_ROW = {"facet": 0, "silhouette": 1, "ball": 1, "shadow": 1, "box": 3, "beam": 1, "capsule": 1}
DEFINES = {
    **COMMON_CONSTANTS,
    **{layer.name: layer.value for layer in MarkLayer},
    **{name: getattr(capsules, name) for name in ("HALO_FROM_GLOW", "HALO_RADII", "MAX_HALO_CELLS")},
    "ROWS_PER_INSTANCE": ROWS_PER_INSTANCE,
    "MAX_SPOTS": MAX_SPOTS,
    "GHOST_REACH": GHOST_REACH,
    "DROP": float(DROP),
    "SHADOW_SPREAD": SHADOW_SPREAD,
}


def shader_parts(
    kind: str, layer: MarkLayer, buffered: bool, library: Library = NO_LIBRARY
) -> tuple[list[str], list[str], dict[str, object]]:
    """The vertex shader's files, the fragment shader's, and their defines."""
    name = "things/facet" if kind == "silhouette" else f"things/{kind}"
    shared = [
        *COMMON_FILES,
        "common/projection.glsl",
        "things/view.glsl",
        *library.files,
        "things/light.glsl",
    ]
    compiled_as = MarkLayer.OPAQUE if layer is MarkLayer.TRANSLUCENT and kind != "capsule" else layer
    defines = (
        DEFINES
        | library.defines
        | {
            "BUFFERED": int(buffered),
            "SILHOUETTE": int(kind == "silhouette"),
            "LAYER": compiled_as.value,
        }
    )
    return [*shared, f"{name}.vert"], [*shared, "things/pixel.glsl", f"{name}.frag"], defines


class Marks:
    """One Entity, which draws a mark of one kind for each row of a table."""

    def __init__(
        self,
        display: Display,
        scene: EntityScene,
        kind: str,
        layer: MarkLayer,
        buffered: bool,
        library: Library,
        order: int,
    ) -> None:
        corners = [(corner, 0, row) for row in range(ROWS_PER_INSTANCE) for corner in range(3)]
        mesh = (
            grid_mesh(sheets=ROWS_PER_INSTANCE * QUADS_PER_ROW[kind])
            if QUADS_PER_ROW[kind]
            else make_mesh(corners)
        )
        shader = load_shader(display, *shader_parts(kind, layer, buffered, library))
        writes_depth = layer < MarkLayer.TRANSLUCENT and kind != "silhouette"
        writes_depth |= (layer, kind) == CAPSULE_GHOSTS
        entity = scene.add(mesh, shader, blended=True, writes_depth=writes_depth)
        entity.set_bin("fixed", order)
        if (layer, kind) == HALOES:
            entity.set_attrib(SCREEN_BLEND)
        self._instances = Instances(entity)
        self._empty = True

    def fill(self, rows: Matrix) -> None:
        if len(rows) or not self._empty:
            table = np.zeros((len(rows) + -len(rows) % ROWS_PER_INSTANCE, rows.shape[1]), np.float32)
            table[: len(rows)] = rows
            self._instances.fill(table.reshape(-1, rows.shape[1] * ROWS_PER_INSTANCE))
        self._empty = not len(rows)

    def warm_up(self) -> None:
        """A driver finishes compiling a shader on first use. A row of zeros uses it, and draws nothing."""
        if self._empty:
            self.fill(np.zeros((1, WIDEST_ROW)))


def stacked(tables: Sequence[Matrix]) -> Matrix:
    return np.concatenate(tables) if tables else np.empty((0, WIDEST_ROW))
