"""The slowly turning section behind the menus."""

import math
from functools import cache

import numpy as np

from game.engine.display import Display
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.space.axes import Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.ui.frame import Ui
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from modes.backdrop import Backdrop

PILLAR_SPACING_CELLS = 6
PERIOD_SECONDS = 150


def colonnade() -> Scene:
    """A long hall between two rows of pillars. Each row stops and starts again along w."""
    blocks = np.zeros((17, 9, 41, 21), np.uint8)
    for x in (3, 13):
        for number, z in enumerate(range(4, 41, PILLAR_SPACING_CELLS)):
            blocks[x, :, z, np.arange(21) % 7 != (3 * number + x) % 7] = Block.WALL
            pillar = blocks[x, 4, z]
            pillar[(pillar > 0) & (np.arange(21) % 3 == number % 3)] = Block.LAMP
    blocks[:, -1, 4::PILLAR_SPACING_CELLS] = Block.WALL
    blocks[7:10, 3:6, -1] = Block.GOAL
    return Scene(DenseGrid(np.pad(blocks, 1, constant_values=Block.WALL)))


@cache
def _packed_colonnade() -> PackedWorld:
    return PackedWorld(colonnade())


class Scenery:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._backdrop: Backdrop | None = None
        self._seconds = 0.0

    def draw(self, ui: Ui, moving: bool, hurried: bool) -> None:
        """Unless `hurried`, frames are late on purpose, and say nothing of the machine's speed."""
        self._backdrop = self._backdrop or Backdrop(self._display, _packed_colonnade())
        if moving:
            self._seconds += ui.dt
        angle = math.tau * self._seconds / PERIOD_SECONDS
        frame = (
            rotation(Plane.XW, 0.55 * math.sin(2 * angle + 0.5))
            @ rotation(Plane.ZW, 0.2 * math.sin(3 * angle))
            @ rotation(Plane.XZ, 0.3 + 0.12 * math.sin(angle))
        )
        self._backdrop.draw(ui, ViewState(Pose(np.array([10.4, 3.9, 8.0, 10.5]), frame)), moving and hurried)

    def hide(self) -> None:
        if self._backdrop:
            self._backdrop.hide()

    def close(self) -> None:
        if self._backdrop:
            self._backdrop.close()
