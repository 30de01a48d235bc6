import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pytest import approx

from game.lab.catalogue import specimen
from game.space.frames import Pose, parse_turns
from game.storage.models import STL_TRIANGLE
from modes.cli.filming import parse_sweep
from tests.driving import ROOT
from tests.lab.samples import FIVE_CELL, off_text


def spawn(line):
    subprocess.run([sys.executable, "-m", "modes.cli", *line.split()], cwd=ROOT, check=True)


def frames(path):
    return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(Image.open(path))]


def test_the_tesseracts_measures(call):
    assert json.loads(call("slice tesseract --json")[1]) == {
        **{"vertices": 16, "edges": 32, "faces": 24, "cells": 8, "hypervolume": 1.0},
        "section": {"vertices": 8, "faces": 6, "volume": 1.0, "name": "a cube"},
    }
    assert "A box, volume 1.414" in call("slice tesseract --turn xw=45")[1]
    missed = json.loads(call("slice hypersphere --offset -2 --json")[1])
    assert missed["cells"] is None and missed["section"]["volume"] == missed["section"]["faces"] == 0


@pytest.mark.parametrize("suffix", [".stl", ".OBJ"])
def test_a_file_keeps_its_scale_and_is_turned_about_the_origin(call, suffix):
    Path("far.off").write_text(off_text(specimen("tesseract").polytope, (10, 20, 0, 0), 2))
    status, out, _ = call(f"slice far.off --turn xw=90 --offset 10.5 --json -o cut{suffix}")
    assert (status, json.loads(out)["hypervolume"], json.loads(out)["section"]["volume"]) == (0, 16, 8)
    if suffix == ".stl":
        records = np.frombuffer(Path("cut.stl").read_bytes(), STL_TRIANGLE, offset=84)
        corners = records["corners"].astype(float)
        assert np.vecdot(records["normal"], corners[:, 0] - (0, 20, 0)) == approx(1)
    else:
        rows = [line.split() for line in Path("cut.OBJ").read_text().splitlines()[1:]]
        points, faces = (np.array([row[1:] for row in rows if row[0] == kind], float) for kind in "vf")
        corners = points[faces.astype(int) - 1]
    assert len(corners) == 12 and np.linalg.det(corners).sum() / 6 == approx(8)
    assert corners.min(axis=(0, 1)) == approx([-1, 19, -1])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slice teseract", "nearest is 'tesseract'"),
        ("slice gone.off", "cannot be read"),
        ("lab short.off", "short.off: line"),
        ("slice tesseract --offset nan", "--offset"),
        ("slice tesseract --offset 0.6 -o a.stl", "between -0.5 and 0.5"),
        ("slice tesseract --turn xw=45 --offset 0.7071067811865 -o a.obj", "no solid"),
        ("slice tesseract -o a.svg", ".svg cannot be written"),
        ("slice short.off -o short.off", "written over"),
        ("slice tesseract -o a.gif --seconds 61", "up to 60"),
        ("render a.npz -o a.mp4", "--sweep"),
        ("render a.npz -o a.jpg --sweep w=1", ".jpg cannot be written"),
        ("render a.npz -o a.gif --sweep w=1 --fps 60", "above 50"),
        ("render a.npz -o a.png --sweep w=1 --fps nan", "--fps nan"),
        ("render a.npz -o a.gif --sweep v=1", "--sweep 'v=1'"),
        ("render a.npz -o a.gif --sweep w=1 --hits h.npz", "--hits"),
    ],
)
def test_bad_input_is_status_2_with_its_cause_and_writes_nothing(call, line, cause):
    Path("short.off").write_text(FIVE_CELL[:60])
    status, out, err = call(line)
    assert (status, out) == (2, "") and cause in err and list(Path().iterdir()) == [Path("short.off")]


def test_measures_need_no_engine():
    code = "import sys, atexit, modes.cli; atexit.register(lambda: print(*sys.modules)); modes.cli.main()"
    loaded = subprocess.check_output([sys.executable, "-c", code, "slice", "5-cell", "--json"], text=True)
    assert "hypervolume" in loaded and not {"ursina", "panda3d", "numba"} & set(loaded.split())


def test_a_film_shows_the_shape_come_swell_and_go(tmp_path):
    spawn(f"slice hypersphere --resolution 64x64 --seconds 0.36 -o {tmp_path / 'a.gif'}")
    areas = [int((frame.max(axis=2) > 90).sum()) for frame in frames(tmp_path / "a.gif")]
    heights = np.linspace(-1.06, 1.06, 9)
    assert areas == approx(np.maximum(1 - heights**2, 0) * areas[4], abs=0.06 * areas[4]) and areas[4] > 2000


def test_a_sweep_moves_and_turns_in_proportion():
    start = Pose(np.ones(4), parse_turns("xz=30"))
    half = parse_sweep("W=3, xw=720.5,x=-1")(start, 0.5)
    assert half.eye == approx([0.5, 1, 1, 2.5]) and half.frame == approx(parse_turns("xz=30,xw=0.25"))


def test_a_swept_render_ends_on_the_picture_of_its_last_pose(call, tmp_path):
    call("maze --size 1x1x1x1 -o m.npz")
    view = f"render {tmp_path / 'm.npz'} --resolution 64x36"
    spawn(f"{view} --turn xz=0 --sweep zw=90 --seconds 0.2 -o {tmp_path / 'a.gif'}")
    spawn(f"{view} --turn zw=90 -o {tmp_path / 'a.png'}")
    film, (still,) = frames("a.gif"), frames("a.png")
    assert len(film) == 5 and np.abs(film[-1] - still).mean() < 3 < np.abs(film[0] - still).mean()
