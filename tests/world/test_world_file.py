import contextlib
import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import BadInputError, NewerFormatError
from game.formats.world_file import decode_world, encode_world, read_world
from game.render.section.packed import PackedWorld
from game.world.blocks import Block
from tests.worlds import sight

BLOCKS = np.eye(4).reshape(2, 2, 2, 2)
SAMPLE = encode_world(sight("shadows"))


def load(**arrays):
    data = io.BytesIO()
    np.savez(data, **{"format": 1, "blocks": BLOCKS} | arrays)
    return decode_world(data, "w.npz")


def test_gravity_and_drag_are_kept_in_a_world_that_has_no_bodies_yet():
    world = load()
    world.gravity, world.drag = 0, 3
    back = decode_world(io.BytesIO(encode_world(world)), "w.npz")
    assert (back.gravity, back.drag) == (0, 3)


def test_a_world_comes_back_whole():
    world = sight("shadows")
    world.name = '<b>"世界"</b>'
    again = decode_world(io.BytesIO(encode_world(world)), "w")
    assert (again.name, again.dark, len(again.shapes)) == (world.name, True, len(world.shapes))
    assert np.array_equal(again.blocks.array, world.blocks.array) and np.array_equal(
        again.facing, world.facing
    )
    assert {(*s.centre, *s.reach, s.material) for s in again.shapes} == {
        (*s.centre, *s.reach, s.material) for s in world.shapes
    }
    assert again.spotlights[0].power == world.spotlights[0].power


@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64, ">i4", np.uint16, float])
def test_any_whole_numbers_will_do(dtype):
    assert np.array_equal(load(blocks=np.asfortranarray(BLOCKS.astype(dtype))).blocks.array, BLOCKS)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"blocks": np.zeros((2, 2, 2))}, "four axes"),
        ({"blocks": np.zeros((2, 0, 2, 2))}, "none empty"),
        ({"blocks": BLOCKS * 0.5}, r"cell \(0, 0, 0, 0\) holds 0.5"),
        ({"blocks": BLOCKS * 257}, "holds 257"),
        ({"blocks": -BLOCKS}, "holds -1"),
        ({"blocks": BLOCKS.astype(object)}, "not numbers"),
        ({"start": [1, 2, 3]}, "'start' has shape"),
        ({"start": [1, 2, 3, np.nan]}, "'start' must hold"),
        ({"facing": np.ones((4, 4))}, "not a rotation"),
        ({"room": 7}, "does not fit"),
        ({"spheres": [[0, 0, 0, 0, -1, 1]]}, "above 0"),
        ({"spheres": [[0, 0, 0, 0, 1, 6]]}, "material 6"),
        ({"spheres": [[0, 0, 0, 0, 500, 1]]}, "the limit"),
        ({"spheres": [[0, 0, 0, 0, 1, 1], [9e5, 0, 0, 0, 1, 1]]}, "'spheres' row 1, at .900000, .* too far"),
        ({"spheres": [[0, 0, 0, 0, 1, 1], [9e9, 0, 0, 0, 1, 1]]}, "'spheres' row 1 must hold"),
        ({"spheres": [[0, 0, 0, 0, 1]]}, "row 0 has 5 numbers. Each row needs 6: x, y"),
        ({"facing": np.eye(4)[:, [3, 1, 2, 0]]}, "mirror image"),
        ({"spheres": np.ones((10_001, 6))}, "10,000 rows"),
        ({"format": 0}, "no format 0"),
    ],
)
def test_a_mistake_is_named(arrays, cause):
    with pytest.raises(BadInputError, match=f"w.npz: .*{cause}"):
        load(**arrays)


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(NewerFormatError, match=r"w\.npz: format 3"):
        load(format=3, blocks="anything")


def test_a_huge_world_is_refused_from_its_header_alone():
    data = io.BytesIO()
    np.savez(data, format=1)
    with zipfile.ZipFile(data, "a") as archive, archive.open("blocks.npy", "w") as member:
        np.lib.format.write_array_header_1_0(
            member, {"descr": "|u1", "fortran_order": False, "shape": (300,) * 4}
        )
    with pytest.raises(BadInputError, match="300x300x300x300 cells is too large"):
        decode_world(data, "w")


@settings(max_examples=150)
@given(st.integers(0, len(SAMPLE)), st.binary(max_size=6), st.integers(0, 40))
def test_damage_gives_a_world_or_a_clear_error(at, junk, lost):
    try:
        world = decode_world(io.BytesIO(SAMPLE[:at] + junk + SAMPLE[at + lost :]), "w.npz")
    except BadInputError as error:
        assert str(error).startswith("w.npz: ")
    else:
        assert world.blocks.array.ndim == 4


def test_the_example_in_the_manual_makes_a_world(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", Path("docs/worlds.md").read_text("utf-8"), re.DOTALL)
    with contextlib.chdir(tmp_path):
        exec(code, {})
    world = read_world(tmp_path / "my-world.npz")
    assert len(code.splitlines()) <= 10
    assert len(world.blocks.find(Block.GOAL)) and len(world.shapes) and len(PackedWorld(world).lighting.lamps)


def test_a_mirrored_box_is_the_same_box():
    (box,) = load(boxes=[[1, 1, 1, 1, 1, 2, 3, 4, 1, *np.eye(4)[:, [3, 1, 2, 0]].flat]]).shapes
    assert box.reach.tolist() == [4, 2, 3, 1] and np.linalg.det(box.axes) == 1


def test_a_lone_array_is_named_as_one():
    np.save(data := io.BytesIO(), BLOCKS)
    with pytest.raises(BadInputError, match=r"single array.*numpy\.savez"):
        decode_world(data, "w.npy")


def test_an_unknown_key_is_a_warning_that_names_the_nearest():
    (warning,) = load(sphere=[[0, 0, 0, 0, 1, 1]]).warnings
    assert "'sphere'" in warning and "'spheres'" in warning and not load().warnings


@pytest.mark.parametrize("lamp", [Block.LAMP, Block.RED_LAMP, Block.GREEN_LAMP, Block.BLUE_LAMP])
def test_any_lamp_spares_the_torch_but_the_goal_does_not(lamp):
    assert load(blocks=BLOCKS * Block.GOAL, dark=True).needs_torch
    assert not load(blocks=BLOCKS * lamp, dark=True).needs_torch
    assert not load(spheres=[[0, 0, 0, 0, 1, lamp]], dark=True).needs_torch
