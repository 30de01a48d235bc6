"""A row of sections through the whole shape, on which the cut can be dragged."""

from functools import partial

import numpy as np

from game.lab.slicer import ShapeSlicer
from game.lab.specimens import Slice
from game.render.lab.sections import section_thumbnail
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.figures import STRIP_COUNT
from modes.lab.layout import DragTracker
from modes.lab.viewports import Viewports

# Tiles take turns to be cut anew. They are so small that a turn moves them less than a pixel meanwhile.
TILES_PER_FRAME, SEGMENTS_PER_FRAME = 2, 500


class SectionStrip:
    def __init__(self, slicer: ShapeSlicer) -> None:
        self._slicer = slicer
        self._drag_tracker = DragTracker()
        self._slices = [self._cut(number) for number in range(STRIP_COUNT)]
        self._next = 0

    @property
    def stale(self) -> bool:
        return any(found.pose is not self._slicer.pose for found in self._slices)

    def control(self, ui: Ui, rect: Rect) -> None:
        if pointer := self._drag_tracker.pointer(ui, rect):
            low, high = self._slicer.specimen.offset_range(self._slicer.pose)
            self._slicer.slide_to(low + (high - low) * (pointer[0] - rect.x) / rect.width)

    def draw(self, ui: Ui, rect: Rect, viewports: Viewports) -> None:
        spent = 0
        for _ in range(TILES_PER_FRAME):
            if not self.stale or spent > SEGMENTS_PER_FRAME:
                break
            self._slices[self._next] = found = self._cut(self._next)
            self._next, spent = (self._next + 1) % STRIP_COUNT, spent + len(found.section.cells)
        track, tiles = rect.split_bottom(4, 2)
        for found, tile in zip(self._slices, tiles.columns(STRIP_COUNT, 0), strict=True):
            viewports.show(ui, tile, found, partial(section_thumbnail, found, ui.palette))
        low, high = self._slicer.specimen.offset_range(self._slicer.pose)
        fraction = float(np.clip((self._slicer.offset - low) / max(high - low, 1e-12), 0, 1))
        ui.canvas.box(track, theme.RAISED, 2)
        ui.canvas.circle((track.x + fraction * track.width, track.centre[1]), 5, theme.ACCENT)

    def _cut(self, number: int) -> Slice:
        specimen, pose = self._slicer.specimen, self._slicer.pose
        low, high = specimen.offset_range(pose)
        return specimen.slice(pose, low + (high - low) * (number + 0.5) / STRIP_COUNT)
