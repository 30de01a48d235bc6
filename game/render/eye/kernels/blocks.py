"""Casting a layer's rays at blocks. The rays of one column lie in a vertical plane, so they walk together."""

import math
from typing import NamedTuple

from game.jit import Array, inlined, inner
from game.land.column_walk import TOP_SIDE, UNDERSIDE, column_word, leave_column, level_ray
from game.land.columns import NUMBER_MASK, TOP_MASK, TOP_SHIFT
from game.land.dimensions import HEIGHT
from game.render.eye.kernels.layer import NOTHING, SIDES, Layer, Lens, from_middle

CHEQUER = 0.14  # by which every other block is darker, so that one sees a plain wall move


class Columns(NamedTuple):
    """The blocks of the land, which has `pages` and `words`, or of a finite world, which has `tops`."""

    cells: Array  # all of them, flat
    pages: Array
    words: Array
    home: Array  # the x, z and w of the column from which places count, modulo 1024
    tops: Array  # [x, z, w]: the y of the highest block, or -1
    height: int
    reach: Array  # of each level
    block_bottoms: Array  # for each block, the part of its cell that stops a ray
    block_tops: Array


@inlined
def _find_column(columns: Columns, x: int, z: int, w: int, level: int) -> tuple[int, int, int]:
    """Where in `cells` it begins, the stride from there upward, and the y of its highest block."""
    if columns.tops.size:
        xs, zs, ws = columns.tops.shape
        if not (0 <= x < xs and 0 <= z < zs and 0 <= w < ws):
            return 0, 0, -1
        return (x * columns.height * zs + z) * ws + w, zs * ws, columns.tops[x, z, w]
    word = column_word(columns.pages, columns.words, columns.home, x, z, w, level)
    return (word & NUMBER_MASK) * HEIGHT, 1, word >> TOP_SHIFT & TOP_MASK


@inlined
def _cross(
    columns: Columns, first: int, stride: int, top: int, entry: float, leave: float
) -> tuple[int, float]:
    """The block and the height at which a ray stops, which enters and would leave at these heights."""
    step = 1 if leave > entry else -1
    y, last = min(max(math.floor(entry), 0), top), min(max(math.floor(leave), 0), top)
    while (last - y) * step >= 0:
        block = columns.cells[first + y * stride]
        low, high = y + columns.block_bottoms[block], y + columns.block_tops[block]
        if low < high and low <= max(entry, leave) and high > min(entry, leave):
            return block, min(max(entry, low), high)
        y += step
    return 0, 0.0


@inlined
def _ceiling(columns: Columns, first: int, stride: int, top: int, height: float) -> float:
    """The bottom of the first cell that holds anything, from that of `height` upward."""
    for y in range(max(math.floor(height), 0), top + 1):
        if columns.cells[first + y * stride]:
            return float(y)
    return NOTHING


@inner
def cast_at_blocks(columns: Columns, eye: Array, frame: Array, lens: Lens, ana: float, layer: Layer) -> None:
    """Fill a layer with what its rays meet among the blocks. `frame` is level."""
    width, rows = layer.depths.shape
    lowest_slope = lens.rise + lens.pitch * from_middle(0, rows)
    for column in range(width):
        depths = layer.depths[column]
        for row in range(rows):
            depths[row] = NOTHING
            layer.tones[column, row] = 0
        aside = lens.pitch * from_middle(column, width)
        stretch = math.sqrt(1 + aside * aside + ana * ana)
        ray = level_ray(
            eye,
            frame[0, 2] + aside * frame[0, 0] + ana * frame[0, 3],
            frame[2, 2] + aside * frame[2, 0] + ana * frame[2, 3],
            frame[3, 2] + aside * frame[3, 0] + ana * frame[3, 3],
        )
        x, z, w = math.floor(eye[0]), math.floor(eye[2]), math.floor(eye[3])
        level, side, plane, near = 0, TOP_SIDE, 0, 1e-6
        low, high = 0, rows  # every ray that is still going lies between these rows

        while low < high:
            far, next_x, next_z, next_w, next_side, next_plane = leave_column(ray, x, z, w, level)
            first, stride, top = _find_column(columns, x, z, w, level)
            row = low if top >= 0 and far > near else high
            while row < high:
                slope = lowest_slope + lens.pitch * row
                entry, leave = eye[1] + slope * near, eye[1] + slope * far
                if min(entry, leave) >= top + 1:
                    break
                if depths[row] == NOTHING:
                    block, height = _cross(columns, first, stride, top, entry, leave)
                    if block:
                        met = side if height == entry else UNDERSIDE if slope > 0 else TOP_SIDE
                        depths[row] = near if height == entry else (height - eye[1]) / slope
                        layer.tones[column, row] = block * SIDES + met
                        layer.surfaces[column, row] = (
                            plane if height == entry else int(2 * height)
                        ) * SIDES + met
                        layer.shades[column, row] = 1 - CHEQUER * (x + z + w + int(height - 1e-6) & 1)
                    else:  # the rays above pass too, up to the first that reaches the next block
                        rise = _ceiling(columns, first, stride, top, max(entry, leave)) - eye[1]
                        reaching = (rise / (far if rise > 0 else near) - lowest_slope) / lens.pitch
                        row = max(row, int(min(max(reaching, 0), high)) - 1)
                row += 1
            while low < high and (
                depths[low] < NOTHING or _has_left(columns, eye[1], lowest_slope + lens.pitch * low, far)
            ):
                low += 1
            while low < high and depths[high - 1] < NOTHING:
                high -= 1

            x, z, w, side, plane = next_x, next_z, next_w, next_side, next_plane
            near = max(far, 1e-6)
            if far * stretch >= columns.reach[level]:
                if level == len(columns.reach) - 1:
                    break
                if not plane & 1:
                    level, x, z, w, plane = level + 1, x >> 1, z >> 1, w >> 1, plane >> 1


@inlined
def _has_left(columns: Columns, eye_y: float, slope: float, depth: float) -> bool:
    """Whether a ray has gone above every block, or below, for good."""
    y = eye_y + slope * depth
    return bool(y >= columns.height if slope > 0 else y < 0)
