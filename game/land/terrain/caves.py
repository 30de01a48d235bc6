"""Wild caves. A tunnel is a line where two of three noises are 0. Tunnels meet in a chamber where all are."""

import math

import numpy as np

from game.jit import Array, inner
from game.land.dimensions import SIDE
from game.land.terrain import grid as g
from game.land.terrain.grid import Grid
from game.land.terrain.noise import fraction, hashed
from game.land.terrain.soil import fill
from game.world.blocks import Block

TUNNEL_WIDTH = 0.15  # in units of the noise: about five cells from the middle to the wall
CHAMBER_WIDTH = 0.52
ROOF = 4  # cells of ground that stay between a cave and any water
CRYSTAL_BELOW, MOSS_ABOVE = 15, 25  # heights of the floor
DRIPSTONE_SHARE = 0.014  # of a chamber's columns


@inner
def _has_lamp(seed: int, x: int, z: int, w: int) -> bool:
    """True of one column in each cube of 8."""
    return hashed(seed + 1, x >> 3, z >> 3, w >> 3) & 511 == (x & 7) << 6 | (z & 7) << 3 | w & 7


@inner
def carve_caves(seed: int, grid: Grid, fields: Array, columns: Array) -> None:
    for n in range(len(columns)):
        a, b, c = fields[g.CAVE_A, n], fields[g.CAVE_B, n], fields[g.CAVE_C, n]
        a, b, c = a * a, b * b, c * c
        detail = fields[g.DETAIL, n]
        narrowing = 0.12 * detail + 3.0 * max(fields[g.SEALED, n], fields[g.TRAIL, n])
        tunnel = 1.0 - min(a + b, a + c, b + c) * (1.0 / (TUNNEL_WIDTH * TUNNEL_WIDTH)) - narrowing
        chamber = 1.0 - (a + b + c) * (1.0 / (CHAMBER_WIDTH * CHAMBER_WIDTH)) - narrowing
        if max(tunnel, chamber) <= 0.0:
            continue
        room = max(5.5 * math.sqrt(max(tunnel, 0.0)), 11.0 * math.sqrt(max(chamber, 0.0)))
        level = max(21.0 + 9.0 * fields[g.CAVE_FLOOR, n], 6.0)
        floor, ceiling = int(level - 0.25 * room), int(level + room * (0.8 + 0.07 * detail))
        ground = int(fields[g.GROUND, n])
        if ground < fields[g.WATER, n] + ROOF:
            ceiling = min(ceiling, ground - ROOF)
        if min(ceiling, ground) - floor < 1:
            continue
        column = columns[n]
        fill(column, floor, min(ceiling, ground), np.uint8(Block.AIR.value))  # type: ignore[arg-type]
        if floor > MOSS_ABOVE and fields[g.CRAG, n] > 0.0:
            column[floor - 1] = Block.MOSS.value
        if ceiling >= ground or ceiling - floor < 3:
            continue
        x, z, w = grid.x + n // (SIDE * SIDE), grid.z + n // SIDE % SIDE, grid.w + n % SIDE
        bits = hashed(seed + 2, x, z, w)
        if _has_lamp(seed, x, z, w):
            if floor > MOSS_ABOVE:
                column[floor - 1] = Block.GLOW_MOSS.value
            else:
                column[floor] = Block.CRYSTAL.value if floor < CRYSTAL_BELOW else Block.GLOWSTONE.value
        elif ceiling - floor > 6 and fraction(bits) < DRIPSTONE_SHARE:
            dripstone = np.uint8(Block.LIMESTONE.value)
            fill(column, ceiling - 1 - (bits >> 10 & 3), ceiling, dripstone)  # type: ignore[arg-type]
            fill(column, floor, floor + (bits >> 12 & 3), dripstone)  # type: ignore[arg-type]
