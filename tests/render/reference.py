"""A brute-force raycaster that shares nothing with the shader: every ray against every block and shape."""

from functools import reduce

import numpy as np

from game.world.shapes import Sphere

GLASS, MIRROR, LOWER, UPPER = (4, 9, 10), 5, 6, 7
BOUNCES = 6
BATCH_SIZE = 12_000  # pairs of a ray and a box, few enough to stay in the processor's cache


def pixel_rays(frame, fov, size):
    width, height = size
    h = np.tan(np.radians(fov) / 2)
    column, row = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
    right, up = (2 * column / width - 1) * h, (1 - 2 * row / height) * h * height / width
    rays = np.stack([right, up, np.ones_like(up), np.zeros_like(up)], -1).reshape(-1, 4) @ frame.T
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


def slabs(starts, directions, low, high):
    """Along each axis, the distances at which a ray comes between a box's two sides, and leaves them."""
    with np.errstate(divide="ignore", invalid="ignore"):
        a, b = (low - starts) / directions, (high - starts) / directions
    between = (low <= starts) & (starts < high)
    near = np.where(directions == 0, np.where(between, -np.inf, np.inf), np.minimum(a, b))
    return near, np.where(directions == 0, np.inf, np.maximum(a, b))


def box_entries(starts, directions, low, high):
    """For rays by boxes: the distance to where each enters, or infinity."""
    # Along any one axis most boxes share their sides with others, so each pair of sides is met only once.
    tables = []
    for axis in range(4):
        sides, pair_of = np.unique(np.c_[low[:, axis], high[:, axis]], axis=0, return_inverse=True)
        near, far = slabs(starts[:, axis], directions[:, axis], sides[:, :1], sides[:, 1:])
        tables.append((near, far, pair_of.ravel()))
    entries = np.empty((len(low), len(starts)))
    batch = 1 + BATCH_SIZE // max(len(starts), 1)
    for first in range(0, len(low), batch):
        boxes = slice(first, first + batch)
        entry = reduce(np.maximum, (near[pair_of[boxes]] for near, _, pair_of in tables))
        leaving = reduce(np.minimum, (far[pair_of[boxes]] for _, far, pair_of in tables))
        entries[boxes] = np.where((entry >= -1e-9) & (entry < leaving - 1e-9), entry, np.inf)
    return entries.T


def nearest(world, starts, directions):
    """Each ray's first surface that is not glass: distance, normal, kind, cell and shape."""
    rows = np.arange(len(directions))
    cells = np.argwhere((world.blocks.array != 0) & ~np.isin(world.blocks.array, GLASS))
    kinds = world.blocks.array[tuple(cells.T)]
    low, high = (
        cells + np.outer(kinds == UPPER, [0, 0.5, 0, 0]),
        cells + 1 - np.outer(kinds == LOWER, [0, 0.5, 0, 0]),
    )
    entries = box_entries(starts, directions, low, high)
    first = entries.argmin(1)
    t, kind, shape = entries[rows, first], kinds[first], np.full(len(directions), -1)
    normal = -np.eye(4)[slabs(starts, directions, low[first], high[first])[0].argmax(1)] * np.sign(directions)
    for index, thing in enumerate(world.shapes):
        if thing.material in GLASS:
            continue
        offset = starts - thing.centre
        if isinstance(thing, Sphere):
            b = (offset * directions).sum(1)
            room = b**2 - (offset**2).sum(1) + thing.radius**2
            entry = np.where(room > 0, -b - np.sqrt(np.abs(room)), -1)
            outward = (offset + entry[:, None] * directions) / thing.radius
        else:
            start, local = offset @ thing.axes, directions @ thing.axes
            entry = box_entries(start, local, -thing.half[None], thing.half[None])[:, 0]
            axis = slabs(start, local, -thing.half, thing.half)[0].argmax(1)
            outward = (-np.eye(4)[axis] * np.sign(local)) @ thing.axes.T
        wins = (entry > 1e-7) & (entry < t)
        t, kind, shape = (
            np.where(wins, entry, t),
            np.where(wins, thing.material, kind),
            np.where(wins, index, shape),
        )
        normal = np.where(wins[:, None], outward, normal)
    return t, normal, kind, cells[first], shape


def trace(world, pose, fov, size):
    """`cell`, `face` and `shape`, as `--hits` defines them."""
    directions = pixel_rays(pose.frame, fov, size)
    starts = np.tile(pose.eye, (len(directions), 1))
    cell, face, shape = (
        np.zeros((len(directions), 4), int),
        np.full(len(directions), -2),
        np.full(len(directions), -1),
    )
    live = np.arange(len(directions))
    for _ in range(BOUNCES + 1):
        t, normal, kind, at, which = nearest(world, starts, directions)
        mirror = (kind == MIRROR) & np.isfinite(t)
        numbers = 2 * np.abs(normal).argmax(1) + (normal.sum(1) > 0)
        face[live] = np.select([mirror, np.isinf(t), which >= 0], [-2, -1, 8], numbers)
        cell[live], shape[live] = at, np.where(mirror, -1, which)
        live, normal, directions = live[mirror], normal[mirror], directions[mirror]
        starts = starts[mirror] + t[mirror, None] * directions
        directions = directions - 2 * (directions * normal).sum(1, keepdims=True) * normal
    return cell.reshape(size[1], size[0], 4), face.reshape(size[::-1]), shape.reshape(size[::-1])


def agreement(found, expected):
    (cell, face, shape), (true_cell, true_face, true_shape) = found, expected
    on_block = (true_face >= 0) & (true_face < 8)
    return np.mean((face == true_face) & (shape == true_shape) & ((cell == true_cell).all(-1) | ~on_block))
