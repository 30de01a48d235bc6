"""Trees. Each runs along a diagonal of (x, z, w), so every aligned slice of a crown has a trunk."""

import math
from typing import NamedTuple

import numpy as np

from game.jit import Array, Record, inner
from game.land.dimensions import HEIGHT, SIDE
from game.land.terrain import grid as g
from game.land.terrain.countries import Country
from game.land.terrain.grid import Grid, indices_within, lerp, ramp
from game.land.terrain.noise import fraction, hashed
from game.land.terrain.soil import COVERS, STRATA, fill
from game.land.terrain.species import CACTUS, CONE, DENSITIES, SPECIES, WEEPING
from game.world.blocks import BLOCK_NUMBERS, Block

PLOT = 8  # cells along each side of the cube of ground that holds at most one root
TREE_LINE = 62.0
STEEPEST_PLOT = 16.0  # cells between its highest and lowest corners
AIR = Block.AIR.value
FOOTING = np.isin(
    np.arange(BLOCK_NUMBERS),
    [*STRATA.flat, *COVERS["top"], *COVERS["patch"], *COVERS["soil"], Block.CLAY, Block.SNOW],
)


class Tree(NamedTuple):
    x: int
    z: int
    w: int
    sign_x: int  # the diagonal is (sign_x, sign_z, 1)
    sign_z: int
    ground: float
    slope: float  # of the ground, for each step along the diagonal
    size: float  # up to 1
    bits: int


