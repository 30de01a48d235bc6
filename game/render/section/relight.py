"""Keeping an edited world's picture true: blocks at once, then light and empty boxes in the background."""

from concurrent.futures import Executor, Future

from game.render.section.bake import Lighting
from game.render.section.boxes import Words
from game.render.section.volume import Volume
from game.space.axes import Cell

REGROW_AFTER = 3.0  # seconds without an edit


class Relighter:
    def __init__(self, volume: Volume, jobs: Executor) -> None:
        self._volume, self._packed, self._jobs = volume, volume.packed, jobs
        self._light: Future[Lighting] | None = None
        self._boxes: Future[Words] | None = None
        self._light_stale = False
        self._regrow_in: float | None = None

    @property
    def settled(self) -> bool:
        return self._light is None and not self._light_stale

    def edited(self, low: Cell, high: Cell) -> None:
        self._packed.update(low, high)
        self._volume.upload_cells()
        self._light_stale, self._boxes, self._regrow_in = True, None, REGROW_AFTER
        self.advance(0)

    def advance(self, seconds: float) -> None:
        if self._light and self._light.done():
            self._packed.lighting, self._light = self._light.result(), None
            self._volume.upload_light()
        if self._light_stale and self._light is None:
            self._light, self._light_stale = self._jobs.submit(self._packed.bake), False
        # Boxes that an edit has cut are right, but smaller than they could be.
        if self._boxes and self._boxes.done():
            self._packed.words, self._boxes = self._boxes.result(), None
            self._volume.upload_cells()
        if self._regrow_in is not None:
            self._regrow_in -= seconds
            if self._regrow_in < 0:
                self._boxes, self._regrow_in = self._jobs.submit(self._packed.contents), None
