from dataclasses import replace

import numpy as np
from PIL import Image

from modes import doctor
from tests.modes.test_cli import spawn


def test_the_doctor_reports_and_leaves_its_picture(home):
    done = spawn("doctor", PATH="/nowhere")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(
        word in done.stdout for word in ("ursina", "OpenGL", "Gamepads", str(home), "picture    right")
    )
    assert Image.open(home / "logs" / "doctor.png").size == doctor.SIZE


def test_without_opengl_it_still_reports_the_rest():
    done = spawn("doctor", MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 3 and "panda3d" in done.stdout and "OpenGL 3.2" in done.stderr


def test_a_driver_that_draws_upside_down_is_noticed(display, monkeypatch, tmp_path):
    def flipped(*arguments, find=doctor.find_hits):
        hits = find(*arguments)
        return replace(hits, cell=np.flipud(hits.cell), face=np.flipud(hits.face))

    display.resize(doctor.SIZE)
    monkeypatch.setattr(doctor, "find_hits", flipped)
    assert not doctor.check_picture(display, tmp_path / "a.png")
