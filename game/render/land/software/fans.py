"""Finding on the processor which face each pixel shows.

With an upright camera, all the rays of one vertical plane cross the same columns of the land. Such a plane
is a fan, and its rays are rows. A fan walks its columns once, from near to far, and in each it fills in the
runs of rows that end there. So the cost goes with the number of faces, and hardly with the number of pixels.

Fans and rows are spaced as on the sides of a cube round the eye, which for a level view is the picture's own
grid. `azimuth` runs from -4 to 4 round the cube, and `elevation` from -2 straight down to 2 straight up.
"""

import math
from typing import NamedTuple

import numpy as np

from game.jit import Array, inlined, kernel
from game.land.columns import HEIGHT, NUMBER_MASK, TOP_MASK, TOP_SHIFT

OPAQUE, WATER, VEIL, REFLECTED = range(4)  # the layers that a fan fills
MIRRORS, FADED = 3, 4  # with the first three layers, the spans of rows that are noted for each fan
UNDERSIDE, TOP_SIDE = 2, 3  # as `Face`
MAX_FACES = 1 << 16  # those of level 0 are numbered up from 1, and the others down from the end
TABLE_SIZE = 1 << 17
RIPPLE_ROWS = 12  # by which ripples may shift a reflection


class Land(NamedTuple):
    pages: Array
    words: Array
    pool: Array
    traits: Array
    bottoms: Array  # for each layer and each block, the part of the cell that stops a ray
    tops: Array
    veil_kinds: Array
    mirrors: Array


class Camera(NamedTuple):
    eye: Array  # from the home column
    right: Array
    ahead: Array  # level
    home: Array  # x, z and w, modulo 1024
    reach: Array  # of each level, and then where the land begins to fade
    density: float  # fans and rows, for each unit of azimuth and elevation
    first_row: int
    sees_water: bool


class Work(NamedTuple):
    layers: Array  # [layer, fan, row]
    spans: Array  # [fan, kind, low or high]
    ends: Array  # [layer, row]: for a row that is filled, a later one before which all are
    slopes: Array  # [row]
    open_rows: Array  # [layer]: the lowest that may be unfilled
    table: Array  # a hash table of the faces: each entry is a key, and a number in its low 16 bits
    faces: Array  # [number, word]
    counts: Array  # of near faces and of far ones
    water_rows: Array  # how many rows have met water at each height


class Fan(NamedTuple):
    """The rows from `low` up to `high` of one fan. A reflection is cast from below the water, upside down."""

    number: int
    low: int
    high: int
    mirror_height: int  # of that water, or 0
    eye_y: float
    first_row: int


class Crossing(NamedTuple):
    """A fan's way across one column."""

    x: int
    z: int
    w: int
    level: int
    number: int  # of the column, in the pool
    top: int
    side: int  # by which it enters, or -1 in the eye's own
    near: float  # the rays' parameter there, and where they leave
    far: float


@inlined
def azimuth(aside: float, ahead: float) -> float:
    longest = max(abs(aside), abs(ahead), 1e-9)
    if abs(aside) >= abs(ahead):
        return math.copysign(2 - ahead / longest, aside)
    return aside / longest if ahead > 0 else math.copysign(4, aside) - aside / longest


@inlined
def elevation(slope: float) -> float:
    return slope if abs(slope) <= 1 else math.copysign(2, slope) - 1 / slope


@inlined
def _number(work: Work, x: int, z: int, w: int, kind: int) -> int:
    """Of a face, which is given one when it is first met. `kind` holds its y, side, level and block."""
    place = (x + 128) << 16 | (z + 128) << 8 | (w + 128)
    key = place << 20 | kind
    index = (key * 0x2545F4914F6CDD1D >> 40) & (TABLE_SIZE - 1)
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
        return _number(work, at.x, at.z, at.w, y | side << 7 | at.level << 10 | block << 12)
    if side >> 1 == 1 or at.level:  # far away, a wall of water passes for its surface
        return land.veil_kinds[block] << 10 | 1 << 8 | y + (side != UNDERSIDE)
    plane = (at.x if side < 2 else at.z if side < 6 else at.w) + (side & 1)
    return land.veil_kinds[block] << 10 | side >> 1 << 8 | plane + 128


@inlined
def _fill_runs(land: Land, camera: Camera, work: Work, fan: Fan, layer: int, at: Crossing) -> None:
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
                _widen(work.spans[fan.number, layer], start, row)
                if land.mirrors[column[y]]:
                    _widen(work.spans[fan.number, MIRRORS], start, row)
                if layer == WATER and side == TOP_SIDE:
                    work.water_rows[y + 1] += row - start
        if start == first:
            work.open_rows[layer] = first = row


