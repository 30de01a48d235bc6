"""`anakata land`."""

import numpy as np
import pytest

from game.formats.world_file import read_world
from game.land.generator import read_box
from game.world.blocks import SOLID
from game.world.stamps import CellBox


@pytest.mark.parametrize("low", [(-9, 20, -5, -2), (999_999_980, 0, -1_000_000_000, 999_999_997)])
def test_it_writes_that_box_of_the_land_with_a_place_to_stand(call, tmp_path, low):
    assert call(f"land --seed 4 --from {','.join(map(str, low))} --size 21x108x18x4 -o box.npz")[0] == 0
    expected = read_box(4, CellBox(low, (21, 108, 18, 4)))
    assert np.array_equal(np.load(tmp_path / "box.npz")["blocks"], expected)
    world = read_world(tmp_path / "box.npz")
    if world.walk or low[0] < 0:
        x, y, z, w = world.start.astype(int)
        assert SOLID[expected[x, y - 2, z, w]] and not expected[x, y - 1 :, z, w].any()


@pytest.mark.parametrize("y", [0, 127])
def test_one_cell_of_rock_or_of_sky_is_a_world(call, tmp_path, y):
    assert call(f"land --from 0,{y},0,0 --size 1x1x1x1 -o box.npz")[0] == 0
    assert not read_world(tmp_path / "box.npz").walk


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--from 0,0,0 --size 1x1x1x1", "four whole numbers"),
        ("--from 0,0.5,0,0 --size 1x1x1x1", "four whole numbers"),
        ("--from 0,0,0,0 --size 4x0x4x4", "four cell counts"),
        ("--from 0,-1,0,0 --size 1x1x1x1", "y runs from 0 to 127"),
        ("--from 0,1,0,0 --size 1x128x1x1", "y from 1 to 128"),
        ("--from 0,0,0,1000000000 --size 1x1x1x2", "w runs from -1,000,000,000 to 1,000,000,000"),
        ("--from -1000000001,0,0,0 --size 1x1x1x1", "x runs from"),
        ("--from 0,0,0,0 --size 999999x128x999999x999999", "too large"),
        ("--from 0,0,0,0 --size 1x1x1x1 --seed -1", "--seed"),
    ],
)
def test_a_bad_box_is_refused_with_its_cause(call, tmp_path, options, cause):
    status, _, errors = call(f"land {options} -o box.npz")
    assert status == 2 and cause in errors and not (tmp_path / "box.npz").exists()
