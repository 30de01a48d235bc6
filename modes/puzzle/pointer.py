"""The mouse on the pictures: using a handle or a ring, and pointing at a block or clicking it."""

import math
from dataclasses import dataclass

from game.puzzle.moves import STEPS, Step, Turn
from game.puzzle.stage import Stage, above
from game.render.stage.rings import KNOB_RADIUS, Ring
from game.space.axes import Cell, Face
from game.ui.frame import Ui
from game.ui.rect import Point
from modes.puzzle.board import Board

CLICK_SLOP = 8  # layout units that the pointer may slip in a click
HANDLE_TRAVEL = 150  # layout units of dragging that make a whole turn


@dataclass
class HandleDrag:
    turn: Turn
    grabbed: Point
    moved: bool = False


@dataclass
class RingDrag:
    ring: Ring
    grabbed: float  # the angle at which the pointer took hold
    progress: float = 0.0


class Pointer:
    """After `update`, either `turn`, `ring`, or `block` and `cell`, may say what is pointed at."""

    def __init__(self) -> None:
        self.turn: Turn | None = None  # of a handle
        self.ring: Ring | None = None
        self.block: Cell | None = None  # or the goal, or a gem
        self.cell: Cell | None = None  # the place to stand on that, which may be out of reach
        self.push: Step | None = None  # into that block, if it is loose and beside the player
        self.drag: HandleDrag | RingDrag | None = None

    def update(self, ui: Ui, board: Board) -> None:
        self.turn = self.ring = self.block = self.cell = self.push = None
        for handle in board.handles:
            touch = ui.interact(str(handle.turn), handle.rect.inset(-2))
            if touch.lit:
                self.turn = handle.turn
            if touch.chosen and ui.pointer:
                self.drag = HandleDrag(handle.turn, ui.pointer)
        if isinstance(self.drag, HandleDrag):
            self._drag_handle(ui, board, self.drag)
        elif self.drag:
            self._drag_ring(ui, board, self.drag)
        elif ui.pointer and not any(rect.contains(ui.pointer) for rect in ui.widgets.values()):
            self._point(ui, board, ui.pointer)

    def _drag_handle(self, ui: Ui, board: Board, drag: HandleDrag) -> None:
        """A click makes the turn, and a pull in any direction plays it under the hand."""
        self.turn = drag.turn
        pulled = math.dist(drag.grabbed, ui.pointer or drag.grabbed)
        drag.moved |= pulled > CLICK_SLOP
        if drag.moved:
            board.run.scrub(drag.turn, min(pulled / HANDLE_TRAVEL, 1))
        if ui.mouse_down:
            return
        self.drag = None
        if drag.moved:
            board.run.release_scrub()
        else:
            board.run.make(drag.turn)

    def _drag_ring(self, ui: Ui, board: Board, drag: RingDrag) -> None:
        self.ring = drag.ring
        if ui.pointer:
            drag.progress = drag.ring.follow(drag.grabbed, drag.progress, ui.pointer)
        if drag.progress:
            board.run.scrub(Turn(drag.ring.plane, 1 if drag.progress > 0 else -1), abs(drag.progress))
        else:
            board.run.animator.scrub = None
        if not ui.mouse_down:
            self.drag = None
            board.run.release_scrub()

    def _point(self, ui: Ui, board: Board, at: Point) -> None:
        run = board.run
        ring = min(board.views.rings, key=lambda ring: ring.nearest(at)[0], default=None)
        gap, angle = ring.nearest(at) if ring else (KNOB_RADIUS, 0.0)
        if ring and gap < KNOB_RADIUS / 2:
            self.ring = ring
            self.drag = RingDrag(ring, angle) if ui.clicked else None
        elif run.animator.settled:
            found = [
                (pick.cell, _top(run.stage, pick.cell))
                for pick in board.views.pick(at)
                if pick.face is not None
            ]
            # A place within reach comes before one in front of it.
            if found:
                walks = run.options.walks
                pushes = _pushes(run.stage)
                self.block, self.cell = max(found, key=lambda pair: pair[0] in pushes or pair[1] in walks)
                self.push = pushes.get(self.block)


def _pushes(stage: Stage) -> dict[Cell, Step]:
    beside = {Face.of(step.axis, step.sign).beyond(stage.player): step for step in STEPS}
    return {cell: step for cell, step in beside.items() if stage[cell].loose}


def _top(stage: Stage, cell: Cell) -> Cell:
    while stage[cell]:
        cell = above(cell)
    return cell
