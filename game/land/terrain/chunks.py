"""The two kernels that Python calls: one works out the fields over a grid, and one makes a whole chunk."""

import threading
from typing import NamedTuple

import numpy as np

from game.jit import Array, kernel
from game.land.dimensions import HEIGHT, SIDE
from game.land.terrain.blobs import place_blobs
from game.land.terrain.caves import carve_caves
from game.land.terrain.countries import assign_countries
from game.land.terrain.grid import FIELD_COUNT, Grid
from game.land.terrain.noise import OCTAVES, SCRATCH_SHAPE, SURFACE_OCTAVES, fill_noises
from game.land.terrain.relief import shape_ground
from game.land.terrain.soil import lay_ground
from game.land.terrain.strokes import apply_strokes
from game.land.terrain.trees import plant_trees, plots_around
from game.world.blocks import Blocks

ALL_OCTAVES = len(OCTAVES)


class Recipe(NamedTuple):
    """All that the kernels know of one land."""

    seed: int  # of 62 bits
    noise_strokes: Array  # applied before the ground is shaped
    ground_strokes: Array  # and after
    points: Array
    blobs: Array


class _Workspace(threading.local):
    def __init__(self) -> None:
        # The spare places keep the rows from all falling into the same sets of the processor's cache.
        self.fields = np.zeros((FIELD_COUNT, SIDE**3 + 24))
        self.scratch = np.zeros(SCRATCH_SHAPE)


_workspace = _Workspace()


@kernel
def _survey(recipe: Recipe, grid: Grid, caves: bool, fields: Array, scratch: Array) -> None:
    count = grid.side * grid.side * grid.side
    fill_noises(recipe.seed, grid, ALL_OCTAVES if caves else SURFACE_OCTAVES, fields, scratch)
    apply_strokes(grid, recipe.noise_strokes, recipe.points, fields, scratch)
    shape_ground(count, fields)
    apply_strokes(grid, recipe.ground_strokes, recipe.points, fields, scratch)
    assign_countries(count, fields)


@kernel
def _build(recipe: Recipe, grid: Grid, fields: Array, scratch: Array, columns: Array) -> None:
    _survey(recipe, grid, grid.step == 1, fields, scratch)
    lay_ground(grid.step, fields, columns)
    if grid.step == 1:
        carve_caves(recipe.seed, grid, fields, columns)
    plots = plots_around(grid)
    _survey(recipe, plots, plots.step == 1, fields, scratch)
    plant_trees(recipe.seed, plots, fields, grid, columns)
    place_blobs(recipe.seed, grid, recipe.blobs, columns)


def survey(recipe: Recipe, grid: Grid) -> Array:
    """The fields above ground, indexed [field, x, z, w], of a grid no larger than a far chunk's."""
    if grid.side > SIDE or grid.side * grid.step > 4 * SIDE:
        raise ValueError(f"{grid} is too large to survey at once.")
    _survey(recipe, grid, False, _workspace.fields, _workspace.scratch)
    return _workspace.fields[:, : grid.side**3].reshape(-1, grid.side, grid.side, grid.side).copy()


def build_chunk(recipe: Recipe, grid: Grid) -> Blocks:
    """The columns of a chunk's grid, indexed [x, z, w, y]."""
    columns = np.empty((SIDE**3, HEIGHT), np.uint8)
    _build(recipe, grid, _workspace.fields, _workspace.scratch, columns)
    return columns.reshape(SIDE, SIDE, SIDE, HEIGHT)
