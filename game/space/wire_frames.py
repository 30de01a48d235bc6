"""Line segments as round rods, fused into one watertight manifold.

The edges of a projection cross, overlap and coincide, so a tube for each would not do. The rods are
sampled on a grid instead, and the surface of the filled voxels is drawn onto the rods: a "surface net".
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix
from game.space.meshes import Mesh, voxel_boundary

SAMPLES_PER_VOXEL = 3  # along a segment
CELL_MARGIN = 0.02  # a point keeps this far inside its own cell, so that no two coincide
# A cell is the cube between the middles of eight voxels. Bit n of its code is the voxel at CORNERS[n].
CORNERS = np.array(list(product((0, 1), repeat=3)))
FILLED = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)


def wire_frame(segments: Matrix, radius: float, voxel: float) -> Mesh:
    """A rod round each pair of points. The radius must be at least one and a half voxels."""
    from scipy import ndimage
    from scipy.spatial import KDTree

    radius /= voxel
    reach = int(radius + 0.5)
    origin = segments.min(axis=(0, 1)) - (reach + 2) * voxel
    samples = _points_along((segments - origin) / voxel)
    tree = KDTree(samples)

    on_axis = np.zeros(np.ceil(samples.max(axis=0)).astype(int) + reach + 3, bool)
    on_axis[tuple(samples.round().astype(np.intp).T)] = True
    near = ndimage.maximum_filter(on_axis, 2 * reach + 1)
    distances = np.full(near.shape, 2 * radius, np.float32)
    distances[near] = np.minimum(
        tree.query(np.argwhere(near), distance_upper_bound=2 * radius)[0], 2 * radius
    )
    filled = _without_pinches(distances < radius, distances)
    air = ndimage.label(~filled)[0]
    filled = air != air[0, 0, 0]  # a sealed bubble cannot be seen, and would trap resin or powder

    grid_points, triangles = voxel_boundary(filled)
    cells = grid_points - 1
    rough = cells + _mean_crossings()[_cell_codes(filled)[tuple(cells.T)]]
    gaps, nearest = tree.query(rough)
    on_rods = samples[nearest] + (rough - samples[nearest]) * (radius / np.maximum(gaps, 1e-9))[:, None]
    return Mesh(origin + voxel * np.clip(on_rods, cells + CELL_MARGIN, cells + 1 - CELL_MARGIN), triangles)


def _points_along(segments: Matrix) -> Matrix:
    starts, runs = segments[:, 0], segments[:, 1] - segments[:, 0]
    counts = (SAMPLES_PER_VOXEL * np.linalg.norm(runs, axis=1)).astype(np.intp) + 2
    owner = np.arange(len(counts)).repeat(counts)
    steps = np.arange(len(owner)) - (counts.cumsum() - counts)[owner]
    return starts[owner] + runs[owner] * (steps / (counts[owner] - 1))[:, None]


def _cell_codes(filled: NDArray[np.bool_]) -> NDArray[np.integer]:
    codes: NDArray[np.integer] = filled.view(np.uint8)
    codes = codes[:, :, :-1] | codes[:, :, 1:] << 1
    codes = codes[:, :-1] | codes[:, 1:] << 2
    return codes[:-1] | codes[1:] << 4


def _without_pinches(filled: NDArray[np.bool_], distances: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Fill voxels, the nearest to a rod first, until no two of a kind meet only at an edge or a corner."""
    remedies = _pinch_remedies()
    pinched = remedies.sum(axis=1) > 0
    while len(cells := np.argwhere(pinched[codes := _cell_codes(filled)])):
        voxels = cells[:, None] + CORNERS
        costs = np.where(remedies[codes[tuple(cells.T)]], distances[tuple(np.moveaxis(voxels, 2, 0))], np.inf)
        filled[tuple(voxels[np.arange(len(cells)), costs.argmin(axis=1)].T)] = True
    return filled


def _pinch_remedies() -> NDArray[np.bool_]:
    """For each code, the empty corners that take part in a pinch."""
    pinching = np.zeros_like(FILLED)
    for axis, side in product(range(3), range(2)):
        face = np.flatnonzero(CORNERS[:, axis] == side)
        a, b, c, d = FILLED[:, face].T
        pinching[:, face] |= ((a == d) & (b == c) & (a != b))[:, None]
    opposite_pair = np.isin(FILLED.sum(axis=1), (2, 6)) & (FILLED[:, ::-1] == FILLED).all(axis=1)
    return (pinching | opposite_pair[:, None]) & ~FILLED


def _mean_crossings() -> Matrix:
    """For each code, the mean of the middles of the cell's edges that have one end filled."""
    a, b = np.argwhere(np.abs(CORNERS[:, None] - CORNERS).sum(axis=2) == 1).T
    crossed = FILLED[:, a] & ~FILLED[:, b]
    return crossed @ (CORNERS[a] + CORNERS[b]) / 2 / np.maximum(crossed.sum(axis=1, keepdims=True), 1)
