"""The section's shaders: which files make each one, and which parts of them a world needs.

Software OpenGL pays for every part that is compiled in, and takes a good part of a second to compile one.
So a view has a few variants, all known when it opens, and whatever else changes in play is an input.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, IntFlag, auto
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.engine import gpu
from game.render.section import bake, bins, boxes, uniforms
from game.render.section.materials import GLASSES, MIRRORS, Flag
from game.render.section.packed import HAS_SHAPES, HUE_SHIFT
from game.render.section.polygons import DEPTH_ONLY, Batch, Finish
from game.render.section.projection import NEAR
from game.render.section.state import MAX_ORBS, Quality
from game.render.section.volume import VISITED, Volume, shape_rows
from game.world import light
from game.world.blocks import Block, BlockProperties
from game.world.rooms import Frieze
from game.world.shapes import Shape, Sphere
from game.world.sky import DAY, Sky

TILE = 16  # pixels on a side
PATCH, BIN = 16, 64  # see findings.glsl
TOLERANCE = 2.5  # levels of 255 by which the light blended from a tile's corners may be out at its middle
MAX_BOUNCES = 6
WHOLE_PICTURE = -1  # as the sorts to draw: one triangle, and no tiles

Defines = dict[str, object]


class Sort(IntFlag):
    """What the survey found in a tile."""

    SKY = 0
    WALLED = 1  # one plane of like blocks
    BANDED = 2  # with a frieze on it
    GLAZED = 4  # behind glass
    MIXED = 6  # anything else, in a code that is spare, as the sky has no frieze
    BARE = 8  # no finding, but a shader for plain walls at low quality


class Tracer(Enum):
    """The variants of the shader that walks a ray for each pixel, from the cheapest."""

    LEAN = auto()  # the world as it was loaded
    LIVE = auto()  # and flares, markers, the builder's aim, a buried eye and high quality
    GENERAL = auto()  # and every kind of block


class Survey(Enum):
    LEAN = auto()  # goes with the lean tracer
    GENERAL = auto()


class Program(NamedTuple):
    vertex: tuple[str, ...]
    fragment: tuple[str, ...]
    defines: Defines


class Style(NamedTuple):
    """What is compiled into all of a view's shaders."""

    skipping: bool
    depth: bool
    hits: bool
    polygons: bool  # whether the lean tracer leaves the shapes to polygons.py


SHARED = (
    "materials.glsl",
    "walk.glsl",
    "shapes.glsl",
    "optics.glsl",
    "lighting.glsl",
    "shading.glsl",
    "panes.glsl",
)
VERTEX = ("view.glsl", "findings.glsl", "tile.glsl")
FRAGMENT = ("view.glsl", "findings.glsl", "pixel.glsl", "projection.glsl", *SHARED, "veil.glsl")


def tracer(volume: Volume, style: Style, variant: Tracer) -> Program:
    live = variant is not Tracer.LEAN
    apart = style.polygons and not live
    kinds = volume.first_kinds if apart else volume.first_kinds | volume.materials
    parts = _parts(set(Block) if variant is Tracer.GENERAL else kinds, volume, traced=not apart)
    parts |= dict.fromkeys(("SPOTS", "ORBS", "AIMING", "BURIED", "SMOOTHING"), live)
    if not live:
        parts |= {"SPOTS": bool(volume.packed.world.spotlights)}
    return Program((*VERTEX, "section.vert"), (*FRAGMENT, "section.frag"), _defines(volume, style, parts))


def polygons(volume: Volume, style: Style, batch: Batch) -> Program:
    panes = {"PANES": int(not volume.first_kinds.isdisjoint(GLASSES))}
    vertex, shared = (*VERTEX, "shape.vert"), (*FRAGMENT, "own_shape.glsl")
    if batch.finish is Finish.MIRROR:
        defines = tracer(volume, style._replace(polygons=False, depth=batch.round), Tracer.LEAN).defines
        # A shape is convex, so a ray that leaves the only mirror meets none.
        others = sum(shape.material in MIRRORS for shape in volume.packed.world.shapes) > 1
        defines |= {"ROUND": int(batch.round), "REFLECTION": 1, "MIRRORS": int(others), **panes}
        return Program(vertex, (*shared, "section.frag"), defines)
    film, lit = batch.finish is Finish.GLASS, bool(volume.packed.world.spotlights)
    parts = _parts(volume.first_kinds, volume, traced=False) | {
        "ROUND": batch.round,
        "FILM": film,
        "DEPTH_ONLY": batch == DEPTH_ONLY,
        "SPOTS": lit,
        "FRIEZES": False,
    }
    if film or not lit:  # no shadow's ray need try the other shapes
        parts |= {"SPHERES": batch.round, "BOXES": not batch.round, **_shape_table(())}
    return Program(vertex, (*shared, "shape.frag"), _defines(volume, style, parts) | panes)


