"""Filling the runs of a fan's rows that end in one column."""

import math

import numpy as np

from game.jit import Array, inlined
from game.land.column_walk import TOP_SIDE, UNDERSIDE
from game.render.land.software.fan_records import (
    MAX_FACES,
    MIRRORS,
    OPAQUE,
    REFLECTED,
    TABLE_SIZE,
    WATER,
    Camera,
    Crossing,
    Fan,
    Land,
    Work,
    elevation,
)


@inlined
def _face_number(work: Work, x: int, z: int, w: int, kind: int) -> int:
    """A face's number, which it is given when first met. `kind` holds its y, side, level and block."""
    place = (x + 128) << 16 | (z + 128) << 8 | (w + 128)
    key = place << 20 | kind
    index = int(np.int64(np.uint64(key) * np.uint64(0x2545F4914F6CDD1D) >> np.uint64(40))) & (TABLE_SIZE - 1)
    while work.table[index] and work.table[index] >> 16 != key:
        index = (index + 1) & (TABLE_SIZE - 1)
    if not work.table[index]:
        if work.counts[0] + work.counts[1] >= MAX_FACES - 1:
            return 1
        far = 1 if kind >> 10 & 3 else 0
        work.counts[far] += 1
        number = MAX_FACES - work.counts[1] if far else work.counts[0]
        work.table[index] = key << 16 | number
        work.faces[number, 0], work.faces[number, 1] = place, kind
    return work.table[index] & 0xFFFF


@inlined
def _cast_ray(
    column: Array, bottoms: Array, tops: Array, at: Crossing, eye_y: float, slope: float, floor: int
) -> tuple[int, int, float]:
    """One ray across one column, from `floor` up.

    Returns the side that it meets, or -1; that block's y; and the steepest slope that ends in the same way.
    """
    entry_y, exit_y = eye_y + slope * at.near, eye_y + slope * at.far
    y = start = max(min(math.floor(entry_y), at.top + 1), floor)
    while y <= at.top and (tops[column[y]] == 0 or y + tops[column[y]] <= entry_y):
        y += 1
    ceiling = y + bottoms[column[y]] if y <= at.top else 1e9
    if ceiling <= entry_y:
        return at.side, y, (y + tops[column[y]] - eye_y) / at.near
    limit = (ceiling - eye_y) / at.near
    if exit_y >= ceiling:
        return -1 if y == floor > 0 else UNDERSIDE, y, limit
    y = min(start, at.top)
    while y >= floor and y + 1 > exit_y and (tops[column[y]] == 0 or y + tops[column[y]] > entry_y):
        y -= 1
    if y >= floor and y + tops[column[y]] > exit_y:
        return TOP_SIDE, y, min(limit, (y + tops[column[y]] - eye_y) / at.far)
    return -1, 0, min(limit, (ceiling - eye_y) / at.far)


@inlined
def _code(land: Land, work: Work, layer: int, at: Crossing, side: int, y: int, block: int) -> int:
    """What a layer holds for a face: its number if it is opaque, and otherwise its kind, axis and plane."""
    if layer == OPAQUE:
        return _face_number(work, at.x, at.z, at.w, y | side << 7 | at.level << 10 | block << 12)
    if side >> 1 == 1 or at.level:  # far away, a wall of water passes for its surface
        return land.veil_kinds[block] << 10 | 1 << 8 | y + (side != UNDERSIDE)
    plane = (at.x if side < 2 else at.z if side < 6 else at.w) + (side & 1)
    return land.veil_kinds[block] << 10 | side >> 1 << 8 | plane + 128


@inlined
def fill_runs(land: Land, camera: Camera, work: Work, fan: Fan, layer: int, at: Crossing) -> None:
    """Fill the rows of one layer that end in one column."""
    column, ends = land.pool[at.number], work.ends[layer]
    line = work.layers[REFLECTED if fan.mirror_height else layer, fan.number]
    row = first = max(work.open_rows[OPAQUE], work.open_rows[layer])
    while row < fan.high:
        start = row
        if ends[row]:
            while row < fan.high and ends[row]:
                row = ends[row]
            ends[start] = row
        else:
            slope = work.slopes[row]
            if fan.eye_y + slope * (at.near if slope > 0 else at.far) >= at.top + 1:
                break
            side, y, limit = _cast_ray(
                column, land.bottoms[layer], land.tops[layer], at, fan.eye_y, slope, fan.mirror_height
            )
            end = min(
                max(math.ceil(elevation(limit) * camera.density - fan.first_row - 0.5), row + 1), fan.high
            )
            if side < 0:
                row = end
                continue
            code = _code(land, work, layer, at, side, y, column[y])
            while row < end and not ends[row]:
                row += 1
            for each in range(np.uint64(start), np.uint64(row)):
                line[each] = code
                ends[each] = row
            if not fan.mirror_height:
                widen(work.spans[fan.number, layer], start, row)
                if land.mirrors[column[y]]:
                    widen(work.spans[fan.number, MIRRORS], start, row)
                if layer == WATER and side == TOP_SIDE:
                    work.water_rows[y + 1] += row - start
        if start == first:
            work.open_rows[layer] = first = row


@inlined
def widen(span: Array, low: int, high: int) -> None:
    span[0] = min(span[0], low)
    span[1] = max(span[1], high)
