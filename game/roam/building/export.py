"""The selected box as a world of its own."""

from dataclasses import replace

import numpy as np

from game.roam.building import selection
from game.roam.run import Run
from game.space.axes import Axis, Vector
from game.world.collider import WALKER, free_spot
from game.world.grid import DenseGrid
from game.world.scene import Scene


def selection_as_world(run: Run) -> Scene:
    """The selection as a world, with the bodies, signs and parts in it.

    It starts where the player is, or else on top of its middle.
    """
    box = selection.selected(run)
    low, size = np.array(box.low), np.array(box.size)

    def inside(point: Vector) -> bool:
        return bool(((low <= point) & (point <= low + size)).all())

    world = Scene(
        DenseGrid(selection.copy(run)),
        facing=run.player.rig.camera.frame,
        bodies=tuple(replace(body, at=body.at - low) for body in run.bodies.as_they_are() if inside(body.at)),
        entities=tuple(replace(each, at=each.at - low) for each in run.scene.entities if inside(each.at)),
        walk=True,
    )
    eye = run.player.mover.eye - low
    if not inside(run.player.mover.eye):
        eye = size // 2 + 0.5
        eye[Axis.Y] = size[Axis.Y] + WALKER.below + 0.01
    world.start = free_spot(world, WALKER, eye)
    return world
