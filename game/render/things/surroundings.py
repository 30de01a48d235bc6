"""What the world round a thing means for its picture: the floor, the mirrors, and walls in the way."""

import numpy as np

from game.render.things.pieces import Mirror
from game.space.axes import Axis, Cell, Face, Matrix, Vector
from game.space.frames import ANA, Pose
from game.world.blocks import REFLECTS, STOPS_LIGHT, TOPS
from game.world.scene import Scene
from game.world.shapes import Box
from game.world.stamps import CellBox

DROP = 5  # cells: how far below a thing its floor is sought
MIRROR_REACH = 12
MAX_MIRRORS = 3
UPWARD = Face.PLUS_Y.normal


def floors_under(
    scene: Scene, points: Matrix, origin: Vector | float = 0.0
) -> tuple[Vector, Matrix, np.ndarray]:
    """For each point: the drop to a block or a fixed box, the normal there, and whether it is a block.

    The points count from the cell `origin`, which is 0 in a world that has shapes.
    """
    below = points[:, None] - np.outer(np.arange(DROP + 1), UPWARD)
    tops = TOPS[scene.blocks.at(below + origin)]
    drops = points[:, Axis.Y, None] - np.floor(below[..., Axis.Y]) - tops
    to_block = np.where((tops > 0) & (drops >= 0), drops, np.inf).min(axis=1)
    nearest, normals = to_block.copy(), np.tile(UPWARD, (len(points), 1))
    low, high = points.min(axis=0) - DROP * UPWARD, points.max(axis=0)
    centres, reaches = scene.shape_bounds
    for index in np.flatnonzero(((centres + reaches >= low) & (centres - reaches <= high)).all(axis=1)):
        if isinstance(box := scene.shapes[index], Box):
            along = np.where(box.axes[Axis.Y] == 0, 1e-30, -box.axes[Axis.Y])
            middles, spans = (box.centre - points) @ box.axes / along, box.half / np.abs(along)
            entry, side = (middles - spans).max(axis=1), (middles - spans).argmax(axis=1)
            met = (entry >= 0) & (entry < np.minimum(nearest, (middles + spans).min(axis=1)))
            nearest[met], normals[met] = entry[met], (-np.sign(along) * box.axes).T[side[met]]
    return nearest, normals, nearest == to_block


def mirror_faces(scene: Scene, cell: Cell) -> tuple[Matrix, Matrix]:
    """The centre and the normal of each bare face of a mirror block near `cell`."""
    box = CellBox.covering(np.subtract(cell, MIRROR_REACH), np.add(cell, MIRROR_REACH + 1))
    centres = np.argwhere(REFLECTS[scene.blocks.read(box)]) + box.low + 0.5
    ways = np.vstack([np.eye(4), -np.eye(4)])
    block, way = np.nonzero(~STOPS_LIGHT[scene.blocks.at(centres[:, None] + ways)])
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
