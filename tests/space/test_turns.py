import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import special_ortho_group

from game.space.axes import Plane
from game.space.turns import (
    compose_rotations,
    givens_angles,
    is_double_rotation,
    planes,
    rotation_leading_with,
)

dimensions = st.sampled_from([3, 4])
seeds = st.integers(0, 10**6)


def any_pose(dimension, seed):
    return special_ortho_group.rvs(dimension, random_state=seed)


@given(dimensions, seeds)
def test_any_direction_can_be_made_to_lead(dimension, seed):
    for direction in (any_pose(dimension, seed)[0], np.eye(dimension)[seed % dimension]):
        assert rotation_leading_with(direction) @ direction == pytest.approx(-np.eye(dimension)[-1])


@given(dimensions, seeds, st.booleans())
def test_any_pose_can_be_taken_apart_into_plane_turns(dimension, seed, square):
    pose = any_pose(dimension, seed)
    if square:  # half turns and zeros on the diagonal are the hard cases
        quarters = np.random.default_rng(seed).integers(0, 4, 6) * math.pi / 2
        pose = compose_rotations(dict(zip(planes(dimension), quarters, strict=False)), dimension)
    assert compose_rotations(givens_angles(pose), dimension) == pytest.approx(pose)


@given(st.lists(st.integers(-1, 1), min_size=6, max_size=6))
def test_a_rotation_is_double_when_no_direction_keeps_still(speeds):
    rates = dict(zip(Plane, speeds, strict=True))
    velocity = np.zeros((4, 4))
    for plane, rate in rates.items():
        velocity[plane.value] = rate
    assert is_double_rotation(rates) == (np.linalg.matrix_rank(velocity - velocity.T) == 4)
