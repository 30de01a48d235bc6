"""The section's shader: the files that make it, and the parts of them that a world needs.

A part that is compiled in costs time even where it is not used, and compiling in play would hold up a frame.
So a view has three variants, all known when it opens, and whatever else changes in play is an input.
"""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.engine import gpu
from game.render.palette import Colour
from game.render.section import bake, bins, boxes, country, uniforms
from game.render.section.materials import CLEAR_LIQUIDS, TEXTURED, Flag
from game.render.section.packed import HAS_SHAPES, HUE_SHIFT
from game.render.section.projection import NEAR
from game.render.section.state import MAX_ORBS, Quality, ViewState
from game.render.section.volume import VISITED, Volume, shape_rows
from game.render.textures.atlas import UNPAINTED_ALBEDO
from game.space.axes import cell_at
from game.world import light
from game.world.blocks import Block
from game.world.rooms import Frieze
from game.world.shapes import Shape, Sphere
from game.world.sky import Sky

MAX_BOUNCES = 6
MAX_STEPS = 4096
HORIZON_BLEND_RADIANS = 0.03  # from the sky into the void below it
WHITE_LEVEL = 1.7  # the linear light that is shown as white

Defines = dict[str, object]

# The files are joined in this order, each using only those before it.
VIEW_FILES = ("common/camera.glsl", "section/view.glsl")
COMMON_FILES = ("common/depth.glsl", "common/cells.glsl", "common/materials.glsl", "common/light.glsl")
LOOK_FILES = tuple(f"common/{name}.glsl" for name in ("textures", "daylight", "sky", "water"))
SECTION_FILES = tuple(
    f"section/{name}.glsl"
    for name in (
        "walk",
        "shapes",
        "surfaces",
        "sun",
        "sky",
        "water",
        "lighting",
        "shading",
        "glass",
        "layers",
    )
)
LIBRARY = (*COMMON_FILES, *LOOK_FILES, *SECTION_FILES, "section/trace.glsl")


class Variant(Enum):
    """What the shader can draw, from the cheapest."""

    AS_LOADED = auto()  # the world with the kinds of block that it began with
    EFFECTS = auto()  # and flares, markers, the builder's aim, a buried eye, high quality, textures and sky
    ALL_MATERIALS = auto()  # and every kind of block


class Options(NamedTuple):
    """What is compiled into all of a view's shaders."""

    skipping: bool
    depth: bool
    hits: bool


class Program(NamedTuple):
    vertex: tuple[str, ...]
    fragment: tuple[str, ...]
    defines: Defines


def variants_of(volume: Volume) -> list[Variant]:
    return [each for each in Variant if volume.editable or each is not Variant.ALL_MATERIALS]


def variant_for(volume: Volume, state: ViewState, buried: bool) -> Variant:
    """The cheapest that can draw this picture."""
    if built := volume.packed.kinds - volume.initial_kinds:
        needed = _parts_for(built)
        if not needed <= _parts_for(volume.initial_kinds | volume.shape_materials).union(EFFECT_PARTS):
            return Variant.ALL_MATERIALS
        if not needed <= _parts_for(volume.initial_kinds):
            return Variant.EFFECTS
    if sees_sky(volume, state) and not volume.open_air:
        return Variant.EFFECTS
    if state.orbs or state.spotlights or state.aim or buried or state.quality is Quality.HIGH:
        return Variant.EFFECTS
    return Variant.AS_LOADED


def sees_sky(volume: Volume, state: ViewState) -> bool:
    packed = volume.packed
    return packed.lighting.sunny or not packed.scene.blocks.bounds.holds(cell_at(state.pose.eye))


def section_program(volume: Volume, options: Options, variant: Variant) -> Program:
    fragment = (*VIEW_FILES, *LIBRARY, "section/section.frag")
    return Program(
        ("section/section.vert",), fragment, defines_for(volume, options, parts_of(volume, variant))
    )


def parts_of(volume: Volume, variant: Variant) -> Defines:
    kinds = volume.initial_kinds | volume.shape_materials
    parts = world_parts(volume, set(Block) if variant is Variant.ALL_MATERIALS else kinds)
    if variant is not Variant.AS_LOADED:
        parts |= dict.fromkeys(EFFECT_PARTS, True)
        parts["SUN_RAYS"] = parts["SHAPES"] and not parts["BINNED"]
    return parts


def world_parts(volume: Volume, kinds: Collection[Block], trace_shapes: bool = True) -> Defines:
    """What these kinds of block need, with the world's sky, spotlights and shapes.

    Shapes that are not traced from the eye still cast shadows.
    """
    scene, binned = volume.packed.scene, volume.packed.binned
    needed = _parts_for(kinds)
    return {
        **dict.fromkeys(needed, True),
        "OPTICS": bool(needed & OPTICS_PARTS or (scene.shapes and trace_shapes)),
        "SPOTS": bool(scene.spotlights),
        "SHAPES": bool(scene.shapes),
        "TRACE_SHAPES": trace_shapes,
        "BINNED": binned,
        "SPHERES": any(isinstance(shape, Sphere) for shape in scene.shapes),
        "BOXES": not all(isinstance(shape, Sphere) for shape in scene.shapes),
        **shape_table(() if binned else scene.shapes),
        "SKY": volume.open_air,
    }


