"""`render --land` and `bench --land`, and the parts of a chamber in a picture."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.land.generator import read_box
from game.world.blocks import STOPS_LIGHT
from game.world.stamps import CellBox
from modes.bench import LABELS
from tests.modes.test_cli import spawn


def test_render_reports_the_lands_own_cells_far_from_the_origin(call):
    eye = np.array([999_999_000.5, 127.5, -999_999_000.5, 70.5])
    box = CellBox((999_999_000, 0, -999_999_001, 70), (1, 128, 1, 1))
    top = np.flatnonzero(STOPS_LIGHT[read_box(5, box)].ravel()).max()
    view = f"--eye {','.join(map(str, eye))} --turn yz=90 --resolution 65x37"
    assert spawn(f"render --land 5 {view} -o a.png --hits h.npz").returncode == 0
    with np.load("h.npz") as hits:
        assert hits["cell"][18, 32].tolist() == [999_999_000, top, -999_999_001, 70]
        assert hits["face"][18, 32] == 3
    assert np.asarray(Image.open("a.png")).std() > 5


def test_bench_walks_the_land(call):
    figures = json.loads(spawn("bench --land 1 --resolution 96x54 --json").stdout)
    assert figures.keys() == LABELS.keys() and figures["p99_ms"] >= figures["frame_ms"] > 0
    assert figures["baseline_steps_per_ray"] > 5


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("render -o a.png", "--land SEED"),
        ("render w.npz --land 1 -o a.png", "--land SEED"),
        ("bench w.npz --land 1", "--land SEED"),
        ("render --land 1 --hour 25 -o a.png", "--hour"),
        ("render --land 1 --eye 2e9,40,0,0 -o a.png", "--eye"),
    ],
)
def test_a_wrong_line_is_refused(call, line, told):
    status, _, error = call(line)
    assert status == 2 and told in error


def test_render_draws_a_chambers_parts(call):
    scene = 'format = 1\nsize = 6\nstart = [3, 3, 1, 3]\nfacing = "yz=40"\n'
    scene += 'fill = [{ from = [0, 0, 0, 0], to = [5, 0, 5, 5], block = "slate" }]\n'
    Path("plate.toml").write_text(scene + 'plate = [{ at = [3, 1, 3.4, 3], colour = "red" }]')
    assert spawn("render plate.toml --resolution 64x36 -o a.png").returncode == 0
    red, green, _ = np.asarray(Image.open("a.png"), float)[18, 32]
    assert red > 2 * green
