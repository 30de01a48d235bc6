"""The mouse on the two pictures: dragging a ring, and clicking a block to walk there."""

from dataclasses import dataclass

import numpy as np

from game.puzzle.moves import Turn
from game.puzzle.stage import above
from game.render.stage.rings import GRIP, Ring
from game.render.stage.slice_view import places
from game.space.axes import Axis, Cell
from game.ui.frame import Ui
from game.ui.rect import Point
from modes.puzzle.board import Board


@dataclass
class Drag:
    ring: Ring
    grabbed: float  # the angle at which the pointer took hold
    progress: float = 0.0


class Pointer:
    """After `update`, at most one of `ring` and `cell` says what is pointed at."""

    def __init__(self) -> None:
        self.ring: Ring | None = None
        self.cell: Cell | None = None  # a place to stand, which may be out of reach
        self.drag: Drag | None = None

    def update(self, ui: Ui, board: Board, free: bool) -> None:
        """`free` is false while a button has the pointer."""
        self.ring = self.cell = None
        if self.drag:
            self._drag(ui, board, self.drag)
        elif free and ui.pointer:
            self._point(ui, board, ui.pointer)

    def _drag(self, ui: Ui, board: Board, drag: Drag) -> None:
        self.ring = drag.ring
        if ui.pointer:
            drag.progress = drag.ring.follow(drag.grabbed, drag.progress, ui.pointer)
        if drag.progress:
            board.run.scrub(Turn(drag.ring.plane, 1 if drag.progress > 0 else -1), abs(drag.progress))
        else:
            board.run.animator.scrub = None
        if not ui.mouse_down:
            self.drag = None
            board.run.let_go()

    def _point(self, ui: Ui, board: Board, at: Point) -> None:
        ring = min(board.rings, key=lambda ring: ring.nearest(at)[0], default=None)
        gap, angle = ring.nearest(at) if ring else (GRIP, 0.0)
        if ring and gap < GRIP / 2:
            self.ring = ring
            self.drag = Drag(ring, angle) if ui.clicked else None
        elif board.run.animator.settled:
            self.cell = _standing_place(board, at)


def _standing_place(board: Board, at: Point) -> Cell | None:
    """The goal, or the top of the block, under the pointer. One within reach comes before one in front."""
    stage, moment = board.run.stage, board.run.animator.moment
    blocks = np.argwhere(stage.blocks)
    cells = np.concatenate([blocks, [stage.goal]])
    cells = cells[cells[:, Axis.W] == stage.player[Axis.W]]
    struck = board.camera.lens.struck(places(moment, cells), at)
    if (chart := board.chart) and chart.flat:  # there the map is a picture of the stage itself
        struck += chart.lens.struck((cells - stage.player - chart.middle)[:, chart.shown], at)
    found = []
    for index in struck:
        cell = tuple(cells[index].tolist())
        while stage[cell]:
            cell = above(cell)
        found.append(cell)
    return min(found, key=lambda cell: cell not in board.run.options.walks, default=None)
