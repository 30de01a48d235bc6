"""Shaders, textures and geometry, made in the ways that Panda3D gets right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomEnums,
    GeomNode,
    GeomPoints,
    GeomPrimitive,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase4f,
    SamplerState,
    Shader,
    Texture,
)

from game.engine.display import Display
from game.errors import NoGraphicsError

ROW_BITS = 12
ROW = 1 << ROW_BITS

MAX_CACHED_SHADERS = 40  # a software driver holds several megabytes for each

_compiled: dict[tuple[str, str], Shader] = {}


def shader_source(files: Sequence[str], defines: Mapping[str, object]) -> str:
    header = ["#version 150", *(f"#define {name} {value}" for name, value in defines.items())]
    return "\n".join([*header, *map(_read_shader_file, files)])


@cache
def _read_shader_file(name: str) -> str:
    return (resources.files("assets") / "shaders" / name).read_text("utf-8")


def compile_shader(
    display: Display, vertex: Sequence[str], fragment: Sequence[str], defines: Mapping[str, object]
) -> Shader:
    """Join files from assets/shaders under `#version 150` and the defines. The latest are cached."""
    sources = (shader_source(vertex, defines), shader_source(fragment, defines))
    if sources not in _compiled:
        shader = Shader.make(Shader.SL_GLSL, *sources)
        shader.prepare_now(display.gsg.prepared_objects, display.gsg)
        # A compile error would otherwise only be logged, and leave the screen black.
        if shader.get_error_flag():
            raise NoGraphicsError(
                f"The shader {fragment[-1]} does not compile on {display.renderer}. "
                "Update the graphics driver."
            )
        _compiled[sources] = shader
        if len(_compiled) > MAX_CACHED_SHADERS:
            _compiled.pop(next(iter(_compiled))).release_all()
    _compiled[sources] = _compiled.pop(sources)  # the latest used goes last
    return _compiled[sources]


def compiled_shaders() -> set[tuple[str, str]]:
    """The sources of the shaders that are compiled already."""
    return set(_compiled)


def triangles(count: int) -> NodePath[GeomNode]:
    """Triangles that are never culled, for a vertex shader that places them by `gl_VertexID`."""
    return _attributeless_geometry(GeomTriangles(Geom.UH_static), 3 * count)


def _attributeless_geometry(primitive: GeomPrimitive, count: int) -> NodePath[GeomNode]:
    vertices = GeomVertexData("blank", GeomVertexFormat.get_v3(), Geom.UH_static)
    vertices.set_num_rows(count)
    primitive.add_consecutive_vertices(0, count)
    geom = Geom(vertices)
    geom.add_primitive(primitive)
    node = GeomNode("blank")
    node.add_geom(geom)
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    path = NodePath(node)
    path.set_two_sided(True)
    return path


def points(count: int) -> NodePath[GeomNode]:
    """Points for a vertex shader that places them by `gl_VertexID`."""
    return _attributeless_geometry(GeomPoints(Geom.UH_static), count)


def set_draw_count(path: NodePath[GeomNode], count: int) -> None:
    """Draw only the first `count` of the `triangles` or `points`."""
    primitive = path.node().modify_geom(0).modify_primitive(0)
    primitive.set_nonindexed_vertices(0, primitive.get_num_vertices_per_primitive() * count)


def texels(texture: Texture, dtype: type[Any]) -> NDArray[Any]:
    """The texture's memory as a flat array. Ask anew for each edit: asking is what uploads it."""
    memory: Any = texture.modify_ram_image()
    return np.frombuffer(memoryview(memory), dtype)


def vec4_array(rows: int) -> tuple[PTA_LVecBase4f, NDArray[np.float32]]:
    """A shader input for a `vec4[rows]`, and its memory. Writing there makes no new render state."""
    array: Any = PTA_LVecBase4f.empty_array(rows)
    return array, np.frombuffer(memoryview(array).cast("B"), np.float32).reshape(rows, 4)


def float_buffer_texture(rows: int) -> Texture:
    """A `samplerBuffer` of `rows` vec4s, to be filled through `texels`."""
    texture = Texture("floats")
    texture.setup_buffer_texture(rows, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic)
    return texture


def short_buffer_texture(count: int, texture: Texture | None = None) -> Texture:
    """A `usamplerBuffer` of `count` 16-bit numbers: a new one, or `texture` made over."""
    texture = texture or Texture("shorts")
    texture.release_all()  # or the driver's buffer would keep its old size
    texture.setup_buffer_texture(count, Texture.T_unsigned_short, Texture.F_r16i, GeomEnums.UH_dynamic)
    return texture


def buffer_limit(display: Display) -> int:
    """The most texels in a buffer texture. OpenGL 3.2 promises only 65,536."""
    return int(display.gsg.max_buffer_texture_size)


def uint_texture(display: Display, words: NDArray[np.uint32], buffered: bool) -> Texture:
    """Holds `words` in order: a `usamplerBuffer`, or else a slower `usampler2D` with ROW to a row."""
    texture = Texture("words")
    if buffered:
        texture.setup_buffer_texture(words.size, Texture.T_unsigned_int, Texture.F_r32i, GeomEnums.UH_dynamic)
    else:
        size = (ROW, max(1, -(-words.size // ROW)))
        display.check_size("A world", size)
        texture.setup_2d_texture(*size, Texture.T_unsigned_int, Texture.F_r32i)
        texture.minfilter = texture.magfilter = SamplerState.FT_nearest
    texels(texture, np.uint32)[: words.size] = words.ravel()
    return texture


def byte_image(width: int, height: int, colour: bool = False) -> Texture:
    """A `sampler2D` of one channel, or of BGRA with `colour`. It is black until filled through `texels`."""
    texture = Texture("bytes")
    texture.setup_2d_texture(
        width, height, Texture.T_unsigned_byte, Texture.F_rgba8 if colour else Texture.F_red
    )
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest
    texture.make_ram_image()
    return texture