@inner
def plots_around(grid: Grid) -> Grid:
    """The corners of every plot whose tree may reach into a chunk."""
    x, z, w = (grid.x // PLOT - 1) * PLOT, (grid.z // PLOT - 1) * PLOT, (grid.w // PLOT - 1) * PLOT
    return Grid(x, z, w, np.int64(PLOT), SIDE * grid.step // PLOT + 3)  # type: ignore[arg-type]


@inner
def _taper(steps: float, length: int) -> float:
    """A tree's size so many steps from its middle: sliding past it, one sees it grow and shrink."""
    out = steps / (length + 0.9)
    return math.sqrt(max(1.0 - out * out, 0.0))


@inner
def _grow_column(tree: Tree, kind: Record, a: int, b: int, c: int, step: int, column: Array) -> None:
    """A tree's part in the column at (a, b, c) from its root, mirrored so that it runs along (1, 1, 1)."""
    along = (a + b + c) * (1.0 / 3.0)
    square = a * a + b * b + c * c - 3.0 * along * along
    height = tree.size * (0.45 + 0.55 * _taper(along, kind.length))
    waist = tree.ground + tree.slope * along + kind.stem * height
    radius = kind.radius * tree.size * _taper(float(max(abs(a), abs(b), abs(c))), kind.length) + 0.35
    rough = fraction(hashed(tree.bits, a, b, c))
    lump = fraction(hashed(tree.bits, (a + 1) // 3, (b + 1) // 3, (c + 1) // 3) >> 10) - 0.5
    out = math.sqrt(max(square, 0.0)) / radius + 0.17 * (rough - 0.5)
    if out < 1.0 and kind.form != CACTUS:
        if kind.form == CONE:
            bottom, top = waist, waist + kind.above * height * (1.0 - out) + 1.0
        else:
            bulge = math.sqrt(1.0 - out * out)
            waist += 0.4 * kind.above * lump * out
            hang = (0.2 + out * rough * 1.1) if kind.form == WEEPING else bulge
            bottom, top = waist - kind.below * height * hang, waist + kind.above * height * bulge + 0.5
        if step == 4:  # too coarse for a trunk, so the crown reaches down instead
            bottom -= 0.5 * kind.stem * height
        for y in range(max(int(bottom), 1), min(int(top), HEIGHT)):
            # A pine's boughs are in tiers, with gaps at their tips.
            gap = kind.form == CONE and step == 1 and (y + tree.bits) % 3 == 0 and top - y < 4.5 and out > 0.3
            if column[y] == AIR and not gap:
                column[y] = kind.leaves
    spread = max(a, b, c) - min(a, b, c)
    if kind.wood == AIR or step == 4:
        return
    if spread == 0 or (kind.stout and spread == 1 and a + b + c == 3 * min(a, b, c) + 1 and abs(along) < 6.0):
        foot = top_of_trunk = min(max(int(waist) + 1, 1), HEIGHT)
        while not FOOTING[column[foot - 1]]:
            foot -= 1
        if column[foot - 1] != Block.CLAY.value:  # a trunk is long, and would bar a trail that it crossed
            fill(column, foot, top_of_trunk, kind.wood)
    elif kind.form == CACTUS and step == 1 and b == c and abs(b) < 3 and spread <= 2:
        elbow = int(tree.ground + tree.slope * b) + (2 if a > b else 3)
        fill(column, elbow, elbow + (1 if spread == 1 else 3), kind.wood)


@inner
def _grow(tree: Tree, kind: Record, grid: Grid, columns: Array) -> None:
    reach = float(kind.length + (kind.form == CACTUS))
    widest = 3.0 * (kind.radius * kind.radius + 3.0)
    i0, i1 = indices_within(grid.x, grid, float(tree.x), reach)
    j0, j1 = indices_within(grid.z, grid, float(tree.z), reach)
    k0, k1 = indices_within(grid.w, grid, float(tree.w), reach)
    for i in range(i0, i1):
        a = (grid.x + i * grid.step - tree.x) * tree.sign_x
        for j in range(j0, j1):
            b = (grid.z + j * grid.step - tree.z) * tree.sign_z
            for k in range(k0, k1):
                c = grid.w + k * grid.step - tree.w
                # Three times the squared distance from the diagonal.
                if (a - b) * (a - b) + (b - c) * (b - c) + (a - c) * (a - c) <= widest:
                    _grow_column(tree, kind, a, b, c, grid.step, columns[(i * SIDE + j) * SIDE + k])


@inner
def _plant(seed: int, plots: Grid, i: int, j: int, k: int, fields: Array, grid: Grid, columns: Array) -> None:
    side = plots.side
    n = (i * side + j) * side + k
    x, z, w = plots.x + i * PLOT, plots.z + j * PLOT, plots.w + k * PLOT
    bits = hashed(seed + 3, x, z, w)
    # A root's coordinates are odd, like those of the columns that the first far level samples.
    dx, dz, dw = bits >> 10 & 6 | 1, bits >> 13 & 6 | 1, bits >> 16 & 6 | 1
    nearest = n + ((dx >> 2) * side + (dz >> 2)) * side + (dw >> 2)
    country = int(fields[g.COUNTRY, nearest])
    density = lerp(DENSITIES[country, 0], DENSITIES[country, 1], ramp(fields[g.GROVE, nearest], -0.1, 1.3))
    density += 0.6 * ramp(fields[g.GROVE, nearest], 3.0, 5.0)  # a landmark's copse
    if fraction(bits) >= density * (1.0 - max(fields[g.CLEARING, nearest], fields[g.TRAIL, nearest])):
        return
    sign_x, sign_z = (bits >> 19 & 2) - 1, (bits >> 20 & 2) - 1
    ground, slope, lowest, highest = 0.0, 0.0, 1e9, 0.0
    for corner in range(8):
        ci, cj, ck = corner >> 2, corner >> 1 & 1, corner & 1
        height = fields[g.GROUND, n + (ci * side + cj) * side + ck]
        weight = (dx if ci else PLOT - dx) * (dz if cj else PLOT - dz) * (dw if ck else PLOT - dw)
        ground += height * weight / (PLOT * PLOT * PLOT)
        slope += height * ((2 * ci - 1) * sign_x + (2 * cj - 1) * sign_z + 2 * ck - 1) / (4 * PLOT)
        lowest, highest = min(lowest, height), max(highest, height)
    driest = fields[g.WATER, nearest] + (-1.5 if country == Country.MARSH.value else 0.6)
    kind = SPECIES[country, bits >> 22 & 7]
    steepest = STEEPEST_PLOT if kind.form == CONE else 0.7 * STEEPEST_PLOT
    dry = lowest > driest - 1.5 and ground - abs(slope) * kind.length > driest
    if dry and ground < TREE_LINE and highest - lowest < steepest:
        size = (0.72 + 0.28 * fraction(bits >> 25)) * (1.0 - 0.4 * ramp(fields[g.RISE, nearest], 2.0, 20.0))
        tree = Tree(x + dx, z + dz, w + dw, sign_x, sign_z, ground - 0.3, slope, size, bits >> 35)
        _grow(tree, kind, grid, columns)


@inner
def plant_trees(seed: int, plots: Grid, fields: Array, grid: Grid, columns: Array) -> None:
    """`fields` are those of the plots' corners, so that every chunk that a tree reaches agrees about it."""
    for i in range(plots.side - 1):
        for j in range(plots.side - 1):
            for k in range(plots.side - 1):
                _plant(seed, plots, i, j, k, fields, grid, columns)
