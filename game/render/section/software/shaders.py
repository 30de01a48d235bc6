"""The shaders of the tiled passes. They are built on the plain shader's files, and share its shading."""

from collections.abc import Mapping
from enum import Enum, IntFlag, auto
from functools import cache

from game.render.section import uniforms
from game.render.section.materials import GLASSES, MIRRORS, TEXTURED
from game.render.section.raycaster import DRAW_ALL
from game.render.section.shaders import (
    LIBRARY,
    VIEW_FILES,
    Defines,
    Options,
    Program,
    Variant,
    defines_for,
    parts_of,
    shape_table,
    world_parts,
)
from game.render.section.software.polygons import DEPTH_ONLY, Batch, Finish
from game.render.section.state import Quality
from game.render.section.volume import Volume
from game.world.blocks import Block

TILE_PIXELS = 16  # on a side
PATCH_TILES, BIN_PIXELS = 16, 64  # see survey_results.glsl
TOLERANCE_LEVELS = 2.5  # of 255, by which the light blended from a tile's corners may be out at its middle


class TileClass(IntFlag):
    """What the survey found in a tile."""

    SKY = 0
    WALL = 1  # one plane of like blocks
    FRIEZE = 2  # with a frieze on it
    GLASS = 4  # behind glass
    MIXED = 6  # anything else, in a code that is spare, as the sky has no frieze
    UNTEXTURED = 8  # never found: it names the shader for plain walls at low quality


class Survey(Enum):
    AS_LOADED = auto()  # goes with the variant of that name
    GENERAL = auto()


def _files(*names: str) -> tuple[str, ...]:
    return tuple(f"section/software/{name}" for name in names)


VERTEX = (*VIEW_FILES, *_files("survey_results.glsl", "tile_vertex.glsl"))
FRAGMENT = (*_files("tile_fragment.glsl"), *VIEW_FILES, *_files("survey_results.glsl"), *LIBRARY)
CONSTANTS: Defines = {
    **{f"{name}_TILE": int(value) for name, value in TileClass.__members__.items()},
    "TILE": float(TILE_PIXELS),
    "PATCH": PATCH_TILES,
    "BIN": BIN_PIXELS,
    "TOLERANCE": TOLERANCE_LEVELS,
    "WHOLE_PICTURE": DRAW_ALL,
    "TILE_VIEW_ROWS": uniforms.ROWS["view"],  # OpenGL 3.2 promises room for no more than 15
    "SKY_PICTURE": True,
    "BLENDED": False,
    "DEPTH_ONLY": False,
}


def mixed_program(volume: Volume, options: Options, variant: Variant, without_shapes: bool) -> Program:
    """The plain fragment shader, over the mixed tiles or the whole picture."""
    if without_shapes:
        parts = world_parts(volume, volume.initial_kinds, trace_shapes=False)
    else:
        parts = parts_of(volume, variant)
    defines = defines_for(volume, options, CONSTANTS | parts)
    return Program((*VERTEX, *_files("mixed.vert")), (*FRAGMENT, "section/section.frag"), defines)


def survey_program(volume: Volume, options: Options, survey: Survey) -> Program:
    general = survey is Survey.GENERAL
    parts = world_parts(volume, set(Block) if general else volume.initial_kinds)
    parts |= dict.fromkeys(("HALVES", "LADDERS", "OPTICS", "SHADOW_RAYS"), False)  # it walks no rays
    parts |= {"SPOTS": general or parts["SPOTS"], "FIND_ORBS": general}
    parts |= {
        "SKY": general or volume.open_air,
        "SKY_TILES": volume.open_air,
        "TEXTURED_TILES": volume.textured,
    }
    parts["SUN_RAYS"] = general and parts["SHAPES"] and not parts["BINNED"]
    # Shapes are read from their table, so that many worlds can share this shader.
    parts |= {"SPHERES": parts["SHAPES"], "BOXES": parts["SHAPES"], **shape_table(())}
    defines = defines_for(volume, options._replace(depth=False, hits=False), CONSTANTS | parts)
    return Program(
        (*VERTEX, *_files("survey.vert")), (*FRAGMENT, *_files("beam.glsl", "survey.frag")), defines
    )