def defines_for(volume: Volume, options: Options, parts: Defines) -> Defines:
    """All the defines of a shader that has these parts, and no others."""
    scene = volume.packed.scene
    chosen = {
        "BUFFERED": volume.buffered,
        "FRIEZES": has_friezes(volume),
        "ROOM_PITCH": scene.room + 1.0,
        **_sky_defines(scene.sky),
        "COUNTRY": scene.country is not None,
        "SKY_TURNS": scene.turns,
        "SKIPPING": options.skipping,
        "DEPTH": options.depth,
        "HITS": options.hits,
        "SHADOW_RAYS": True,
    }
    defines = CONSTANTS | dict.fromkeys((*WORLD_PARTS, *EFFECT_PARTS), False) | chosen | parts
    return {name: int(value) if isinstance(value, bool) else value for name, value in defines.items()}


def has_friezes(volume: Volume) -> bool:
    return volume.packed.scene.room >= 3


def shape_table(shapes: Sequence[Shape]) -> Defines:
    """A macro that repeats a statement for each, as a constant: `DO(0, shapeFrom(...)) DO(1, ...)`."""
    rows = [", ".join(_literal("vec4", row) for row in shape_rows(shape)) for shape in shapes]
    return {"EACH_SHAPE(DO)": " ".join(f"DO({number}, shapeFrom({row}))" for number, row in enumerate(rows))}


def _parts_for(kinds: Collection[Block]) -> set[str]:
    """The parts of the shader that these kinds need, if they are anything but plain walls and lamps."""
    blocks = [kind.properties for kind in kinds]
    needed = {
        "GLASS": any(block.glass for block in blocks),
        "MIRRORS": any(block.mirror for block in blocks),
        "LADDERS": any(block.ladder for block in blocks),
        "HALVES": any(block.half for block in blocks),
        "CLEAR_WATER": any(kind in CLEAR_LIQUIDS for kind in kinds),
        "WATER": any(block.liquid for block in blocks),
        "TEXTURED": any(kind in TEXTURED for kind in kinds),
    }
    return {part for part in needed if needed[part]}


def _sky_defines(sky: Sky) -> Defines:
    rows = uniforms.sky_rows(sky)
    return {
        "DAYLIGHT(n)": "DAYLIGHT_##n",
        **{f"DAYLIGHT_{number}": _literal("vec4", row) for number, row in enumerate(rows)},
        "STARS": bool(rows[0, 3] > 0),
        "SUNLIGHT": _literal("vec3", uniforms.sunlight(sky)),
    }


def _literal(glsl_type: str, values: ArrayLike) -> str:
    return f"{glsl_type}({', '.join(map(str, np.ravel(values).tolist()))})"


def _hue_nibbles() -> str:
    """For each of red, green and blue, a nibble for each hue."""
    nibbles = np.rint(15 * light.SPECTRA).astype(np.int64)
    red, green, blue = 16 ** np.arange(len(nibbles), dtype=np.int64) @ nibbles
    return f"uvec3({red}u, {green}u, {blue}u)"


OPTICS_PARTS = {"GLASS", "MIRRORS", "LADDERS", "HALVES", "CLEAR_WATER"}  # a ray may go on from these
WORLD_PARTS = (
    *sorted(OPTICS_PARTS),
    *("MIRROR_FRAMES", "OPTICS", "WATER"),
    *("SHAPES", "TRACE_SHAPES", "BINNED", "SPHERES", "BOXES", "SUN_RAYS"),
)
EFFECT_PARTS = ("SPOTS", "ORBS", "AIMING", "BURIED", "SMOOTHING", "TEXTURED", "SKY")

# What COMMON_FILES need, here and in the shaders of things.
COMMON_CONSTANTS: Defines = {
    **{f"IS_{flag.name}": f"{flag:d}u" for flag in Flag},
    "OCCUPIED": f"{boxes.OCCUPIED}u",
    "HUE_SHIFT": HUE_SHIFT,
    "ROW_BITS": gpu.ROW_BITS,
    "BRIGHTEST": bake.BRIGHTEST,
    "WHITE": WHITE_LEVEL,
    "SPOT_REACH": uniforms.SPOT_REACH,
    "TO_SUN": _literal("vec4", uniforms.TO_SUN),
    "NEAR": NEAR,
}
CONSTANTS: Defines = {
    **COMMON_CONSTANTS,
    **{frieze.name: f"{frieze:d}u" for frieze in Frieze},
    **{quality.name: quality.value for quality in Quality},
    "DIRECTION_ROOT": 255 * Colour.of(UNPAINTED_ALBEDO).linear[1] ** 0.5,
    "HORIZON_BLEND": HORIZON_BLEND_RADIANS,
    "COUNTRY_TOP": country.TOP_SLOPE,
    "LAKE_ALBEDO": _literal("vec3", Colour.of(Block.WATER.look.albedo).linear),
    "SKY_PICTURE": False,
    "HAS_SHAPES": f"{HAS_SHAPES}u",
    "LAST_IN_LIST": f"{bins.LAST_IN_LIST}u",
    "MAX_IN_CELL": bins.MAX_IN_CELL,
    "VISITED": f"{VISITED}u",
    "SPECTRA": _hue_nibbles(),
    "MAX_STEPS": MAX_STEPS,
    "MAX_BOUNCES": MAX_BOUNCES,
    "MAX_ORBS": MAX_ORBS,
    "MAX_SPOTS": uniforms.MAX_SPOTS,
    "HALOES": uniforms.HALOES,
    "HALO_RADIUS": uniforms.HALO_RADIUS,
    "VIEW_ROWS": uniforms.ROWS["view"],
}
