import csv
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
from tests.lab.samples import FIVE_CELL, enclosed_volume, off_text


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
        ("slice tesseract --offset 0:nan:5", "'nan' is not a place"),
        ("slice tesseract --offset 0:1", "FROM:TO:COUNT"),
        ("slice tesseract --offset 0:1:0", "1 to 10,000"),
        ("slice tesseract --offset 0:1:2.5", "whole number"),
        ("slice 120-cell --offset 0:1:99999999999999999999 -o a.csv", "1 to 10,000"),
        ("slice tesseract --offset 0:1:1 -o a.csv", "both ends"),
        ("slice tesseract --offset 0:1:101 -o a.png", "up to 100 sections"),
        ("slice tesseract --offset 0:1:1501 -o a.gif", "up to 1,500 frames"),
        ("slice tesseract --offset 0:1:9 --seconds 2 -o a.gif", "--fps"),
        ("slice tesseract --offset 0:1:9 --wire-frame -o a.stl", "range"),
        ("slice tesseract --offset 2:3:9 -o a.stl", "None of the cuts"),
        ("slice tesseract --first corner", "cell, face, edge or vertex"),
        ("slice torus --first vertex", "side or rim"),
        ("slice hypersphere --first cell", "same from every side"),
        ("slice cube --turn xw=3", "xy, xz and yz"),
        ("slice tesseract --mm 60 -o a.png", "--mm is for a model"),
        ("slice tesseract --mm 0 -o a.stl", "--mm 0"),
        ("slice tesseract --mm nan -o a.stl", "--mm nan"),
        ("slice tesseract --mm 10 --wire-frame -o a.stl", "20 mm or more"),
        ("slice tesseract --spin xw=90 -o a.png", "--spin is for a film"),
        ("slice tesseract --spin xw=inf -o a.gif", "'xw=inf'"),
        ("slice tesseract --labels -o a.csv", "--labels is for a picture"),
        ("slice tesseract --background none -o a.jpg", "transparent"),
        ("slice tesseract --background none -o a.gif", "numbered PNGs"),
        ("net -o a.csv", ".csv cannot be written"),
        ("net --unfold nan -o a.png", "--unfold"),
        ("net --unfold 0.5 -o a.stl", "--wire-frame"),
        ("net cube -o a.stl", "flat"),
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


def sheet(call, options):
    assert call(f"slice {options} -o a.csv")[:2] == (0, "Wrote a.csv\n")
    return list(csv.DictReader(Path("a.csv").read_text().splitlines()))


def column(rows, name):
    return np.array([float(row[name]) for row in rows])


def test_a_series_includes_both_ends_and_has_the_known_volumes(call):
    rows = sheet(call, "tesseract --first vertex --offset -1:1:51")
    assert list(rows[0]) == ["offset", "volume", "vertices", "faces", "name"]
    assert [row["offset"] for row in rows[24:27]] == ["-0.04", "0.0", "0.04"]
    assert list(rows[25].values())[2:] == ["6", "8", "a regular octahedron"]
    depth = 2 * (1 - np.abs(np.linspace(-1, 1, 51)))  # the density of a sum of four uniform numbers
    assert column(rows, "volume") == approx((depth**3 - 4 * np.maximum(depth - 1, 0) ** 3) / 3)
    assert column(sheet(call, "tesseract --offset 0.6:-0.6:3"), "offset").tolist() == [0.6, 0, -0.6]
    assert column(sheet(call, "tesseract --offset 0.6:-0.6:3"), "volume").tolist() == [0, 1, 0]
    assert sheet(call, "tesseract --offset 0.5") == sheet(call, "tesseract --offset 0.5:0.5:1")


@pytest.mark.parametrize("options", ["5-cell --first edge", "24-cell --first face", "hypersphere"])
def test_a_series_runs_from_end_to_end_by_default_and_adds_up_to_the_hypervolume(call, options):
    rows = sheet(call, options)
    volumes = column(rows, "volume")
    assert volumes[0] == volumes[-1] == 0 < volumes[1:-1].min()
    whole = specimen(options.split()[0]).hypervolume
    assert np.trapezoid(volumes, column(rows, "offset")) == approx(whole, rel=1e-3)


def test_a_range_is_listed_in_json_and_as_a_table(call):
    Path("far.off").write_text(off_text(specimen("tesseract").polytope, (0, 0, 0, 7), 2))
    answer = json.loads(call("slice far.off --offset first:last:3 --json")[1])
    assert answer["hypervolume"] == 16 and "section" not in answer
    assert [(row["offset"], row["volume"]) for row in answer["sections"]] == [(6, 8), (7, 8), (8, 8)]
    table = call("slice cube --first vertex --offset first:last:3")[1].splitlines()
    assert table[1].split() == ["offset", "area", "sides", "name"]
    assert table[3].split() == ["0", "1.29904", "6", "a", "regular", "hexagon"]


def test_first_is_applied_before_the_turn(call):
    assert "regular octahedron" in call("slice tesseract --first Vertex --turn xy=17,yz=40")[1]
    # Face first leads with z + w, which an eighth of a turn in zw brings onto an axis.
    assert "A cube" in call("slice tesseract --first face --turn zw=45")[1]


@pytest.mark.parametrize(
    "line",
    [
        "slice tesseract --first vertex --offset 0.9",
        "slice 5-cell --wire-frame",
        "slice 16-cell --offset first:last:5",
        "slice cube --first vertex",
        "net",
    ],
)
def test_a_model_has_the_size_that_was_asked_for(call, line):
    status, out, _ = call(f"{line} --mm 45 -o a.stl")
    corners = np.frombuffer(Path("a.stl").read_bytes(), STL_TRIANGLE, offset=84)["corners"]
    assert np.ptp(corners, axis=(0, 1)).max() == approx(45) and corners[..., 2].min() == 0
    assert status == 0 and "45" in out.partition("It measures")[2]
    assert enclosed_volume(corners) > 1000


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
