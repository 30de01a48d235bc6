import numpy as np
import pytest

from game.engine import synth


@pytest.mark.parametrize("sound", synth.Sound)
def test_a_sound_is_audible_unclipped_and_ends_in_silence(sound):
    wave = synth.effect(sound)
    assert 0.05 < np.abs(wave).max() < 0.9 and abs(wave[-1]) < 1e-3


def test_the_drone_is_quiet_and_loops_without_a_click():
    wave = synth.drone()
    assert 0.01 < np.abs(wave).max() < 0.1
    assert abs(wave[0] - wave[-1]) <= np.abs(np.diff(wave)).max() * 1.01
