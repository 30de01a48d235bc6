"""Integer hashes, and smooth noise over a grid.

The noise is a cubic B-spline through hashed knots. It is nearly the same in every direction, and can be
blended one axis at a time, which is far cheaper than working out each place alone.
"""

import numpy as np

from game.jit import Array, inner
from game.land.terrain import grid as g
from game.land.terrain.grid import Grid

# Each octave's field, the cells between its knots, and its spread. A field's octaves follow each other.
OCTAVES = np.array(
    [
        (g.BASIN, 58, 0.9),
        (g.BASIN, 19, 0.36),
        (g.HILLS, 27, 0.95),
        (g.HILLS, 10, 0.24),
        (g.RANGE, 84, 1.0),
        (g.RIDGE, 33, 1.0),
        (g.CRAG, 12, 1.0),
        (g.DETAIL, 5, 1.0),
        (g.DRYNESS, 150, 1.0),
        (g.WARMTH, 85, 1.0),
        (g.WOODS, 70, 1.0),
        (g.GROVE, 17, 1.0),
        (g.BUTTE, 21, 1.0),
        (g.RIVER_A, 66, 1.0),
        (g.RIVER_B, 66, 1.0),
        (g.CAVE_A, 42, 1.0),
        (g.CAVE_B, 42, 1.0),
        (g.CAVE_C, 42, 1.0),
        (g.CAVE_FLOOR, 46, 1.0),
    ],
    [("field", np.int64), ("spacing", np.int64), ("spread", np.float64)],
)
SURFACE_OCTAVES = int((OCTAVES["field"] < g.CAVE_A).sum())
SPLINE_SPREAD = 0.1915  # of the spline through knots that are uniform from -1 to 1
MAX_KNOTS = 24  # along one axis of a grid
SCRATCH_SHAPE = (5, MAX_KNOTS**3 + 24)


@inner
def hashed(seed: int, x: int, z: int, w: int) -> int:
    """63 well-mixed bits."""
    bits = (
        np.uint64(seed)
        + np.uint64(x) * np.uint64(0x9E3779B97F4A7C15)
        + np.uint64(z) * np.uint64(0xC2B2AE3D27D4EB4F)
        + np.uint64(w) * np.uint64(0xD6E8FEB86659FD93)
    )
    bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(29))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(32))) >> np.uint64(1))  # type: ignore[return-value]


@inner
def fraction(bits: int) -> float:
    """A number from 0 up to 1, by the lowest ten bits."""
    return (bits & 1023) * (1.0 / 1024.0)


@inner
def _blend_axis(
    source: Array, target: Array, rows: int, first: int, grid: Grid, spacing: int, run: int
) -> None:
    """Add to `target[row, place, :run]` the spline through `source[row, knot, :run]`."""
    knots = (first + (grid.side - 1) * grid.step) // spacing + 4
    for place in range(grid.side):
        knot, within = divmod(first + place * grid.step, spacing)
        t = within / spacing
        s = 1.0 - t
        a = s * s * s * (1.0 / 6.0)
        b = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t)
        c = 2.0 / 3.0 - s * s * (1.0 - 0.5 * s)
        d = t * t * t * (1.0 / 6.0)
        length = np.uint64(run)  # unsigned indices need no check for wrapping, so the loop is vectorised
        for row in range(rows):
            read = np.uint64((row * knots + knot) * run)
            write = np.uint64((row * grid.side + place) * run)
            for n in range(length):
                at = read + n
                target[write + n] += (a * source[at] + b * source[at + length]) + (
                    c * source[at + length + length] + d * source[at + length + length + length]
                )


@inner
def clear(values: Array, count: int) -> None:
    for n in range(count):
        values[n] = 0.0


@inner
def fill_noises(seed: int, grid: Grid, octaves: int, fields: Array, scratch: Array) -> None:
    """Work out the first `octaves`. A place gets the same values whichever grid it is in."""
    side = grid.side
    for number in range(octaves):
        octave = OCTAVES[number]
        spacing = octave.spacing
        salt = hashed(seed, number, number, spacing)
        knot_x, x = divmod(grid.x + (salt & 1023), spacing)
        knot_z, z = divmod(grid.z + (salt >> 10 & 1023), spacing)
        knot_w, w = divmod(grid.w + (salt >> 20 & 1023), spacing)
        span = (side - 1) * grid.step
        nx, nz, nw = (x + span) // spacing + 4, (z + span) // spacing + 4, (w + span) // spacing + 4
        scale = octave.spread / SPLINE_SPREAD
        knots, blended = scratch[0], scratch[1]
        for i in range(nx):
            for j in range(nz):
                for k in range(nw):
                    bits = hashed(salt, knot_x + i, knot_z + j, knot_w + k)
                    knots[(i * nz + j) * nw + k] = (2.0 * fraction(bits) - 1.0) * scale
        one = np.int64(1)  # a literal would have its own copy of the callee compiled
        clear(blended, nx * nz * side)
        _blend_axis(knots, blended, nx * nz, w, grid, spacing, one)  # type: ignore[arg-type]
        clear(knots, nx * side * side)
        _blend_axis(blended, knots, nx, z, grid, spacing, side)
        if number == 0 or OCTAVES[number - 1].field != octave.field:
            clear(fields[octave.field], side * side * side)
        _blend_axis(knots, fields[octave.field], one, x, grid, spacing, side * side)  # type: ignore[arg-type]
