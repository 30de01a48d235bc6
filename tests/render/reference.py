"""A brute-force raycaster that shares nothing with the shader: every ray against every block and shape."""

import numpy as np

from game.world.shapes import Sphere

GLASS, MIRROR, LOWER, UPPER = (4, 9, 10), 5, 6, 7
BOUNCES = 6


def pixel_rays(frame, fov, size):
    width, height = size
    h = np.tan(np.radians(fov) / 2)
    column, row = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
    right, up = (2 * column / width - 1) * h, (1 - 2 * row / height) * h * height / width
    rays = np.stack([right, up, np.ones_like(up), np.zeros_like(up)], -1).reshape(-1, 4) @ frame.T
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


def slabs(starts, directions, low, high):
    """For rays by boxes: the distance to where each enters (or infinity), and through which axis."""
    starts, directions = starts[:, None], directions[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        a, b = (low - starts) / directions, (high - starts) / directions
    between = (low <= starts) & (starts < high)
    near = np.where(directions == 0, np.where(between, -np.inf, np.inf), np.minimum(a, b))
    far = np.where(directions == 0, np.inf, np.maximum(a, b))
    entry = near.max(-1)
    return np.where((entry >= -1e-9) & (entry < far.min(-1) - 1e-9), entry, np.inf), near.argmax(-1)


def nearest(world, starts, directions):
    """Each ray's first surface that is not glass: distance, normal, kind, cell and shape."""
    rows = np.arange(len(directions))
    cells = np.argwhere((world.blocks.array != 0) & ~np.isin(world.blocks.array, GLASS))
    kinds = world.blocks.array[tuple(cells.T)]
    low, high = (
        cells + np.outer(kinds == UPPER, [0, 0.5, 0, 0]),
        cells + 1 - np.outer(kinds == LOWER, [0, 0.5, 0, 0]),
    )
    entries, axes = slabs(starts, directions, low, high)
    first = entries.argmin(1)
    t, kind, shape = entries[rows, first], kinds[first], np.full(len(directions), -1)
    normal = -np.eye(4)[axes[rows, first]] * np.sign(directions)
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
            local = directions @ thing.axes
            entry, axis = (
                x[:, 0] for x in slabs(offset @ thing.axes, local, -thing.half[None], thing.half[None])
            )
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
