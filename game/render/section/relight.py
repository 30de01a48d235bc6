"""Keeping an edited world's picture true: blocks at once, then light and empty boxes in the background."""

from concurrent.futures import Executor, Future

import numpy as np

from game.render.section.bake import Lighting
from game.render.section.boxes import Regrown, regrow_boxes
from game.render.section.volume import Volume
from game.space.axes import Cell
from game.world.light import Indices

REGROW_DELAY_SECONDS = 1.5  # without an edit
PATCH_CELLS = 8  # on a side: edits within one patch have their boxes grown again together


class Relighter:
    def __init__(self, volume: Volume, jobs: Executor) -> None:
        self._volume, self._packed, self._jobs = volume, volume.packed, jobs
        self._light: Future[tuple[Lighting, Indices | None]] | None = None
        self._boxes: Future[Regrown] | None = None
        self._patches: list[Cell] = []  # in the packed world
        self._idle = 0.0

    @property
    def settled(self) -> bool:
        """Whether the light has caught up with the edits."""
        return self._light is None and not self._packed.unlit

    def edited(self, low: Cell, high: Cell) -> None:
        self._volume.upload_cells(self._packed.update(low, high))
        first, last = (np.array([low, np.subtract(high, 1)]) - self._packed.origin) // PATCH_CELLS
        patches = (tuple((first + step).tolist()) for step in np.ndindex(*(last - first + 1)))
        self._patches = list(dict.fromkeys([*self._patches, *patches]))
        self._boxes, self._idle = None, 0.0
        self.advance(0)

    def advance(self, seconds: float) -> None:
        if self._light and self._light.done():
            self._packed.lighting, changed = self._light.result()
            self._volume.upload_light(changed)
            self._light = None
        if self._light is None and self._packed.unlit:
            self._light = self._jobs.submit(self._packed.baker.rebake, self._packed.take_edit())

        # Boxes that an edit has cut are right, but smaller than they could be.
        if self._boxes and self._boxes.done():
            self._volume.upload_cells(self._boxes.result().apply(self._packed.words))
            self._boxes = None
            self._patches.pop()
        self._idle += seconds
        if self._patches and self._boxes is None and self._idle > REGROW_DELAY_SECONDS:
            low = PATCH_CELLS * np.array(self._patches[-1])
            self._boxes = self._jobs.submit(
                regrow_boxes, self._packed.words, tuple(low), tuple(low + PATCH_CELLS)
            )
