"""Where light goes, and what a pit sends back."""

import numpy as np
import pytest

from game.errors import BadInputError
from game.roam.command import TICK, Command, OneShot
from game.roam.events import EventKind
from game.roam.run import Run
from tests.roam.test_parts import chamber
from tests.worlds import heard, parts

BEAM = "beam = [{{ at = [4.5, 2.5, 4, 1.5], toward = {}, snap = {} }}]\n"
SLAB = 'solid = [{{ shape = "box", size = [3, 3, 0.02, 3], at = [4.5, 2.5, 8, 1.5], '
SLAB += 'turn = "{}", block = "{}" }}]\n'
BALL = 'body = [{ name = "ball", shape = "ball", size = 1, at = [4.5, 1.5, 5, 1.5] }]\n'
PIT = 'pit = [{{ at = [4.5, 2, 12, 2.5], size = [9, 4, 6, 5], body = "ball", {} }}]\n'


def run_for(run, seconds):
    for _ in range(round(seconds / TICK)):
        run.step(Command())
    return run


def lights(text, place):
    return parts(run_for(Run(chamber(f"target = [{{ at = {place}, size = 0.3 }}]\n{text}")), 0.1))[-1].on


@pytest.mark.parametrize(
    ("block", "returns", "passes"), [("mirror", True, False), ("glass", False, True), ("brick", False, False)]
)
def test_a_block_on_the_ana_side_reflects_passes_or_stops_light(block, returns, passes):
    text = BEAM.format([0, 0, 1, 1], 0)
    text += f'fill = [{{ from = [0, 1, 0, 3], to = [8, 4, 15, 3], block = "{block}" }}]'
    assert lights(text, [4.5, 2.5, 7, 1.5]) == returns
    assert lights(text, [4.5, 2.5, 7, 4.5]) == passes


@pytest.mark.parametrize(
    ("turn", "block", "snap", "lit"),
    [
        ("zw=-45", "mirror", 0, True),
        ("zw=45", "mirror", 0, False),
        ("zw=-45", "brass", 0, False),
        ("zw=-38", "mirror", 0, False),
        ("zw=-38", "mirror", 20, True),
        ("zw=-30", "mirror", 20, False),
    ],
)
def test_a_mirror_solid_half_turned_into_w_sends_light_ana(turn, block, snap, lit):
    assert lights(BEAM.format([0, 0, 1, 0], snap) + SLAB.format(turn, block), [4.5, 2.5, 8, 4.5]) == lit


STAR = """
moves = "slide"
plate = [{{ name = "step", at = [4.5, 1, 4, 1.5] }}]
beam = [{{ at = [2, 5, 8, 1.5], toward = [0, -1, 0, 0], {} }}]
target = [{{ at = [2, 1.2, 8, 1.5], shade = true, {} }}]
"""


@pytest.mark.parametrize(
    ("beam", "target", "states"),
    [
        ('until = "step"', "size = 1", [False, True]),
        ('needs = "step"', "size = 1", [False, True, False]),
        # It must not slip on in the tick between its waking and the beam's arrival.
        ('needs = "step"', 'needs = "step"', [False]),
    ],
)
def test_a_shade_target_is_on_while_it_is_awake_and_unlit(beam, target, states):
    run, seen = Run(chamber(STAR.format(beam, target))), [False]
    while run.pose.eye[2] < 4:
        run.step(Command((0, 0, 1, 0)))
        seen += [parts(run)[-1].on] * (parts(run)[-1].on != seen[-1])
    assert seen == states


def test_a_beam_cannot_last_until_a_signal_that_nothing_gives():
    with pytest.raises(BadInputError, match="until: no part is named 'stop'"):
        chamber(STAR.format('until = "stop"', "size = 1"))


def ball_in_pit(keys):
    run = Run(chamber(BALL + PIT.format(keys)))
    run.bodies.simulation.place(0, np.array([4.5, 1.5, 10, 1.5]), np.eye(4))
    return run


def is_home(run):
    return run.bodies.live[0].at[2] == pytest.approx(5, abs=0.1)


def test_a_pit_sends_a_body_back_after_its_seconds():
    run = ball_in_pit("seconds = 1")
    assert not is_home(run_for(run, 0.8))
    assert is_home(run_for(run, 0.4))
    assert EventKind.PUT_BACK in [event.kind for event in run.take_events()]


def test_a_resting_pit_waits_for_the_body_to_stop():
    run = ball_in_pit("resting = true")
    assert not is_home(run_for(run, 0.2))
    assert is_home(run_for(run, 2))


def test_a_pit_leaves_a_carried_body_until_it_is_let_go():
    run = Run(chamber(BALL + PIT.format("seconds = 0")))
    run.hand.take(run.bodies.live[0])
    while run.pose.eye[2] < 9:
        run.step(Command((0, 0, 1, 0)))
    assert run_for(run, 0.3).bodies.live[0].at[2] > 10
    run.step(Command(one_shots=(OneShot.TAKE,)))
    assert is_home(run_for(run, 0.1))


def test_a_pit_with_no_body_sends_the_player_back():
    run = Run(chamber("pit = [{ at = [4.5, 2, 10, 2.5], size = [9, 4, 6, 5] }]"))
    farthest = 0
    for _ in range(200):
        run.step(Command((0, 0, 1, 0)))
        farthest = max(farthest, run.pose.eye[2])
    assert 6.5 < farthest < 7.1 and EventKind.SLIPPED in heard(run)


def test_a_beam_has_no_range():
    assert lights(BEAM.format([0, 0, 1, 0], 0), [4.5, 2.5, 900, 1.5])
    far_mirror = SLAB.format("zw=-45", "mirror").replace("8, 1.5]", "200, 1.5]")
    assert lights(BEAM.format([0, 0, 1, 0], 0) + far_mirror, [4.5, 2.5, 200, 300])