def plane_program(volume: Volume, options: Options, tile_class: TileClass) -> Program:
    # It has no use for the haloes' rows, and needs their room.
    view_rows = uniforms.ROWS["view"] - 2 * uniforms.HALOES
    parts: Defines = {"TILE_CLASS": int(tile_class), "TILE_VIEW_ROWS": view_rows}
    parts |= {"TEXTURED": volume.textured, "SKY": volume.open_air}
    if TileClass.FRIEZE not in tile_class:  # the same shader then serves many worlds
        parts |= {"FRIEZES": False, "ROOM_PITCH": 1.0}
    defines = defines_for(volume, options, CONSTANTS | parts)
    return Program((*VERTEX, *LIBRARY, *_files("plane.vert")), (*FRAGMENT, *_files("plane.frag")), defines)


def sky_program(volume: Volume, options: Options) -> Program:
    defines = defines_for(volume, options._replace(depth=False, hits=False), CONSTANTS | {"FRIEZES": False})
    fragment = (*VIEW_FILES, *LIBRARY, *_files("sky.frag"))
    return Program((*VIEW_FILES, *_files("sky.vert")), fragment, defines)


def polygon_program(volume: Volume, options: Options, batch: Batch) -> Program:
    if batch.finish is Finish.MIRROR:
        main, parts = "mirror_shape.frag", _mirror_parts(volume)
    else:
        main, parts = "shape.frag", _shape_parts(volume, batch)
    parts |= {"ROUND": batch.round, "GLASS_BLOCKS": not volume.initial_kinds.isdisjoint(GLASSES)}
    fragment = (*FRAGMENT, *_files("polygon_surface.glsl", main))
    return Program(
        (*VERTEX, *_files("shape.vert")), fragment, defines_for(volume, options, CONSTANTS | parts)
    )


def _mirror_parts(volume: Volume) -> Defines:
    # A shape is convex, so a ray that leaves the only mirror meets none.
    several = sum(shape.material in MIRRORS for shape in volume.packed.scene.shapes) > 1
    return parts_of(volume, Variant.AS_LOADED) | {"MIRRORS": several, "MIRROR_FRAMES": True}


def _shape_parts(volume: Volume, batch: Batch) -> Defines:
    blended = batch.finish is Finish.GLASS
    parts = world_parts(volume, volume.initial_kinds, trace_shapes=False)
    parts |= {"BLENDED": blended, "DEPTH_ONLY": batch == DEPTH_ONLY, "FRIEZES": False}
    parts["TEXTURED"] = not volume.shape_materials.isdisjoint(TEXTURED)
    if blended or not parts["SPOTS"]:  # no shadow's ray need try the other shapes
        parts |= {"SPHERES": batch.round, "BOXES": not batch.round, **shape_table(())}
    return parts


@cache
def plane_passes(friezes: bool, glass: bool, sky: bool, quality: Quality) -> Mapping[TileClass, int]:
    """The plane shaders that a picture needs, each with a mask of the classes of tile that it is to draw.

    Each costs a pass over all the tiles. So there are few, and a class that is not expected gets none, and is
    drawn with the mixed tiles.
    """
    richest_wall = TileClass.WALL | TileClass.FRIEZE if friezes else TileClass.WALL
    shaders = [TileClass.WALL, richest_wall]  # from the cheapest
    if sky:
        shaders.insert(0, TileClass.SKY)
    if glass:
        shaders.append(richest_wall | TileClass.GLASS)

    masks = dict.fromkeys(shaders, 0)
    for found in map(TileClass, range(TileClass.UNTEXTURED)):
        if found == TileClass.MIXED or not (sky or TileClass.WALL in found):
            continue
        # The cheapest shader that has all the parts which this class needs takes it.
        if able := [shader for shader in shaders if found in shader]:
            masks[able[0]] |= 1 << found.value
    if quality is Quality.LOW:
        masks[TileClass.WALL | TileClass.UNTEXTURED] = masks.pop(TileClass.WALL)
    return masks
