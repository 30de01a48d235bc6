import math

import numpy as np
import pytest

from game.puzzle.animation import SliceVisibility, pose
from game.puzzle.moves import MOVES, TURNS
from tests.puzzle.stages import case, random_stage


def drawn(moment):
    rows = zip(moment.offsets.tolist(), moment.kinds.tolist(), moment.sizes.tolist(), strict=True)
    return sorted((tuple(offset[:3]), kind, size) for offset, kind, size in rows if size)


def still_slice(stage):
    section = stage.blocks[..., stage.player[3]]
    cells = np.argwhere(section)
    return sorted((tuple(cell - stage.player[:3]), section[tuple(cell)], 1.0) for cell in cells)


@pytest.mark.parametrize("turn", TURNS, ids=str)
@pytest.mark.parametrize("size", [4, 5])
def test_the_first_and_last_frames_are_the_still_slices(turn, size):
    stage = random_stage(7, size)
    after = stage.turned(turn)
    assert drawn(pose(stage, turn, 0)) == drawn(pose(stage)) == still_slice(stage)
    assert drawn(pose(stage, turn, 1)) == still_slice(after)
    assert pose(stage, turn, 1).goal.tolist() == np.subtract(after.goal, after.player).tolist()


@pytest.mark.parametrize("progress", [0.1, 0.5, 0.8])
def test_sizes_follow_the_distance_in_w(progress):
    stage, angle = random_stage(3, 5), progress * math.pi / 2
    expected = []
    for x, _, _, w in (np.argwhere(stage.blocks) - stage.player).tolist():
        in_a_slice = w == 0 or x == 0
        expected.append(in_a_slice * max(0, 1 - abs(x * math.sin(angle) + w * math.cos(angle))))
    assert pose(stage, MOVES["xw+"], progress).sizes.tolist() == pytest.approx(expected)


def test_fates_tell_what_stays_goes_and_comes():
    stage = case(4).stage
    fates = dict(
        zip(map(tuple, np.argwhere(stage.blocks).tolist()), pose(stage, MOVES["xw+"]).visibility, strict=True)
    )
    assert fates == {
        (0, 0, 0, 0): SliceVisibility.STAYS,
        (1, 0, 0, 0): SliceVisibility.LEAVES,
        (2, 0, 0, 0): SliceVisibility.LEAVES,
        (0, 0, 0, 1): SliceVisibility.ENTERS,
        (0, 0, 0, 2): SliceVisibility.ENTERS,
    }
