"""Blobs: the rounded lumps of one block, or of air, that a landmark is built from."""

import math

import numpy as np

from game.jit import Array, inner
from game.land.dimensions import SIDE
from game.land.terrain.grid import Grid, indices_within
from game.land.terrain.noise import fraction, hashed
from game.land.terrain.soil import fill

BLOB = np.dtype(
    [
        ("x", np.float64),
        ("z", np.float64),
        ("w", np.float64),
        ("radius", np.float64),
        ("bottom", np.float64),  # the cells that it fills at its rim
        ("top", np.float64),
        ("below", np.float64),  # how many more it fills in its middle
        ("above", np.float64),
        ("ragged", np.float64),  # the share of the squared radius that a column may lose
        ("block", np.uint8),
        ("underground", np.bool_),  # far levels leave it out
    ],
    align=True,
)


@inner
def place_blobs(seed: int, grid: Grid, blobs: Array, columns: Array) -> None:
    for number in range(len(blobs)):
        blob = blobs[number]
        if abs(blob.x - grid.x) > blob.radius + SIDE * grid.step or (blob.underground and grid.step > 1):
            continue
        i0, i1 = indices_within(grid.x, grid, blob.x, blob.radius)
        j0, j1 = indices_within(grid.z, grid, blob.z, blob.radius)
        k0, k1 = indices_within(grid.w, grid, blob.w, blob.radius)
        for i in range(i0, i1):
            for j in range(j0, j1):
                for k in range(k0, k1):
                    x, z, w = grid.x + i * grid.step, grid.z + j * grid.step, grid.w + k * grid.step
                    a, b, c = x - blob.x, z - blob.z, w - blob.w
                    inside = 1.0 - (a * a + b * b + c * c) / (blob.radius * blob.radius)
                    inside -= blob.ragged * fraction(hashed(seed, x >> 1, z >> 1, w >> 1))
                    if inside > 0.0:
                        bulge = math.sqrt(inside)
                        bottom, top = (
                            int(blob.bottom - blob.below * bulge),
                            int(blob.top + blob.above * bulge),
                        )
                        fill(columns[(i * SIDE + j) * SIDE + k], bottom, top, blob.block)
