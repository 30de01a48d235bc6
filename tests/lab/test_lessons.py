import random
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from game.lab.match import MATCH_TOLERANCE, ROUNDS, MatchRound, slice_at
from game.lab.nets import net
from game.lab.retinas import CELLS, retina
from game.lab.rods import clearance, hand, knot
from game.lab.sliders import LIFT, PULL, pose_of
from game.lab.tour import STEPS, Prop, StepAttempt


def settle(thing):
    for _ in range(1000):
        thing.advance(0.05)
        if not thing.moving:
            return
    pytest.fail("it never came to rest")


def step_with(subject):
    return next(step for step in STEPS if step.subject is subject)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_a_step_is_done_by_its_moves_and_not_before(step):
    attempt = StepAttempt(step)
    for move in step.moves:
        settle(attempt)
        assert not attempt.done
        attempt.sliders.targets |= move
    settle(attempt)
    assert attempt.done and attempt.sliders.values == step.answer


def test_the_answers_give_the_sections_that_the_tour_promises():
    names = [slice_at(step.subject, None, step.answer).name for step in STEPS if step.closeness]
    assert names == ["a regular hexagon", "a regular octahedron"]


@pytest.mark.parametrize(("prop", "flat"), [(Prop.FLAT_HAND, True), (Prop.HAND, False)])
def test_the_answer_makes_a_left_hand_right_and_for_a_solid_one_xz_does_not(prop, flat):
    right = hand(flat, right=True).ends
    assert hand(flat).turned(pose_of(step_with(prop).answer, 4)).ends == approx(right)
    assert np.allclose(hand(flat).turned(pose_of({"xz": 180}, 4)).ends, right) == flat


def test_the_knot_jams_in_our_space_and_never_passes_through_itself():
    attempt = StepAttempt(step_with(Prop.KNOT))
    attempt.sliders.targets[PULL] = 1
    attempt.advance(1, instant=True)
    assert attempt.sliders.blocked and 0.1 < attempt.sliders.values[PULL] < 0.3
    assert min(clearance(knot(1, pull)) for pull in np.linspace(0, 1, 101)) > 0
    assert not knot(0, 1).ends[..., 3].any()
    attempt.sliders.targets |= {LIFT: 1}
    settle(attempt)
    assert not attempt.sliders.blocked


@pytest.mark.parametrize("dimension", [3, 4])
def test_a_net_unfolds_rigidly_into_one_flat_piece_with_no_overlap(dimension):
    shut, half, flat = (net(dimension, opened) for opened in (0, 0.4, 1))
    assert np.abs(shut) == approx(0.5)
    assert np.linalg.norm(half - np.roll(half, 1, axis=2), axis=3) == approx(1)
    assert flat[..., -1] == approx(0.5)
    gaps = [np.linalg.norm(a - b) for a, b in combinations(flat.mean(axis=(1, 2)), 2)]
    assert min(gaps) == approx(1) and np.isclose(gaps, 1).sum() == 2 * dimension - 1


@pytest.mark.parametrize("plan", ROUNDS, ids=str)
def test_a_round_starts_unsolved_and_can_be_won_in_the_steps_of_its_sliders(plan):
    for seed in range(4):
        now = MatchRound(plan, random.Random(seed))
        assert now.error > 2 * MATCH_TOLERANCE and not now.advance(1)
        for slider in now.sliders.sliders:
            steps = round((now.answer[slider.name] - slider.low) / slider.step)
            now.sliders.set(slider, slider.low + steps * slider.step)
        assert now.advance(1, instant=True) and (now.stars, now.closeness) == (3, 1)


@pytest.mark.parametrize(("degrees", "accepted"), [(4, True), (25, False)])
def test_a_near_miss_is_a_match_and_is_then_made_exact(degrees, accepted):
    now = MatchRound(ROUNDS[2], random.Random(0))
    now.sliders.targets |= {name: angle - degrees for name, angle in now.answer.items()}
    now.advance(0.05, instant=True)
    assert now.error > 0.022  # too far to be the same picture
    settle(now)
    assert now.won == accepted
    assert (now.sliders.values == now.answer) == accepted


def test_hints_cost_stars_and_the_last_one_wins():
    now, stars = MatchRound(ROUNDS[-1], random.Random(1)), []
    for _ in range(3):
        now.hint()
        stars.append(now.stars)
    settle(now)
    assert stars == [2, 1, 0] and now.won


def test_each_eye_of_the_tour_finds_one_more_ball():
    solid = retina()
    picture = solid[len(solid) // 2]
    line = picture[len(picture) // 2]
    assert [np.unique(each[each >= CELLS]).size for each in (line, picture, solid)] == [1, 2, 3]
    cells = [np.unique(each[(each >= 0) & (each < CELLS)]).size for each in (line, picture, solid)]
    assert cells == [2, 3, 4]  # as a square, a cube and a tesseract show from a corner
