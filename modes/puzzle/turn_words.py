"""What a turn does to the directions, and how to say it."""

import numpy as np

from game.puzzle.moves import Turn
from game.puzzle.stage import Stage, StageBlock
from game.space.axes import Face, Plane
from game.space.rotations import quarter_turn
from modes.puzzle.camera import StageCamera
from modes.puzzle.compass import arrows
from modes.puzzle.keys import DIRECTIONS

FACE_NAMES = {Face.ANA: "ana", Face.KATA: "kata"}
SIDES = {(1, 0): "right", (-1, 0): "left", (0, 1): "the far side", (0, -1): "the near side"}
HEADINGS = {(1, 0): "to the right", (-1, 0): "to the left", (0, 1): "away from you", (0, -1): "toward you"}


def planes_in(stage: Stage) -> list[Plane]:
    """The planes in which some block of the stage allows a turn."""
    if stage.flat:
        return [Plane.XW]
    tips = [Plane.XY, Plane.YZ, Plane.YW] if StageBlock.GYRO in stage.blocks else []
    return [Plane.XW, Plane.ZW, *tips, Plane.XZ]


def carried(turn: Turn, face: Face, backward: bool = False) -> Face:
    """The direction that `face` becomes, or going `backward` the one that becomes it."""
    matrix = quarter_turn(turn.plane, -turn.sign if backward else turn.sign)
    axis = int(np.abs(matrix[:, face.axis]).argmax())
    return Face.of(axis, face.sign * matrix[axis, face.axis])


def leading_change(turn: Turn) -> tuple[Face, Face]:
    """A direction and what it becomes: for a tip the one that becomes down, and for a turn through w, ana."""
    old = carried(turn, Face.MINUS_Y, backward=True) if turn.tips else Face.of(turn.plane.value[1], 1)
    return old, carried(turn, old)


def change_in_words(turn: Turn, camera: StageCamera) -> str:
    """The change that matters most, such as "left becomes the floor"."""
    on_screen = {face: DIRECTIONS[action] for face, action in arrows(camera).items()}
    old, new = leading_change(turn)
    if turn.tips:
        return f"{FACE_NAMES.get(old) or SIDES[on_screen[old]]} becomes the floor"
    if turn.counts:
        return f"the way toward ana will run {HEADINGS[on_screen[new]]}"
    return "the stage only spins, which is not counted"
