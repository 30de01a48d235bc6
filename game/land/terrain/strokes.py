"""Strokes: how a landmark shapes the land. Each pulls one field toward set values along a line."""

import math

import numpy as np

from game.jit import Array, inner
from game.land.terrain.grid import HILLS, Grid, indices_within, lerp, ramp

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
FAR = 1e12


@inner
def _measure(
    grid: Grid, start: Array, end: Array, reach: float, squares: Array, values: Array, begun: bool
) -> bool:
    """Note the places that are nearer to this segment than to those before it. False if none can be."""
    dx, dz, dw = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    i0, i1 = indices_within(grid.x, grid, start[0] + 0.5 * dx, reach + 0.5 * abs(dx))
    j0, j1 = indices_within(grid.z, grid, start[1] + 0.5 * dz, reach + 0.5 * abs(dz))
    k0, k1 = indices_within(grid.w, grid, start[2] + 0.5 * dw, reach + 0.5 * abs(dw))
    if i0 >= i1 or j0 >= j1 or k0 >= k1:
        return False
    if not begun:
        for n in range(grid.side * grid.side * grid.side):
            squares[n] = FAR
    inverse = 1.0 / max(dx * dx + dz * dz + dw * dw, 1e-9)
    base, change, start_w = start[3], end[3] - start[3], start[2]
    for i in range(i0, i1):
        x = grid.x + i * grid.step - start[0]
        for j in range(j0, j1):
            z = grid.z + j * grid.step - start[1]
            for k in range(k0, k1):
                w = grid.w + k * grid.step - start_w
                t = min(max((x * dx + z * dz + w * dw) * inverse, 0.0), 1.0)
                a, b, c = x - t * dx, z - t * dz, w - t * dw
                square = a * a + b * b + c * c
                at = np.uint64((i * grid.side + j) * grid.side + k)
                if square < squares[at]:
                    squares[at] = square
                    values[at] = base + change * t
    return True


@inner
def apply_strokes(grid: Grid, strokes: Array, points: Array, fields: Array, scratch: Array) -> None:
    squares, values, noise = scratch[0], scratch[1], fields[HILLS]
    for number in range(len(strokes)):
        stroke = strokes[number]
        core, reach, wobble = stroke.core, stroke.reach, stroke.wobble
        touched = np.bool_(False)
        for row in range(stroke.first, stroke.last):
            touched |= _measure(grid, points[row], points[row + 1], reach + wobble, squares, values, touched)  # type: ignore[arg-type]
        if touched:
            field = fields[stroke.field]
            for n in range(grid.side * grid.side * grid.side):
                distance = math.sqrt(squares[n]) + wobble * min(max(0.55 * noise[n], -1.0), 1.0)
                pulled = lerp(values[n], field[n], ramp(distance, core, reach))
                field[n] = pulled if distance < reach else field[n]
