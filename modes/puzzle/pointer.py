"""The mouse on the pictures: dragging a ring, and pointing at a block or clicking it to walk or push."""

from dataclasses import dataclass

from game.puzzle.moves import STEPS, Step, Turn
from game.puzzle.stage import Stage, above
from game.render.stage.rings import KNOB_RADIUS, Ring
from game.space.axes import Cell, Face
from game.ui.frame import Ui
from game.ui.rect import Point
from modes.puzzle.board import Board


@dataclass
class Drag:
    ring: Ring
    grabbed: float  # the angle at which the pointer took hold
    progress: float = 0.0


class Pointer:
    """After `update`, either `ring`, or `block` and `cell`, may say what is pointed at."""

    def __init__(self) -> None:
        self.ring: Ring | None = None
        self.block: Cell | None = None  # or the goal, or a gem
        self.cell: Cell | None = None  # the place to stand on that, which may be out of reach
        self.push: Step | None = None  # into that block, if it is loose and beside the player
        self.drag: Drag | None = None

    def update(self, ui: Ui, board: Board, free: bool) -> None:
        """`free` is false while a button has the pointer."""
        self.ring = self.block = self.cell = self.push = None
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
            board.run.release_scrub()

    def _point(self, ui: Ui, board: Board, at: Point) -> None:
        run = board.run
        ring = min(board.views.rings, key=lambda ring: ring.nearest(at)[0], default=None)
        gap, angle = ring.nearest(at) if ring else (KNOB_RADIUS, 0.0)
        if ring and gap < KNOB_RADIUS / 2:
            self.ring = ring
            self.drag = Drag(ring, angle) if ui.clicked else None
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