def survey(volume: Volume, style: Style, variant: Survey) -> Program:
    general = variant is Survey.GENERAL
    parts = _parts(set(Block) if general else volume.first_kinds, volume, traced=True) | _shape_table(())
    parts |= {"SURVEY": True, "SPOTS": general or bool(volume.packed.world.spotlights), "ORBS": general}
    parts |= {"HALVES": False, "LADDERS": False, "OPTICS": False}  # it walks no rays
    parts["SPHERES"] = parts["BOXES"] = parts["SHAPES"]
    defines = _defines(volume, style._replace(depth=False, hits=False), parts)
    return Program((*VERTEX, "survey.vert"), (*FRAGMENT, "beam.glsl", "survey.frag"), defines)


def plane(volume: Volume, style: Style, sort: Sort) -> Program:
    # It has no use for the haloes' rows, and needs their room.
    parts: Defines = {"SORT": int(sort), "HANDED_ROWS": uniforms.ROWS["view"] - 2 * uniforms.HALOES}
    if Sort.BANDED not in sort:  # the same shader then serves every world
        parts |= {"FRIEZES": False, "ROOM_PITCH": 1.0}
    return Program(
        (*VERTEX, *SHARED, "plane.vert"), (*FRAGMENT, "plane.frag"), _defines(volume, style, parts)
    )


@cache
def plane_sorts(friezes: bool, glass: bool, sky: bool, quality: Quality) -> Mapping[Sort, int]:
    """A few shaders, each with a bit for every sort of tile that it is the first to have the parts for.

    Each costs a pass over all the tiles, so a sort that is not expected is left to the tracer.
    """
    walled = Sort.WALLED | Sort.BANDED if friezes else Sort.WALLED
    ladder = [*[Sort.SKY] * sky, Sort.WALLED, walled, *[walled | Sort.GLAZED] * glass]
    drawn = dict.fromkeys(ladder, 0)
    for sort in range(Sort.BARE):
        able = [shader for shader in ladder if sort & shader == sort]
        if able and sort != Sort.MIXED and (sky or sort & Sort.WALLED):
            drawn[able[0]] |= 1 << sort
    if quality is Quality.LOW:
        drawn[Sort.WALLED | Sort.BARE] = drawn.pop(Sort.WALLED)
    return drawn


def optics_of(kinds: Collection[Block]) -> set[str]:
    """The parts of the shader that these kinds need, if they are anything but opaque whole blocks."""
    tests: dict[str, Callable[[BlockProperties], bool]] = {
        "GLASS": lambda properties: properties.glass,
        "MIRRORS": lambda properties: properties.mirror,
        "LADDERS": lambda properties: properties.ladder,
        "HALVES": lambda properties: properties.half,
    }
    return {part for part, test in tests.items() if any(test(kind.properties) for kind in kinds)}


def has_friezes(volume: Volume) -> bool:
    return volume.packed.world.room >= 3


def _defines(volume: Volume, style: Style, parts: Defines) -> Defines:
    chosen = {
        "BUFFERED": volume.buffered,
        "FRIEZES": has_friezes(volume),
        "ROOM_PITCH": volume.packed.world.room + 1.0,
        "SKIPPING": style.skipping,
        "STARS": volume.packed.world.sky.stars > 0,
        "STARLIGHT": float(volume.packed.world.sky.stars),
        "DEPTH": style.depth,
        "HITS": style.hits,
    }
    defines = CONSTANTS | dict.fromkeys(OPTIONAL_PARTS, False) | chosen | parts
    return {name: int(value) if isinstance(value, bool) else value for name, value in defines.items()}


