"""What the world round a thing means for its picture: the floor, the mirrors, and walls in the way."""

import numpy as np

from game.render.things.pieces import Mirror
from game.space.axes import Axis, Cell, Matrix, Vector
from game.space.frames import ANA, Pose
from game.world.blocks import BOTTOMS, REFLECTS, STOPS_LIGHT, TOPS, Block
from game.world.shapes import Box
from game.world.world import World

DROP = 5  # cells: how far below a thing its floor is sought
MIRROR_REACH = 12
MAX_MIRRORS = 3
UPWARD = np.eye(4)[Axis.Y]


def blocks_at(world: World, points: Matrix) -> np.ndarray:
    cells = np.floor(points).astype(np.intp)
    held = cells.clip(0, np.array(world.blocks.shape) - 1)
    return np.where((held == cells).all(axis=-1), world.blocks[tuple(np.moveaxis(held, -1, 0))], Block.AIR)


def floors_under(world: World, points: Matrix) -> tuple[Vector, Matrix, np.ndarray]:
    """For each point: the drop to a block or a fixed box, the normal there, and whether it is a block."""
    below = points[:, None] - np.outer(np.arange(DROP + 1), UPWARD)
    tops = TOPS[blocks_at(world, below)]
    drops = points[:, Axis.Y, None] - np.floor(below[..., Axis.Y]) - tops
    to_block = np.where((tops > 0) & (drops >= 0), drops, np.inf).min(axis=1)
    nearest, normals = to_block.copy(), np.tile(UPWARD, (len(points), 1))
    low, high = points.min(axis=0) - DROP * UPWARD, points.max(axis=0)
    centres, reaches = world.shape_bounds
    for index in np.flatnonzero(((centres + reaches >= low) & (centres - reaches <= high)).all(axis=1)):
        if isinstance(box := world.shapes[index], Box):
            along = np.where(box.axes[Axis.Y] == 0, 1e-30, -box.axes[Axis.Y])
            middles, spans = (box.centre - points) @ box.axes / along, box.half / np.abs(along)
            entry, side = (middles - spans).max(axis=1), (middles - spans).argmax(axis=1)
            met = (entry >= 0) & (entry < np.minimum(nearest, (middles + spans).min(axis=1)))
            nearest[met], normals[met] = entry[met], (-np.sign(along) * box.axes).T[side[met]]
    return nearest, normals, nearest == to_block


def mirror_faces(world: World, cell: Cell) -> tuple[Matrix, Matrix]:
    """The centre and the normal of each bare face of a mirror block near `cell`."""
    low = np.maximum(np.subtract(cell, MIRROR_REACH), 0)
    window = tuple(map(slice, low, np.maximum(np.add(cell, MIRROR_REACH + 1), 0)))
    centres = np.argwhere(REFLECTS[world.blocks[window]]) + low + 0.5
    ways = np.vstack([np.eye(4), -np.eye(4)])
    block, way = np.nonzero(~STOPS_LIGHT[blocks_at(world, centres[:, None] + ways)])
    return centres[block] + 0.5 * ways[way], ways[way]


def nearest_mirrors(centres: Matrix, normals: Matrix, pose: Pose) -> list[Mirror]:
    """The hyperplanes of the nearest faces that the slice cuts and that are turned to the eye."""
    offsets, ana = centres - pose.eye, pose.frame[:, ANA]
    cut = np.abs(offsets @ ana) <= 0.5 * (1 - np.abs(normals)) @ np.abs(ana)
    shown = np.flatnonzero(cut & (np.vecdot(offsets, normals) < 0))
    shown = shown[np.vecdot(offsets[shown], offsets[shown]).argsort()]
    axes = np.abs(normals[shown]).argmax(axis=1)
    planes = dict.fromkeys(zip(axes.tolist(), centres[shown, axes].tolist(), strict=True))
    return [Mirror(*plane) for plane in planes][:MAX_MIRRORS]


def visible(world: World, eye: Vector, point: Vector, slack: float = 0.0) -> bool:
    """Whether there is only air or glass between them, leaving out the last `slack` cells."""
    distance = float(np.linalg.norm(point - eye))
    if distance <= slack:
        return True
    way, span = (point - eye) / distance, distance - slack
    steps = eye + np.outer(np.arange(0, span, 0.1), way)
    blocks, heights = blocks_at(world, steps), steps[:, Axis.Y] % 1
    if (STOPS_LIGHT[blocks] & (BOTTOMS[blocks] <= heights) & (heights < TOPS[blocks])).any():
        return False
    near = world.shapes_near((eye + point) / 2, distance / 2)
    return not any(shape.material.properties.stops_light and shape.entry(eye, way) < span for shape in near)
