"""The held gesture that turns into w, and where it settles."""

import math

import numpy as np
import pytest

from game.roam.command import Command, Drag, OneShot
from game.roam.run import Run
from game.space.axes import Plane
from game.space.frames import ANA, Pose, parse_turns, tilt
from game.world.scene import Ability
from tests.roam.test_second_halves import begun, play
from tests.worlds import keep, room, yard


def drag(run, *degrees, let_go=True, move=(0, 0, 0, 0)):
    for _ in range(20):
        run.step(Command(move, drag=Drag(*np.radians(degrees) / 20)))
    if let_go:
        keep(run, 1)


@pytest.mark.parametrize(
    ("dragged", "settled"), [(15, 0), (30, 30), (60, 60), (75, 90), (105, 90), (-80, -90), (170, 180)]
)
@pytest.mark.parametrize("plane", ["xw", "zw"])
def test_the_view_settles_only_near_a_quarter_however_the_hand_strays(plane, dragged, settled):
    run = Run(room())
    drag(run, *(dragged, dragged / 3)[:: 1 if plane == "xw" else -1])
    assert run.pose.frame == pytest.approx(parse_turns(f"{plane}={settled}"), abs=1e-9)


def test_a_quarter_from_a_slanting_look_ends_along_the_axes():
    run = Run(room(), pose=Pose(np.full(4, 5.5), parse_turns("xz=33")))
    drag(run, 80)
    assert tilt(run.pose.frame) == 0 and run.pose.frame[3, ANA] == 0


def test_a_tilt_can_be_adjusted_finely_and_taken_back():
    run = Run(room())
    drag(run, 0, 40)
    drag(run, 0, 5)
    assert run.pose.frame == pytest.approx(parse_turns("zw=45"))
    drag(run, 0, -35)
    assert run.pose.frame == pytest.approx(np.eye(4))


@pytest.mark.parametrize(("dragged", "settled"), [(10, 0), (30, 90), (-50, -90), (130, 90)])
def test_where_only_quarters_are_allowed_nobody_walks_or_rests_between_them(dragged, settled):
    run = Run(yard(), abilities=frozenset({Ability.TURN}))
    keep(run, 0.5)
    before = run.pose.eye
    drag(run, dragged, let_go=False)
    drag(run, 0, let_go=False, move=(0, 0, 1, 0))
    assert run.pose.eye == pytest.approx(before) and tilt(run.pose.frame) > 0.1
    keep(run, 1)
    assert run.pose.frame == pytest.approx(parse_turns(f"xw={settled}"))


def test_where_turning_is_not_allowed_it_does_nothing():
    run = Run(yard(), abilities=frozenset({Ability.SLIDE}))
    drag(run, 50)
    assert run.pose.frame == pytest.approx(np.eye(4))


@pytest.mark.parametrize(
    ("dragged", "turn"),
    [((75, 10), "xw=90"), ((10, -100), "yw=-90"), ((0, 0, 90), "zw=90"), ((45,), "xw=45")],
)
def test_it_turns_a_carried_body_and_leaves_the_view(dragged, turn):
    run = begun("the-slab")
    play(run, "take slab; look x=8.5 y=3.5 z=90")
    view, attitude = run.pose.frame, run.hand.grip.attitude
    drag(run, *dragged)
    assert run.hand.grip.attitude == pytest.approx(parse_turns(turn) @ attitude)
    assert run.hand.grip.live.frame == pytest.approx(
        run.player.rig.level_view @ run.hand.grip.attitude, abs=0.01
    )
    assert run.pose.frame == pytest.approx(view)


def test_the_wheel_moves_a_carried_body_within_limits():
    run = begun("skittles")
    play(run, "take ball; look x=11.5 y=3.56 z=90; wait seconds=0.5")
    distances = [math.dist(run.hand.grip.live.at, run.pose.eye)]
    for one_shot in (OneShot.HOLD_FARTHER, OneShot.HOLD_NEARER):
        run.step(Command(one_shots=(one_shot,) * 30))
        keep(run, 1)
        distances.append(math.dist(run.hand.grip.live.at, run.pose.eye))
    assert distances[1] - distances[0] == pytest.approx(2.4, abs=0.1)
    assert distances[2] - run.hand.grip.live.body.radius == pytest.approx(0.7, abs=0.1)


def test_a_carried_ring_stays_square_while_it_is_dragged_against_what_holds_it():
    run = begun("the-rings")
    play(run, "walk x=5 z=5.4; take ring; wait seconds=0.5")
    for move in ((0.5, 0, 0, 0), (-0.5, 0, 0.3, 0), (0, 0, -0.5, 0)):
        for _ in range(20):
            run.step(Command(move, {Plane.YZ: 0.004}))
            wanted = run.player.rig.level_view @ run.hand.grip.attitude
            assert run.hand.grip.live.frame == pytest.approx(wanted, abs=0.02)
