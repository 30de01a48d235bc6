"""The Entities that draw things: one for each kind of mark, however many marks there are."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from game.engine.display import Display
from game.engine.entities import EntityScene, Instances, grid_mesh, load_shader, make_mesh
from game.render.section.shaders import COMMON_CONSTANTS, COMMON_FILES
from game.render.things.ghosts import GHOST_REACH
from game.render.things.rows import SHADOW_SPREAD
from game.render.things.surroundings import DROP
from game.space.axes import Matrix


class MarkLayer(IntEnum):
    """In the order of drawing."""

    REFLECTED = 0
    OPAQUE = 1
    CLEAR = 2
    GHOSTS = 3


SPOTS = 3
BATCH = 32  # rows to an instance: a software driver pays for each instance as for a draw call
WIDEST_ROW = 32
QUADS = {"facet": 0, "rim": 1, "ball": 1, "shadow": 1, "box": 3, "beam": 1}  # for a row; 0 is a triangle
DEFINES = {
    **COMMON_CONSTANTS,
    "REFLECTED": MarkLayer.REFLECTED.value,
    "GHOSTS": MarkLayer.GHOSTS.value,
    "BATCH": BATCH,
    "SPOTS": SPOTS,
    "GHOST_REACH": GHOST_REACH,
    "DROP": float(DROP),
    "SHADOW_SPREAD": SHADOW_SPREAD,
}


def shader_parts(
    kind: str, layer: MarkLayer, buffered: bool
) -> tuple[list[str], list[str], dict[str, object]]:
    """The vertex shader's files, the fragment shader's, and their defines."""
    name = "things/facet" if kind == "rim" else f"things/{kind}"
    shared = [*COMMON_FILES, "things/view.glsl", "things/light.glsl"]
    like = MarkLayer.OPAQUE if layer is MarkLayer.CLEAR else layer
    defines = DEFINES | {"BUFFERED": int(buffered), "SILHOUETTE": int(kind == "rim"), "LAYER": like.value}
    return [*shared, f"{name}.vert"], [*shared, "things/pixel.glsl", f"{name}.frag"], defines


class Marks:
    def __init__(
        self, display: Display, scene: EntityScene, kind: str, layer: MarkLayer, buffered: bool
    ) -> None:
        corners = [(corner, 0, row) for row in range(BATCH) for corner in range(3)]
        mesh = grid_mesh(sheets=BATCH * QUADS[kind]) if QUADS[kind] else make_mesh(corners)
        shader = load_shader(display, *shader_parts(kind, layer, buffered))
        hides = layer < MarkLayer.CLEAR and kind != "rim"
        self._instances = Instances(scene.add(mesh, shader, blended=True, writes_depth=hides))
        self._empty = True

    def fill(self, rows: Matrix) -> None:
        if len(rows) or not self._empty:
            table = np.zeros((len(rows) + -len(rows) % BATCH, rows.shape[1]), np.float32)
            table[: len(rows)] = rows
            self._instances.fill(table.reshape(-1, rows.shape[1] * BATCH))
        self._empty = not len(rows)

    def prime(self) -> None:
        """A driver finishes compiling a shader on first use. A row of zeros uses it, and draws nothing."""
        if self._empty:
            self.fill(np.zeros((1, WIDEST_ROW)))


def joined(blocks: Sequence[Matrix]) -> Matrix:
    return np.concatenate(blocks) if blocks else np.empty((0, WIDEST_ROW))
