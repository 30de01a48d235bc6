"""What a turn does to the directions, and how to say it."""

import numpy as np

from game.puzzle.moves import Turn
from game.puzzle.stage import Stage, StageBlock
from game.space.axes import Face, Plane
from game.space.rotations import quarter_turn
from modes.puzzle.camera import StageCamera
from modes.puzzle.compass import arrows
from modes.puzzle.keys import DIRECTIONS

FACE_NAMES = {Face.PLUS_Y: "the sky", Face.MINUS_Y: "the floor", Face.ANA: "ana", Face.KATA: "kata"}
SCREEN_SIDES = {(1, 0): "right", (-1, 0): "left", (0, 1): "away", (0, -1): "toward you"}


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


def changes(turn: Turn) -> list[tuple[Face, Face]]:
    """What becomes what, the change that matters most first."""
    first, second = turn.plane.value
    if turn.tips:
        sources = [carried(turn, Face.MINUS_Y, backward=True), Face.PLUS_Y]
    else:
        sources = [Face.of(second, 1), Face.of(first, 1)]
    return [(face, carried(turn, face)) for face in sources]


def change_in_words(turn: Turn, camera: StageCamera) -> str:
    """The changes as a phrase, such as "ana becomes right, and right becomes kata"."""
    names = FACE_NAMES | {face: SCREEN_SIDES[DIRECTIONS[action]] for face, action in arrows(camera).items()}
    return ", and ".join(f"{names[old]} becomes {names[new]}" for old, new in changes(turn))
