"""The land's shader: the files that make it, and the constants that they need."""

from collections.abc import Iterable

import numpy as np

from game.land import columns, lamps
from game.render.daylight import SHADOW_STEP
from game.render.land.uniforms import MAX_FLARES, ROWS
from game.render.palette import Colour
from game.render.section.shaders import COMMON_CONSTANTS, MAX_BOUNCES, Defines, Program
from game.render.section.state import MAX_ORBS
from game.render.textures.atlas import UNPAINTED_ALBEDO
from game.world.blocks import (
    BOTTOMS,
    CLIMBABLE,
    GLOWS,
    HALF,
    REFLECTS,
    STOPS_LIGHT,
    SWIMMABLE,
    Block,
    Hue,
    Recipe,
)
from game.world.light import SPECTRA

MAX_STEPS = 1024
RIPPLE_ANGLE = 0.004  # radians, by which ripples turn a reflection

# The files are joined in this order, each using only those before it.
SKY_FILES = ("common/camera.glsl", "land/view.glsl", "common/daylight.glsl", "common/sky.glsl")
LIBRARY = (
    *SKY_FILES,
    *(f"common/{name}.glsl" for name in ("depth", "light", "textures", "water")),
    *(f"land/{name}.glsl" for name in ("columns", "face", "light", "shading")),
)

# Each block that is seen through has a kind, from 1. Water's is 1 too, in a layer of its own.
VEILS = [Block(number) for number in np.flatnonzero(columns.VEIL).tolist()]
VEIL_KINDS = (SWIMMABLE + columns.VEIL * np.cumsum(columns.VEIL)).astype(np.int64)


def land_program(hits: bool) -> Program:
    fragment = (*LIBRARY, "land/trace.glsl", "land/land.frag")
    return Program(("section/section.vert",), fragment, CONSTANTS | {"HITS": int(hits)})


def _one_of(numbers: Iterable[int]) -> str:
    """Comparing with a few numbers is quicker than reading a table."""
    return "(" + " || ".join([*(f"(n) == {number}" for number in numbers), "false"]) + ")"


def _chosen(choices: dict[int, object], otherwise: object) -> str:
    return (
        "(" + "".join(f"(n) == {number} ? {value} : " for number, value in choices.items()) + f"{otherwise})"
    )


_LOWER, _UPPER = np.flatnonzero(HALF & (BOTTOMS == 0)), np.flatnonzero(HALF & (BOTTOMS > 0))
_TINTS = {
    kind: "vec3({}, {}, {})".format(*Colour.of(block.look.albedo).linear)
    for kind, block in enumerate(VEILS, 1)
}

# What land/columns.glsl needs, here and in the shaders of things.
COLUMN_CONSTANTS: Defines = {
    **{name: getattr(columns, name) for name in ("LIGHT", "NUMBER_MASK", "TOP_MASK")},
    **{name: f"{getattr(columns, name)}u" for name in ("TOP_SHIFT", "GROUND_SHIFT")},
    **{f"HUE_{hue:d}": int.from_bytes(round(255 * part) for part in SPECTRA[hue]) for hue in Hue},
    "LAMP_LEVEL": lamps.LAMP_LEVEL,
    "LAMP_HUE_SHIFT": lamps.HUE_SHIFT,
    "SHADOW_STEP": "ivec4({:.0f}, {:.0f}, {:.0f}, {:.0f})".format(*SHADOW_STEP),
    "isWater(n)": _one_of(np.flatnonzero(SWIMMABLE)),
    "isOpaque(n)": "!" + _one_of(block for block in map(int, Block) if not STOPS_LIGHT[block]),
}
CONSTANTS: Defines = {
    **COMMON_CONSTANTS,
    **COLUMN_CONSTANTS,
    "BUFFERED": 1,
    "VIEW_ROWS": ROWS["view"],
    "MAX_FLARES": MAX_FLARES,
    "MAX_ORBS": MAX_ORBS,
    "MAX_STEPS": MAX_STEPS,
    "MAX_BOUNCES": MAX_BOUNCES,
    "RIPPLE_ANGLE": RIPPLE_ANGLE,
    "GLOW": 1.7,
    "A_LOWER_HALF": _LOWER[0],
    "AN_UPPER_HALF": _UPPER[0],
    "isLamp(n)": _one_of(np.flatnonzero(GLOWS)),
    "isTurf(n)": _one_of(int(block) for block in Block if block.look.recipe in (Recipe.TURF, Recipe.LITTER)),
    "UNPAINTED": Colour.of(UNPAINTED_ALBEDO).linear[1],
    "isByDirection(n)": _one_of(int(block) for block in Block if block.look.recipe is Recipe.DIRECTIONS),
    "isMirror(n)": _one_of(np.flatnonzero(REFLECTS)),
    "isLowerHalf(n)": _one_of(_LOWER),
    "isUpperHalf(n)": _one_of(_UPPER),
    "veilKind(n)": _chosen({int(block): VEIL_KINDS[block] for block in VEILS}, 0),
    "veilTint(n)": _chosen(dict(_TINTS), "vec3(1)"),
    "isLadderKind(n)": _one_of(VEIL_KINDS[CLIMBABLE]),
}
