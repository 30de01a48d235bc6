"""Drawing the ground view in a rectangle of the screen. Places are counted from the ground's low corner."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
    OmniBoundingVolume,
    TransparencyAttrib,
)

from game.engine import gpu
from game.engine.display import Display, Pixels, Viewport
from game.render.ground.camera import OrbitCamera
from game.render.ground.mesh import QUAD, Vertices, block_mesh, sheet_texels, vertices
from game.render.ground.solids import capsule_mesh, solid_meshes
from game.render.ground.survey import Ground, Kind
from game.render.palette import Palette
from game.render.things.drawables import Capsules, Solid
from game.space.axes import GROUND_AXES, Face, Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, Pose

MAX_RADIUS_CELLS = 19  # so that the sheet's colours fit in the least buffer texture that OpenGL promises
PROGRAMS = ("BACKDROP", "FACES", "BALLS", "SHEET")
# In the order of drawing, each with its program and whether it is translucent.
LAYERS = {
    "backdrop": ("BACKDROP", False),
    "opaque": ("FACES", False),
    "facets": ("FACES", False),
    "balls": ("BALLS", False),
    "behind_sheet": ("FACES", True),
    "sheet": ("SHEET", True),
    "before_sheet": ("FACES", True),
    "panes": ("FACES", True),
}


def pixels_per_cell(width: float, height: float, reach: int) -> float:
    return min(height / (1.5 * reach), width / (2.1 * reach))


class Layer:
    """Triangles that are replaced as a whole."""

    def __init__(self, display: Display, viewport: Viewport, program: str, translucent: bool, order: int):
        columns = GeomVertexArrayFormat()
        for name, count in (("vertex", 3), ("tint", 4), ("corner", 2)):
            columns.add_column(InternalName.make(name), count, Geom.NT_float32, Geom.C_other)
        geom = Geom(GeomVertexData("ground", GeomVertexFormat.register_format(columns), Geom.UH_dynamic))
        geom.add_primitive(GeomTriangles(Geom.UH_dynamic))
        geom.set_bounds(OmniBoundingVolume())
        node = GeomNode("ground")
        node.add_geom(geom)
        node.set_bounds(OmniBoundingVolume())
        node.set_final(True)
        defines = {name: number for number, name in enumerate(PROGRAMS)} | {
            kind.name: int(kind) for kind in Kind
        }
        defines["PROGRAM"] = defines[program]
        self._path = path = viewport.scene.attach_new_node(node)
        path.set_shader(gpu.compile_shader(display, ["ground/ground.vert"], ["ground/ground.frag"], defines))
        path.set_two_sided(True)
        path.set_bin("fixed", order)
        if translucent:
            path.set_transparency(TransparencyAttrib.M_alpha)
            path.set_depth_write(False)

    def fill(self, rows: Vertices) -> None:
        geom = self._path.node().modify_geom(0)
        geom.modify_primitive(0).set_nonindexed_vertices(0, len(rows))
        data = geom.modify_vertex_data()
        data.unclean_set_num_rows(len(rows))
        if len(rows):
            memory: Any = data.modify_array(0)
            memoryview(memory).cast("B")[:] = rows.tobytes()


class GroundRenderer:
    def __init__(self, display: Display, sort: int) -> None:
        self._viewport = display.viewport(sort, depth=True)
        self._layers = {
            name: Layer(display, self._viewport, *style, order)
            for order, (name, style) in enumerate(LAYERS.items())
        }
        self._texels = gpu.float_buffer_texture((2 * MAX_RADIUS_CELLS + 1) ** 3)
        self._uniforms, self._view = gpu.vec4_array(7)
        self._viewport.scene.set_shader_inputs(cells=self._texels, view=self._uniforms)
        self._layers["backdrop"].fill(vertices(np.zeros((len(QUAD), 3)), np.ones(4), 2.0 * QUAD - 1))
        self._painted: Hashable = None
        self._meshed: Hashable = None

    def draw(
        self,
        area: Pixels,
        ground: Ground,
        camera: OrbitCamera,
        pose: Pose,
        reach: int,
        solids: Sequence[Solid],
        palette: Palette,
        capsules: Sequence[Capsules] = (),
    ) -> None:
        """`pose` is upright and level. The sheet reaches `reach` cells from it."""
        player = pose.eye[GROUND_AXES] - ground.low
        right, forward, ana = pose.frame[GROUND_AXES][:, [RIGHT, FORWARD, ANA]].T
        if self._painted != (ground, palette):
            self._painted = ground, palette
            texels = sheet_texels(ground, palette)
            gpu.texels(self._texels, np.float32)[: texels.size] = texels.ravel()
        cut = np.concatenate([2 * player, 8 * camera.axes[2], 12 * ana, np.sign(camera.axes[2])]) // 1
        if self._meshed != (key := (ground, palette, cut.tobytes())):
            self._meshed = key
            for name, rows in block_mesh(ground, camera, player, ana, reach, palette)._asdict().items():
                self._layers[name].fill(rows)
        origin = ground.low.astype(float)
        facets, panes, balls = solid_meshes(solids, camera, origin)
        balls = np.concatenate([balls, *(capsule_mesh(each, camera, origin) for each in capsules)])
        self._layers["facets"].fill(facets)
        self._layers["panes"].fill(panes)
        self._layers["balls"].fill(balls)
        self._layers["sheet"].fill(_sheet(player, np.array([right, forward]), reach))
        width, height = max(area.width, 1), max(area.height, 1)  # a tiny window leaves an inset no pixels
        zoom = pixels_per_cell(width, height, reach)
        self._view[:] = [  # in the order of ground.vert
            (*camera.axes[0], 2 * zoom / width),
            (*camera.axes[1], 2 * zoom / height),
            (*camera.axes[2], 0.25 / reach),
            (*player, reach),
            (*ana, zoom),
            (*ground.kinds.shape, 0),
            palette.faces[Face.ANA],
        ]
        self._viewport.place(area)
        self._viewport.show(True)

    def hide(self) -> None:
        self._viewport.show(False)

    def close(self) -> None:
        self._viewport.close()


def _sheet(player: Vector, spans: Matrix, reach: int) -> Vertices:
    corners = reach * (2.0 * QUAD - 1)
    return vertices(player + corners @ spans, np.ones(4), corners)
