from types import SimpleNamespace

import numpy as np
import pytest
from panda3d.core import InputDevice

from game.engine import synth
from game.engine.devices import pad_strengths


def test_a_gamepad_becomes_buttons_with_a_dead_zone():
    axes = {InputDevice.Axis.left_x: -1.0, InputDevice.Axis.left_y: 0.1, InputDevice.Axis.right_trigger: 0.6}
    pad = SimpleNamespace(
        find_button=lambda name: SimpleNamespace(pressed=name == "face_a"),
        find_axis=lambda axis: SimpleNamespace(value=axes.get(axis, 0.0)),
    )
    assert pad_strengths(pad) == pytest.approx({"pad_face_a": 1, "pad_left_x-": 1, "pad_rtrigger": 0.5})


@pytest.mark.parametrize("sound", synth.Sound)
def test_a_sound_is_audible_unclipped_and_ends_in_silence(sound):
    wave = synth.effect(sound)
    assert 0.05 < np.abs(wave).max() < 0.9 and abs(wave[-1]) < 1e-3


def test_the_drone_is_quiet_and_loops_without_a_click():
    wave = synth.drone()
    assert 0.01 < np.abs(wave).max() < 0.1
    assert abs(wave[0] - wave[-1]) <= np.abs(np.diff(wave)).max() * 1.01
