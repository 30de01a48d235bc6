"""Ursina scenes on a core context: Entities, Meshes and Shaders, seen by a camera in part of the window.

Ursina is imported inside the functions, since importing it before `boot` prints and opens the audio device.
Multisampling would cost a software driver five times as much, so shaders smooth their own edges.
"""

import copy
import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import (
    LMatrix4f,
    LPoint2f,
    LPoint3f,
    OmniBoundingVolume,
    OrthographicLens,
    PerspectiveLens,
    TransparencyAttrib,
)

from game.engine import gpu
from game.engine.display import Display, Pixels, Viewport

# Ursina has no types.
Entity: TypeAlias = Any
Mesh: TypeAlias = Any
UrsinaShader: TypeAlias = Any

Floats: TypeAlias = NDArray[np.float64]

DEPTH_RANGE = 200.0  # how far an orthographic camera sees on each side of its focus
MAX_COORDINATE = (
    1e6  # Panda3D's 32-bit matrices cannot be inverted far past this, and it stops on an assertion
)


def easing(curve: str, time: float) -> float:
    """One of `ursina.curve`'s functions, such as "out_back". It is 0 before time 0 and 1 after time 1."""
    from ursina import curve as curves

    return float(getattr(curves, curve)(time)) if 0 < time < 1 else float(time >= 1)


def load_shader(
    display: Display, vertex: Sequence[str], fragment: Sequence[str], defines: Mapping[str, object]
) -> UrsinaShader:
    """Files from assets/shaders, joined under `#version 150` and the defines. A mistake in them raises."""
    gpu.compile_shader(display, vertex, fragment, defines)
    return _shader(gpu.shader_source(vertex, defines), gpu.shader_source(fragment, defines))


@lru_cache(gpu.MAX_CACHED_SHADERS)
def _shader(vertex: str, fragment: str) -> UrsinaShader:
    shader = copy.deepcopy(_default_shader())
    shader.vertex = vertex
    shader.fragment = fragment
    shader.compile(shader_includes=False)  # Panda3D knows these sources, and hands back the same program
    return shader


@cache
def _default_shader() -> UrsinaShader:
    """The one to copy. Ursina's constructor is slow, as it finds the source of every call on the stack."""
    from ursina import Shader

    return Shader()


def make_mesh(vertices: ArrayLike = (), triangles: ArrayLike | None = None, **columns: ArrayLike) -> Mesh:
    from ursina import Mesh

    mesh = Mesh(static=False)
    update_mesh(mesh, vertices, triangles, **columns)
    return mesh


