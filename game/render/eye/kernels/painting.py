"""Painting the layers. Outlines and things are strong and plain faces faint, or the solid would be fog."""

import numpy as np

from game.jit import Array, inlined, inner, kernel
from game.render.eye.kernels.blocks import Columns, cast_at_blocks
from game.render.eye.kernels.layer import NOTHING, Layer, Lens, from_middle
from game.render.eye.kernels.picture import SOLID_OPACITY
from game.render.eye.kernels.things import Things, cast_at_things

OUTLINE_GAP_SHARE, OUTLINE_GAP_CELLS = 0.22, 2.5  # by which what lies behind an outline is farther
OUTLINE_OPACITY = 0.8
CREST_OPACITY, CREST_FADE = 0.3, 0.86  # just under an outline, and the share of that left a row lower
CREASE_OPACITY, CREASE_REACH_CELLS = 0.75, 26.0
BORDER_CONTRAST = 4.5  # round what is denser than the face above or below it, such as a lake
MIDDLE_OPACITY = 0.33  # that the middle layer has at the least
HAZE, HAZE_CELLS = (0.55, 0.62, 1.0), 1000.0


@inlined
def _byte(level: float, shift: int) -> int:
    return int(min(level, 1.0) * 255) << shift


@inner
def _paint(layer: Layer, colours: Array, least_opacity: float, out: Array) -> None:
    """`colours` has sRGB and a plain face's opacity. `out` takes BGRA, multiplied by the opacity."""
    depths, tones, surfaces = layer.depths, layer.tones, layer.surfaces
    width, rows = depths.shape
    for column in range(width):
        before, after = max(column - 1, 0), min(column + 1, width - 1)
        crest = 0.0
        for row in range(rows - 1, -1, -1):
            depth = depths[column, row]
            if depth >= NOTHING:
                out[column, row] = 0
                continue
            above, tone = min(row + 1, rows - 1), tones[column, row]
            below = max(row - 1, 0)
            behind = depth * (1 + OUTLINE_GAP_SHARE) + OUTLINE_GAP_CELLS
            # Level ground recedes quickly too, but evenly.
            under_outline = depths[column, above] > behind + max(depth - depths[column, below], 0) * 2
            crest = CREST_OPACITY if under_outline else crest * CREST_FADE
            line = 0.0
            if under_outline or max(depths[before, row], depths[after, row]) > behind:
                line = OUTLINE_OPACITY
            elif (
                surfaces[column, row] != surfaces[column, above]
                or surfaces[column, row] != surfaces[after, row]
            ):
                line = CREASE_OPACITY * max(1 - depth / CREASE_REACH_CELLS, 0)
            fainter = min(colours[tones[column, above], 3], colours[tones[column, below], 3])
            line = max(line, min(BORDER_CONTRAST * (colours[tone, 3] - fainter), OUTLINE_OPACITY))
            opacity = max(colours[tone, 3], line, crest, least_opacity)
            haze = min(depth / HAZE_CELLS, 0.5)
            own = opacity * (1 - haze) * layer.shades[column, row] * (1 + 0.3 * line)
            haze = opacity * (haze + 0.12 * line)
            out[column, row] = np.uint32(
                _byte(own * colours[tone, 2] + haze * HAZE[2], 0)
                | _byte(own * colours[tone, 1] + haze * HAZE[1], 8)
                | _byte(own * colours[tone, 0] + haze * HAZE[0], 16)
                | _byte(opacity, 24)
            )


@inner
def _find_bounds(texels: Array, least_alpha: int, out: Array) -> None:
    width, rows = texels.shape
    left, bottom, right, top = width, rows, 0, 0
    for column in range(width):
        for row in range(rows):
            if texels[column, row] >> 24 >= least_alpha:
                left, right = min(left, column), column + 1
                bottom, top = min(bottom, row), max(top, row + 1)
    out[0, 0], out[0, 1], out[1, 0], out[1, 1] = min(left, right), min(bottom, top), right, top


@kernel
def fill_retina(
    columns: Columns,
    eye: Array,
    frame: Array,
    things: Things,
    lens: Lens,
    colours: Array,
    layers: Layer,
    out: Array,
    bounds: Array,
) -> None:
    """`out` and `bounds` make a `Picture`. `layers` holds them all, or one that each uses in turn."""
    count = len(out)
    for number in range(count):
        kept = number % len(layers.depths)
        layer = Layer(layers.depths[kept], layers.tones[kept], layers.surfaces[kept], layers.shades[kept])
        ana = lens.layer_pitch * from_middle(number, count)
        cast_at_blocks(columns, eye, frame, lens, ana, layer)
        cast_at_things(things, lens, ana, layer)
        _paint(layer, colours, MIDDLE_OPACITY if number == count // 2 else 0.0, out[number])
        _find_bounds(out[number], 1, bounds[0, number])
        _find_bounds(out[number], int(255 * SOLID_OPACITY), bounds[1, number])
