"""Finding on the processor which face each pixel shows.

With an upright camera, all the rays of one vertical plane cross the same columns of the land. Such a plane
is a fan, and its rays are rows. A fan walks its columns once, from near to far, and in each it fills in the
runs of rows that end there. So the cost goes with the number of faces, and hardly with the number of pixels.
"""

import math

import numpy as np

from game.jit import inlined, kernel
from game.land.column_walk import column_word, leave_column, level_ray
from game.land.columns import NUMBER_MASK, TOP_MASK, TOP_SHIFT
from game.land.dimensions import HEIGHT
from game.render.land.software.fan_records import (
    FADED,
    OPAQUE,
    REFLECTED,
    VEIL,
    WATER,
    Camera,
    Crossing,
    Fan,
    Land,
    Work,
)
from game.render.land.software.fan_runs import fill_runs, widen

RIPPLE_ROWS = 12  # by which ripples may shift a reflection


@inlined
def _borrow_distance(work: Work, fan: Fan) -> bool:
    """Give every other fan the far levels of the one before, whose faces are many fans wide.

    It cannot if something near hid them from that one.
    """
    stride, drawn = (2, REFLECTED) if fan.mirror_height else (1, OPAQUE)
    if not fan.number & stride:
        return False
    line, before = work.layers[drawn, fan.number], work.layers[drawn, fan.number - stride]
    first, end, near_faces = np.uint64(work.open_rows[OPAQUE]), np.uint64(fan.high), np.uint16(work.counts[0])
    hidden = False
    for row in range(first, end):
        hidden |= (line[row] == 0) & (before[row] != 0) & (before[row] <= near_faces)
    if hidden:
        return False
    for row in range(first, end):
        line[row] = line[row] if line[row] else before[row]
    if not fan.mirror_height:
        spans, earlier = work.spans[fan.number], work.spans[fan.number - 1]
        line, before = work.layers[WATER, fan.number], work.layers[WATER, fan.number - 1]
        for row in range(max(work.open_rows[OPAQUE], earlier[WATER, 0]), earlier[WATER, 1]):
            if not line[row]:
                line[row] = before[row]
                widen(spans[WATER], row, row + 1)
        widen(spans[OPAQUE], earlier[OPAQUE, 0], earlier[OPAQUE, 1])
        spans[FADED, 0] = earlier[FADED, 0]
    return True


@inlined
def _cast_fan(land: Land, camera: Camera, work: Work, fan: Fan) -> None:
    """Walk one fan from the eye outward, until all its rows are filled or the land ends."""
    turn = (fan.number + 0.5 - work.layers.shape[1] / 2) / camera.density
    aside = math.copysign(min(abs(turn), 1.0, 4 - abs(turn)), turn)
    ahead = min(max(2 - abs(turn), -1.0), 1.0)
    stretch = math.sqrt(aside * aside + ahead * ahead)  # cells along the ground, for each unit of `near`
    ray = level_ray(
        camera.eye,
        aside * camera.right[0] + ahead * camera.ahead[0],
        aside * camera.right[2] + ahead * camera.ahead[2],
        aside * camera.right[3] + ahead * camera.ahead[3],
    )
    x, z, w = math.floor(ray.x), math.floor(ray.z), math.floor(ray.w)
    for layer in range(3):
        work.open_rows[layer] = fan.low
        for row in range(fan.low, fan.high):
            work.ends[layer, row] = 0
    level, side, near = 0, -1, 1e-9
    wanted = 0 if fan.mirror_height else VEIL | (WATER if camera.sees_water else 0)

    while work.open_rows[OPAQUE] < fan.high:
        far, next_x, next_z, next_w, next_side, boundary = leave_column(ray, x, z, w, level)
        word = column_word(land.pages, land.words, camera.home, x, z, w, level)
        top = word >> TOP_SHIFT & TOP_MASK
        slope = work.slopes[work.open_rows[OPAQUE]]
        lowest_y = fan.eye_y + slope * (near if slope > 0 else far)
        if lowest_y >= HEIGHT and slope > 0:
            break
        if lowest_y < top + 1 and top >= fan.mirror_height and far > near:
            at = Crossing(x, z, w, level, word & NUMBER_MASK, top, side, near, far)
            # The bits of a column's traits are the numbers of the layers. The opaque one goes last.
            held = land.traits[at.number] & wanted & (WATER if level else WATER | VEIL)
            for layer in range(VEIL if held else OPAQUE, -1, -1):
                if layer == OPAQUE or held & layer:
                    fill_runs(land, camera, work, fan, layer, at)

        x, z, w, side = next_x, next_z, next_w, next_side
        near = max(far, 1e-9)
        if not fan.mirror_height and far * stretch < camera.reach[3]:
            work.spans[fan.number, FADED, 0] = work.open_rows[OPAQUE]
        if far * stretch >= camera.reach[level]:
            if level == 2:
                break
            if not boundary & 1:
                if level == 0 and _borrow_distance(work, fan):
                    break
                level, x, z, w = level + 1, x >> 1, z >> 1, w >> 1


@kernel
def cast_fans(land: Land, camera: Camera, work: Work) -> int:
    """Fill the layers, which must be clear. Returns the height of the water whose reflections were cast."""
    _, fans, rows = work.layers.shape
    height = 0
    for reflecting in range(2):
        first_row = -camera.first_row - rows if reflecting else camera.first_row
        eye_y = 2 * height - camera.eye[1] if reflecting else camera.eye[1]
        for row in range(rows):
            lift = (row + 0.5 + first_row) / camera.density
            work.slopes[row] = lift if abs(lift) <= 1 else math.copysign(1 / max(2 - abs(lift), 1e-6), lift)
        for fan in range(0, fans, 2 if reflecting else 1):
            low, high = 0, rows
            if reflecting:
                low, high = rows, 0  # the same for each pair, so that one can borrow from the other
                for beside in range(max((fan & -4) - 3, 0), min((fan & -4) + 7, fans)):
                    if work.spans[beside, WATER, 1]:
                        low = min(low, max(rows - work.spans[beside, WATER, 1] - RIPPLE_ROWS, 0))
                        high = max(high, min(rows - work.spans[beside, WATER, 0] + RIPPLE_ROWS, rows))
            else:
                for kind in range(FADED + 1):
                    work.spans[fan, kind, 0], work.spans[fan, kind, 1] = rows, 0
                work.spans[fan, FADED, 0], work.spans[fan, FADED, 1] = 0, rows
            _cast_fan(land, camera, work, Fan(fan, low, high, height, eye_y, first_row))
        for each in range(len(work.water_rows)):
            if work.water_rows[each] > work.water_rows[height]:
                height = each
        if not height:
            break
    return height