def update_mesh(
    mesh: Mesh, vertices: ArrayLike, triangles: ArrayLike | None = None, **columns: ArrayLike
) -> None:
    """Replace a mesh's data. `columns` are any of `normals`, `colors` and `uvs`, with a row for each vertex.

    A shader reads them as p3d_Normal, p3d_Color and p3d_MultiTexCoord0. Ursina copies flat arrays whole.
    """
    for name, values in {"vertices": vertices, **columns}.items():
        setattr(mesh, name, np.ascontiguousarray(values, np.float32).ravel())
    order = np.arange(len(mesh.vertices) // 3) if triangles is None else triangles
    mesh.triangles = np.ascontiguousarray(order, np.uint32).ravel()
    mesh.generate()


def grid_mesh(across: int = 1, along: int = 1, sheets: int = 1) -> Mesh:
    """Squares from -1 to 1 in x and y, cut into tiles, for a shader to place. z numbers the sheets."""
    axes = np.arange(sheets), np.linspace(-1, 1, along + 1), np.linspace(-1, 1, across + 1)
    vertices = np.stack(np.meshgrid(*axes, indexing="ij")[::-1], axis=-1)
    corners = np.arange(vertices.size // 3).reshape(vertices.shape[:3])[:, :-1, :-1, None]
    return make_mesh(vertices, corners + np.array([0, 1, across + 2, 0, across + 2, across + 1]))


class Instances:
    """One Entity drawn once for each row of a table, which its shader reads from the samplerBuffer `rows`."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self._table = gpu.float_buffer_texture(1)
        self.fill(np.empty((0, 4)))

    def fill(self, rows: NDArray[Any]) -> None:
        """Replace the table. The length of a row is a multiple of four."""
        if not len(rows):
            self.entity.hide()  # an instance count of 0 would draw one
            return
        if rows.size > 4 * self._table.x_size:
            self._table = gpu.float_buffer_texture(rows.size // 2)
            self.entity.set_shader_input("rows", self._table)
        gpu.texels(self._table, np.float32)[: rows.size] = rows.ravel()
        self.entity.set_instance_count(len(rows))
        self.entity.show()


class EntityScene:
    """Entities with their own camera and depth buffer. x is right, y up and z forward.

    It draws on the display's surface, or on `output`, a buffer from `Display.make_buffer`. Unless it
    `clears` the depth buffer, it shares that with the scenes of a lower `sort`.
    """

    def __init__(
        self, display: Display, sort: int, depth: bool = True, output: Any = None, clears: bool = True
    ) -> None:
        self._viewport = Viewport(output or display.surface, sort, depth and clears)
        self._viewport.scene.set_depth_test(depth)
        self._viewport.scene.set_depth_write(depth)
        camera: Any = self._viewport.camera
        self._region = camera.node().get_display_region(0)
        # Depth shares its words with the stencil, so clearing both is much quicker than clearing one.
        self._region.set_clear_stencil_active(depth and clears)
        self._entities: list[Entity] = []
        self._to_pixels = np.eye(4)
        self.area = Pixels(0, 0, *display.size)
        self.root = self._viewport.scene  # shader inputs that are set here reach every Entity

    def add(
        self, model: Mesh, shader: UrsinaShader, blended: bool = False, writes_depth: bool = True
    ) -> Entity:
        """Add an Entity. They are drawn in the order of adding, on both sides, and are never culled."""
        from ursina import Entity

        # The game steps its own screens, so Ursina's list of things to update need not know of it.
        entity = Entity(add_to_scene_entities=False, parent=self.root, model=model, shader=shader)
        model.set_transparency(TransparencyAttrib.M_alpha if blended else TransparencyAttrib.M_none)
        entity.set_bin("fixed", len(self._entities))
        entity.set_two_sided(True)
        if not writes_depth:
            entity.set_depth_write(False)
        entity.node().set_bounds(OmniBoundingVolume())
        entity.node().set_final(True)
        self._entities.append(entity)
        return entity

    def place(self, area: Pixels) -> None:
        """Move the viewport to `area`, which lies within the surface. Aim the camera afterwards."""
        self.area = area._replace(width=max(area.width, 1), height=max(area.height, 1))
        self._viewport.place(self.area)

    def aim(self, focus: ArrayLike, axes: Floats, height: float, fov: float = 0) -> None:
        """Centre `focus`, and show `height` units there. The rows of `axes` are right, up and away.

        `fov` is the vertical field of view in degrees, and with 0 there is no perspective.
        A layout with no room left may ask for any height at all, and then the camera stays as it was.
        """
        if not (1 / MAX_COORDINATE < height < MAX_COORDINATE and np.abs(focus).max() < MAX_COORDINATE):
            return
        lens = PerspectiveLens() if fov else OrthographicLens()
        distance = height / 2 / math.tan(math.radians(fov) / 2) if fov else DEPTH_RANGE
        lens.set_film_size(height * self.area.width / self.area.height, height)
        if fov:
            lens.set_focal_length(distance)
        lens.set_near_far(distance / 50, distance + DEPTH_RANGE)
        pose = np.eye(4)
        pose[:3, :3] = axes
        pose[3, :3] = focus - distance * axes[2]
        camera: Any = self._viewport.camera
        camera.set_mat(LMatrix4f(*pose.flat))
        camera.node().set_lens(lens)
        x, y, wide, high = self.area
        film = np.diag([wide / 2, -high / 2, 1, 1])
        film[3, :2] = x + wide / 2, y + high / 2
        projection = self.root.get_mat(camera) * lens.get_projection_mat()
        self._to_pixels = np.array(projection) @ film

    def project(self, points: ArrayLike) -> Floats:
        """The pixels of the surface at which the camera shows points, for labels."""
        seen = np.asarray(points, float) @ self._to_pixels[:3] + self._to_pixels[3]
        return seen[..., :2] / seen[..., 3:]

    def ray(self, pixel: ArrayLike) -> tuple[Floats, Floats]:
        """The start and the unit direction of the line of sight through a pixel of the surface."""
        across, down = 2 * (np.subtract(pixel, self.area[:2]) / self.area[2:]) - 1
        camera: Any = self._viewport.camera
        ends = LPoint3f(), LPoint3f()
        camera.node().get_lens().extrude(LPoint2f(across, -down), *ends)
        near, far = (np.array(self.root.get_relative_point(camera, end), float) for end in ends)
        return near, (far - near) / np.linalg.norm(far - near)

    def set_clear_colour(self, colour: tuple[float, float, float, float]) -> None:
        """Begin each frame with this colour."""
        self._region.set_clear_color_active(True)
        self._region.set_clear_color(tuple(colour))

    def show(self, visible: bool) -> None:
        self._viewport.show(visible)

    def close(self) -> None:
        from ursina import destroy

        while self._entities:
            entity = self._entities.pop()
            entity.model = None  # a shader remembers its last Entity, which must not keep a mesh alive
            entity.clear_shader()
            destroy(entity)
        self._viewport.close()
