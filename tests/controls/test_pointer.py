import numpy as np
import pytest

from game.controls.pointer import PointerMotion

MIDDLE, REACH = 640 + 360j, 270


@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize("speed", [5, 40, 150])
def test_motion_is_the_hands_own_whether_or_not_recentring_sticks(absolute, speed):
    motion, at = PointerMotion(), MIDDLE
    motion.moved_to(at)
    for step in speed * np.cos(np.arange(300) * speed / 600) * (1 + 0.3j):
        at += step
        assert motion.moved_to(at) == pytest.approx(step)
        if abs(at - MIDDLE) > REACH:
            motion.warped_to(MIDDLE)
            at = at if absolute else MIDDLE


def test_a_tablet_that_jumps_rests_and_then_creeps():
    motion = PointerMotion()
    motion.moved_to(MIDDLE)
    motion.moved_to(1200 + 360j)
    motion.warped_to(MIDDLE)
    assert (motion.moved_to(MIDDLE), motion.moved_to(1205 + 360j)) == (0, 5)