@inlined
def _widen(span: Array, low: int, high: int) -> None:
    span[0] = min(span[0], low)
    span[1] = max(span[1], high)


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
                _widen(spans[WATER], row, row + 1)
        _widen(spans[OPAQUE], earlier[OPAQUE, 0], earlier[OPAQUE, 1])
        spans[FADED, 0] = earlier[FADED, 0]
    return True


@inlined
def _cast_fan(land: Land, camera: Camera, work: Work, fan: Fan) -> None:
    """The same walk from column to column as in land/trace.glsl."""
    turn = (fan.number + 0.5 - work.layers.shape[1] / 2) / camera.density
    aside = math.copysign(min(abs(turn), 1.0, 4 - abs(turn)), turn)
    ahead = min(max(2 - abs(turn), -1.0), 1.0)
    stretch = math.sqrt(aside * aside + ahead * ahead)  # cells along the ground, for each unit of `near`
    ex, ez, ew = camera.eye[0], camera.eye[2], camera.eye[3]
    # The least amount keeps a direction of 0 from making NaN.
    ix = 1 / (aside * camera.right[0] + ahead * camera.ahead[0] + 1e-30)
    iz = 1 / (aside * camera.right[2] + ahead * camera.ahead[2] + 1e-30)
    iw = 1 / (aside * camera.right[3] + ahead * camera.ahead[3] + 1e-30)
    px, pz, pw = int(ix > 0), int(iz > 0), int(iw > 0)
    x, z, w = math.floor(ex), math.floor(ez), math.floor(ew)
    for layer in range(3):
        work.open_rows[layer] = fan.low
        for row in range(fan.low, fan.high):
            work.ends[layer, row] = 0
    level, side, near = 0, -1, 1e-9
    wanted = 0 if fan.mirror_height else VEIL | (WATER if camera.sees_water else 0)

    while work.open_rows[OPAQUE] < fan.high:
        exit_x, exit_z = (((x + px) << level) - ex) * ix, (((z + pz) << level) - ez) * iz
        far = min(exit_x, exit_z, (((w + pw) << level) - ew) * iw)
        cx, cz, cw = (
            x + (camera.home[0] >> level),
            z + (camera.home[1] >> level),
            w + (camera.home[2] >> level),
        )
        slot = land.pages[level, cx >> 4 & 15, cz >> 4 & 15, cw >> 4 & 15]
        word = land.words[slot, (cx & 15) << 8 | (cz & 15) << 4 | cw & 15]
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
                    _fill_runs(land, camera, work, fan, layer, at)

        if far == exit_x:
            x += 2 * px - 1
            side, boundary = 1 - px, x + 1 - px
        elif far == exit_z:
            z += 2 * pz - 1
            side, boundary = 5 - pz, z + 1 - pz
        else:
            w += 2 * pw - 1
            side, boundary = 7 - pw, w + 1 - pw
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


@kernel
def place_corners(xs: Array, ys: Array, cosine: float, sine: float, out: Array) -> None:
    """The azimuth and the elevation of points of the picture, given at a distance of 1."""
    for j in range(len(ys)):
        ahead, up = cosine - ys[j] * sine, sine + ys[j] * cosine
        for i in range(len(xs)):
            out[j, i, 0] = azimuth(xs[i], ahead)
            out[j, i, 1] = elevation(up / max(abs(xs[i]), abs(ahead), 1e-9))


@kernel
def survey_tiles(corners: Array, spans: Array, wide: float, out: Array) -> None:
    """For each tile, a bit for every kind of span that it may touch. `corners` are fans and rows."""
    for j in range(out.shape[0]):
        for i in range(out.shape[1]):
            first, last, low, high = 1e9, -1e9, 1e9, -1e9
            for corner in range(4):
                fan, row = (
                    corners[j + (corner >> 1), i + (corner & 1), 0],
                    corners[j + (corner >> 1), i + (corner & 1), 1],
                )
                first, last, low, high = min(first, fan), max(last, fan), min(low, row), max(high, row)
            if last - first > wide:  # it is near a pole, where its corners do not bound it
                low, high = -1e9, 1e9
            bits = 0
            for fan in range(max(int(first) - 1, 0), min(int(last) + 2, len(spans))):
                for kind in range(FADED + 1):
                    bits |= (spans[fan, kind, 0] < high + 1 and spans[fan, kind, 1] > max(low - 1, 0)) << kind
            out[j, i] = bits
