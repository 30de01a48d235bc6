import random
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from game.lab.knobs import LIFT, PULL, pose_of
from game.lab.match import CLOSE, ROUNDS, MatchRound, slice_at
from game.lab.nets import net
from game.lab.rods import clearance, hand, knot
from game.lab.tour import STEPS, Prop, StepTry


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
    attempt = StepTry(step)
    for move in step.moves:
        settle(attempt)
        assert not attempt.done
        attempt.knobs.wanted |= move
    settle(attempt)
    assert attempt.done and attempt.knobs.values == step.answer


def test_the_answers_give_the_sections_that_the_tour_promises():
    names = [slice_at(step.subject, "", step.answer).name for step in STEPS if step.warmth]
    assert names == ["a regular hexagon", "a regular octahedron"]


@pytest.mark.parametrize(("prop", "flat"), [(Prop.FLAT_HAND, True), (Prop.HAND, False)])
def test_the_answer_makes_a_left_hand_right_and_for_a_solid_one_xz_does_not(prop, flat):
    right = hand(flat, right=True).ends
    assert hand(flat).turned(pose_of(step_with(prop).answer, 4)).ends == approx(right)
    assert np.allclose(hand(flat).turned(pose_of({"xz": 180}, 4)).ends, right) == flat


def test_the_knot_jams_in_our_space_and_never_passes_through_itself():
    attempt = StepTry(step_with(Prop.KNOT))
    attempt.knobs.wanted[PULL] = 1
    attempt.advance(1, at_once=True)
    assert attempt.knobs.blocked and 0.1 < attempt.knobs.values[PULL] < 0.3
    assert min(clearance(knot(1, pull)) for pull in np.linspace(0, 1, 101)) > 0
    assert not knot(0, 1).ends[..., 3].any()
    attempt.knobs.wanted |= {LIFT: 1}
    settle(attempt)
    assert not attempt.knobs.blocked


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
        assert now.gap > 3 * CLOSE and not now.advance(1)
        for knob in now.knobs.knobs:
            steps = round((now.answer[knob.name] - knob.low) / knob.step)
            now.knobs.set(knob, knob.low + steps * knob.step)
        assert now.advance(1, at_once=True) and (now.stars, now.warmth) == (3, 1)


def test_hints_cost_stars_and_the_last_one_wins():
    now, stars = MatchRound(ROUNDS[-1], random.Random(1)), []
    for _ in range(3):
        now.hint()
        stars.append(now.stars)
    settle(now)
    assert stars == [2, 1, 0] and now.won
