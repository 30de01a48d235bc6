"""Strokes: how a landmark shapes the land. Each pulls one field toward set values along a line."""

import math

import numpy as np

from game.jit import Array, inner
from game.land.terrain.grid import HILLS, Grid, lerp, ramp

STROKE = np.dtype(
    [
        ("field", np.int64),
        ("first", np.int64),  # its rows in the array of points, each of which is x, z, w and a value
        ("last", np.int64),
        ("core", np.float64),  # cells from the line within which the field takes the value
        ("reach", np.float64),  # and beyond which it is untouched
        ("wobble", np.float64),  # cells by which noise may move both
    ]
)
SQUARES, VALUES, XS, ZS, WS = range(5)  # the rows of the scratch array
FAR = 1e12
HALF_DIAGONAL = math.sqrt(3)  # of a cube of side 2


@inner
def _nearest(x: float, z: float, w: float, dx: float, dz: float, dw: float) -> tuple[float, float]:
    """How far along the segment from 0 to d the nearest point is, and its squared distance."""
    t = (x * dx + z * dz + w * dw) * (1.0 / (dx * dx + dz * dz + dw * dw + 1e-9))
    t = min(max(t, 0.0), 1.0)
    a, b, c = x - t * dx, z - t * dz, w - t * dw
    return t, a * a + b * b + c * c


@inner
def _list_places(grid: Grid, scratch: Array) -> None:
    """Write out the coordinates, so that a stroke is one long loop, which is vectorised."""
    n = 0
    for i in range(grid.side):
        for j in range(grid.side):
            for k in range(grid.side):
                scratch[XS, n] = grid.x + i * grid.step
                scratch[ZS, n] = grid.z + j * grid.step
                scratch[WS, n] = grid.w + k * grid.step
                n += 1


@inner
def apply_strokes(grid: Grid, strokes: Array, points: Array, fields: Array, scratch: Array) -> None:
    count, half = grid.side * grid.side * grid.side, 0.5 * (grid.side - 1) * grid.step
    squares, values, xs, zs, ws = scratch[SQUARES], scratch[VALUES], scratch[XS], scratch[ZS], scratch[WS]
    listed = False
    for number in range(len(strokes)):
        stroke = strokes[number]
        core, reach, wobble = stroke.core, stroke.reach, stroke.wobble
        bound = reach + wobble + HALF_DIAGONAL * half + 1.0
        touched = False
        for row in range(stroke.first, stroke.last):
            x, z, w, value = points[row, 0], points[row, 1], points[row, 2], points[row, 3]
            dx, dz, dw = points[row + 1, 0] - x, points[row + 1, 1] - z, points[row + 1, 2] - w
            change = points[row + 1, 3] - value
            if (
                _nearest(grid.x + half - x, grid.z + half - z, grid.w + half - w, dx, dz, dw)[1]
                > bound * bound
            ):
                continue
            if not listed:
                _list_places(grid, scratch)
            if not touched:
                for n in range(count):
                    squares[n] = FAR
            listed = touched = True
            for n in range(count):
                t, square = _nearest(xs[n] - x, zs[n] - z, ws[n] - w, dx, dz, dw)
                before, kept = squares[n], values[n]
                values[n] = value + change * t if square < before else kept
                squares[n] = min(square, before)
        if touched:
            field, noise = fields[stroke.field], fields[HILLS]
            for n in range(count):
                distance = math.sqrt(squares[n]) + wobble * min(max(0.55 * noise[n], -1.0), 1.0)
                kept = field[n]
                pulled = lerp(values[n], kept, ramp(distance, core, reach))
                field[n] = pulled if distance < reach else kept