def _parts(kinds: Collection[Block], volume: Volume, traced: bool) -> Defines:
    """Shapes that are not `traced` from the eye still cast shadows."""
    shapes, binned = volume.packed.world.shapes, volume.packed.binned
    parts: Defines = dict.fromkeys(optics_of(kinds), True)
    parts["OPTICS"] = bool(parts or (shapes and traced))
    parts["POLYGONS"] = not traced
    parts["SHAPES"], parts["BINNED"] = bool(shapes), binned
    parts["SPHERES"] = any(isinstance(shape, Sphere) for shape in shapes)
    parts["BOXES"] = not all(isinstance(shape, Sphere) for shape in shapes)
    return parts | _sky(volume.packed.world.sky) | _shape_table(() if binned else shapes)


def _sky(sky: Sky) -> Defines:
    colours = {"ZENITH": sky.zenith, "HORIZON": sky.horizon, "NADIR": sky.nadir}
    written = {name: _literal("vec3", colour) for name, colour in colours.items()}
    return {**written, "SUNLIGHT": _literal("vec3", uniforms.sunlight(sky))}


def _shape_table(shapes: Sequence[Shape]) -> Defines:
    """A macro that repeats a statement for each, as a constant: `DO(0, shapeFrom(...)) DO(1, ...)`."""
    rows = [", ".join(_literal("vec4", row) for row in shape_rows(shape)) for shape in shapes]
    return {"EACH_SHAPE(DO)": " ".join(f"DO({number}, shapeFrom({row}))" for number, row in enumerate(rows))}


def _literal(glsl_type: str, values: ArrayLike) -> str:
    return f"{glsl_type}({', '.join(map(str, np.ravel(values).tolist()))})"


def _spectra() -> str:
    """For each of red, green and blue, a nibble for each hue."""
    nibbles = np.rint(15 * light.SPECTRA).astype(np.int64)
    red, green, blue = 16 ** np.arange(len(nibbles), dtype=np.int64) @ nibbles
    return f"uvec3({red}u, {green}u, {blue}u)"


OPTIONAL_PARTS = (
    *("GLASS", "MIRRORS", "LADDERS", "HALVES", "OPTICS", "SHAPES", "BINNED", "SPHERES", "BOXES"),
    *(
        "SPOTS",
        "ORBS",
        "AIMING",
        "BURIED",
        "SMOOTHING",
        "SURVEY",
        "POLYGONS",
        "FILM",
        "DEPTH_ONLY",
        "REFLECTION",
    ),
)
CONSTANTS: Defines = {
    **{frieze.name: f"{frieze:d}u" for frieze in Frieze},
    **{quality.name: quality.value for quality in Quality},
    **{name: int(sort) for name, sort in Sort.__members__.items()},
    **{f"IS_{flag.name}": f"{flag:d}u" for flag in Flag},
    "OCCUPIED": f"{boxes.OCCUPIED}u",
    "LAST_IN_LIST": f"{bins.LAST_IN_LIST}u",
    "VISITED": f"{VISITED}u",
    "HUE_SHIFT": HUE_SHIFT,
    "HAS_SHAPES": f"{HAS_SHAPES}u",
    "MAX_IN_CELL": bins.MAX_IN_CELL,
    "ROW_BITS": gpu.ROW_BITS,
    "SPECTRA": _spectra(),
    "BRIGHTEST": bake.BRIGHTEST,
    "WHITE": 1.7,
    "TO_SUN": _literal("vec4", uniforms.TO_SUN),
    **_sky(DAY),
    "NEAR": NEAR,
    "TILE": float(TILE),
    "PATCH": PATCH,
    "BIN": BIN,
    "TOLERANCE": TOLERANCE,
    "WHOLE_PICTURE": WHOLE_PICTURE,
    "MAX_STEPS": 4096,
    "MAX_BOUNCES": MAX_BOUNCES,
    "MAX_ORBS": MAX_ORBS,
    "MAX_SPOTS": uniforms.MAX_SPOTS,
    "SPOT_REACH": uniforms.SPOT_REACH,
    "HALOES": uniforms.HALOES,
    "HALO_RADIUS": uniforms.HALO_RADIUS,
    "HANDED_ROWS": uniforms.ROWS["view"],
    "VIEW_ROWS": uniforms.ROWS["view"],
}
