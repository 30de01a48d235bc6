import os
import subprocess
import sys

import pytest

from tests.driving import ROOT, virtual_screen


@pytest.mark.graphics
@pytest.mark.parametrize("backend, subject", [("software", "yard"), ("gpu", "yard"), ("software", "land")])
def test_every_frame_is_right_across_changes_of_scale_and_beside_a_side_view(backend, subject):
    with virtual_screen() as screen:
        command = [sys.executable, "-m", "tests.render.section.window_frames", backend, subject]
        report = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"DISPLAY": screen}, text=True)
    assert report.splitlines()[-1] == "0 of 108 frames are wrong"
