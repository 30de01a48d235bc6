"""A section is named as it looks, though its cut may miss the exact pose by a hair."""

import numpy as np
import pytest

from game.lab.catalogue import specimen
from game.space.frames import parse_turns
from game.space.turns import compose_rotations, planes, rotation_leading_with


@pytest.mark.parametrize(
    ("turn", "name"),
    [
        ("xw=30,yw=35.26,zw=45", "a regular octahedron"),
        ("xw=30,yw=35,zw=45", "a regular octahedron"),
        ("xw=30,yw=30,zw=45", "a solid with 8 sides"),
        ("yw=35.26,zw=45", "a hexagonal prism"),
        ("zw=45,xw=0.01", "a box"),
        ("zw=20", "a box"),
    ],
)
def test_typed_angles_of_the_tesseract(turn, name):
    assert specimen("tesseract").slice(parse_turns(turn), 0).name == name


@pytest.mark.parametrize(
    "shape", ["5-cell", "tesseract", "16-cell", "24-cell", "120-cell", "6-6-duoprism", "cube", "octahedron"]
)
def test_a_slight_tilt_or_shift_never_changes_the_name(shape):
    shown, rng = specimen(shape), np.random.default_rng(0)
    for direction in shown.first_directions.values():
        pose = rotation_leading_with(direction)
        for error in (1e-7, 1e-5, 1e-4, 5e-4) * 3:
            angles = {plane: rng.uniform(-error, error) for plane in planes(shown.dimension)}
            near = shown.slice(compose_rotations(angles, shown.dimension) @ pose, rng.uniform(-error, error))
            assert near.name == shown.slice(pose, 0).name


@pytest.mark.parametrize(
    ("shape", "first", "name"),
    [
        ("tesseract", "vertex", "a regular tetrahedron"),
        ("tesseract", "edge", "a triangular prism"),
        ("tesseract", "face", "a box"),
        ("cube", "edge", "a rectangle"),
    ],
)
def test_a_section_that_is_small_or_thin_as_a_whole_keeps_its_name(shape, first, name):
    shown = specimen(shape)
    pose = rotation_leading_with(shown.first_directions[first])
    assert shown.slice(pose, shown.offset_range(pose)[0] + 1e-4).name == name


def test_many_small_sides_are_not_taken_for_slivers():
    assert specimen("100-3-duoprism").slice(np.eye(4), 0).name == "a solid with 102 sides"
