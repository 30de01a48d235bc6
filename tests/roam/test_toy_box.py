"""Each scene of the toy box does what its hint says."""

import math
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from game.roam.challenge import Challenge
from game.roam.command import Command, CursorCommand, CursorVerb
from game.roam.events import EventKind
from game.roam.run import Run
from game.space.axes import Plane
from game.space.frames import FORWARD, RIGHT, UP
from game.storage.scenes import read_scene, toy_box
from game.world.entity import of_type
from tests.worlds import heard, keep


@cache
def scene(name):
    return read_scene(next(path for path in toy_box() if name in path.stem))


def after(run, seconds):
    """The bodies by name, the last of each."""
    for _ in range(round(60 * seconds)):
        run.step(Command())
    assert EventKind.PUT_BACK not in heard(run)
    return {body.name: body for body in run.bodies.as_they_are()}


def challenge(run):
    (found,) = of_type(Challenge, run.entities)
    return found


def point(run, at, *verbs, notches=0, seconds=0):
    right, up, ahead, _ = run.pose.to_view(np.array(at, float))
    run.step(Command(cursor=CursorCommand((right / ahead, up / ahead), verbs, notches)))
    for _ in range(round(60 * seconds)):
        run.step(Command(cursor=CursorCommand((right / ahead, up / ahead))))


def move(run, start, end, seconds, *verbs, rest=0):
    *way, last = np.linspace(start, end, round(60 * seconds) + 1)
    for at in way:
        point(run, at)
    point(run, last, *verbs, seconds=rest)


def drag(run, live, to, notches=0):
    point(run, live.at, CursorVerb.GRAB)
    assert run.cursor.held is live
    point(run, live.at, notches=notches)
    move(run, live.at, to, 0.7, rest=0.3)
    point(run, to, CursorVerb.RELEASE, seconds=1.5)


@pytest.mark.parametrize("path", toy_box(), ids=lambda path: path.stem)
def test_the_toys_are_in_view_at_the_start(path):
    run = Run(scene(path.stem))
    after(run, 0.2)
    assert math.dist(run.pose.eye, run.scene.start) < 0.05 and 20 < len(scene(path.stem).hint) < 90
    for body in run.scene.bodies:
        seen = run.pose.to_view(body.at)
        assert abs(seen[RIGHT]) < 1.1 * seen[FORWARD] and abs(seen[UP]) < 0.6 * seen[FORWARD]


def test_six_different_dice_come_to_rest_on_a_cell_and_in_the_slice():
    run = Run(scene("dice"))
    dice = after(run, 8).values()
    assert sorted(len(die.parts[0].polytope.cells) for die in dice) == [5, 8, 16, 24, 120, 600]
    for die in dice:
        assert (die.parts[0].polytope.normals @ die.frame[1]).min() == pytest.approx(-1, abs=1e-3)
        assert abs(run.pose.to_view(die.at)[3]) < 0.4


def test_the_tower_stands_until_a_ball_is_thrown_at_it():
    run = Run(scene("tower"))
    assert after(run, 5)["storey 3"].at == pytest.approx(run.scene.bodies[2].at, abs=0.03)
    ball = run.bodies.live[3]
    point(run, ball.at, CursorVerb.GRAB)
    move(run, ball.at, [9.5, 2.8, 10.5, 6.5], 0.5, rest=0.5)
    move(run, [9.5, 2.8, 10.5, 6.5], [11.3, 2.8, 10.5, 6.5], 0.15, CursorVerb.RELEASE)
    assert after(run, 4)["storey 3"].at[1] < 3


def test_cubes_are_stacked_from_this_slice_and_from_another():
    run = Run(scene("tower"))
    after(run, 1.5)
    assert (challenge(run).score, challenge(run).best) == (2.7, 0)
    drag(run, run.bodies.live[5], [13, 3, 10.5, 6.5])
    drag(run, run.bodies.live[8], [13, 5, 10.5, 6.5], notches=-4)
    after(run, 2)
    assert challenge(run).best == 4.5


@pytest.mark.parametrize(("laid", "down"), [((), 3), ((5.8,), 16), ((5.8, 14.2, 16.9), 21)])
def test_dominoes_fall_round_the_wall_as_far_as_the_gaps_are_filled(laid, down):
    run = Run(scene("dominoes"))
    after(run, 1)
    for spare, x in enumerate(laid, 20):
        drag(run, run.bodies.live[spare], [x, 1.75, 9.5, 6.5])
    point(run, run.bodies.live[0].at, CursorVerb.PUSH)
    after(run, 12)
    assert challenge(run).best == down


def test_a_pushed_die_rolls_again_and_shows_the_cell_that_it_lies_on():
    run = Run(scene("dice"))
    after(run, 8)
    before = {roll.sides: roll.number for roll in challenge(run).rolls}
    assert len(before) == 6 and challenge(run).score == sum(before.values()) and not challenge(run).best
    point(run, run.bodies.live[5].at, CursorVerb.PUSH)
    after(run, 0.2)
    assert 600 not in [roll.sides for roll in challenge(run).rolls]
    after(run, 10)
    (roll,) = (roll for roll in challenge(run).rolls if roll.sides == 600)
    assert roll.number != before[600] and challenge(run).best == challenge(run).score
    assert (roll.die.frame @ roll.die.body.parts[0].polytope.normals[roll.number - 1])[1] < -0.99


def test_a_gold_ball_counts_only_once_it_is_wheeled_into_the_basket():
    run = Run(scene("pit"))
    after(run, 2)
    ball = run.bodies.live[58]
    run.hand.take(ball)
    over = [14, 4, 11, 6.5]
    move(run, [10, 4.5, 11, 6.5], over, 0.5, rest=0.7)
    assert ball.at == pytest.approx(over, abs=0.6) and not challenge(run).score
    point(run, over, notches=5, seconds=0.5)
    point(run, over, CursorVerb.RELEASE)
    after(run, 3)
    assert challenge(run).best == 1


def test_a_flung_ball_passes_its_speed_down_the_cradle():
    run = Run(scene("cradle"))
    ball = run.bodies.live[0]
    point(run, ball.at, CursorVerb.GRAB)
    move(run, ball.at, [6.6, 1.4, 8, 6.5], 0.2, rest=0.5)
    move(run, [6.6, 1.4, 8, 6.5], [7.8, 1.4, 8, 6.5], 0.1, CursorVerb.RELEASE)
    after(run, 0.5)
    assert challenge(run).goal <= challenge(run).best < 13


def test_a_flung_top_fells_skittles():
    run = Run(scene("tops"))
    after(run, 1)
    top = run.bodies.live[0]
    point(run, top.at, CursorVerb.GRAB)
    move(run, top.at, np.add(top.at, [2, 0, 0, 0]), 0.2, CursorVerb.RELEASE)
    after(run, 4)
    assert 6 <= challenge(run).best <= 10


@pytest.mark.parametrize(("x", "height", "scores"), [(5, 3.3, True), (15.5, 1.3, False)])
def test_a_puck_scores_from_the_ramp_but_not_when_it_is_set_on_the_bullseye(x, height, scores):
    run = Run(scene("ramps"))
    after(run, 5)
    drag(run, run.bodies.live[6], [x, height, 10.5, 6.5], notches=4)
    after(run, 8)
    assert (challenge(run).best >= 3) == scores, run.bodies.live[6].at


@pytest.mark.parametrize(("notches", "score"), [(0, 0), (4, 1)])
def test_the_hoop_is_missed_from_the_first_slice(notches, score):
    run = Run(scene("weightless"))
    start = run.bodies.live[2].at
    point(run, start, CursorVerb.GRAB)
    point(run, start, notches=notches, seconds=0.5)
    move(run, start, np.add(start, [1.2, -0.3, 0, 0]), 0.15, CursorVerb.RELEASE)
    after(run, 1)
    assert challenge(run).best == score


def test_a_run_with_the_cursor_plays_back_the_same():
    run, again = Run(scene("dice")), Run(scene("dice"))
    recording = []
    run.recorder = SimpleNamespace(add=recording.append)
    die = run.bodies.live[1]
    point(run, die.at, CursorVerb.GRAB)
    move(run, die.at, np.add(die.at, [1, 1, 0, 0]), 0.2, CursorVerb.RELEASE)
    after(run, 0.3)
    again.play_back(recording)
    assert (again.bodies.live[1].at == die.at).all() and die.at[0] > 8.5


def test_the_balls_stay_in_their_pit():
    run = Run(scene("pit"))
    after(run, 3)
    places = np.array([live.at for live in run.bodies.live.values()])
    assert len(places) > 90 and (places > [8, 1, 9, 5]).all() and (places < [12, 3, 13, 8]).all()


def test_one_can_wade_into_the_pit_to_its_floor_and_climb_out():
    run = Run(scene("pit"))
    after(run, 1)
    keep(run, 0.9, 0, 0, 1, 0)
    after(run, 1)
    assert 9.2 < run.pose.eye[2] < 12.8 and run.player.mover.feet[1] == pytest.approx(1, abs=0.02)
    keep(run, 1.2, 1, 0, 1, 0)
    keep(run, 1.5, 0, 1, 1, 0)
    assert run.pose.eye[2] > 13.3


@pytest.mark.parametrize("row", ["silver", "gold"])
def test_the_cradle_passes_the_hit_on_and_keeps_going(row):
    run = Run(scene("cradle"))
    for seconds, moving in ((1, [4]), (30, None)):
        balls = after(run, seconds)
        speeds = [np.linalg.norm(balls[f"{row} {n}"].velocity) for n in range(1, 6)]
        assert sorted(speeds) == pytest.approx([0, 0, 0, 0, 2.5], abs=0.25)
        assert moving in (None, [np.argmax(speeds)])


def test_one_top_keeps_two_rotations_and_the_other_falls_along_w():
    run = Run(scene("tops"))
    assert after(run, 1)["plain top"].frame[1, 1] > 0.99
    x, y, z, w = after(run, 2)["plain top"].frame[:, 1]
    assert y < 0.95 and abs(w) > 3 * math.hypot(x, z)
    top = after(run, 10)["double top"]
    spin = dict(zip(Plane, np.degrees(top.spin), strict=True))
    assert (spin[Plane.XZ], spin[Plane.YW]) == pytest.approx((150, 65), abs=2)
    assert top.at == pytest.approx(run.scene.bodies[0].at, abs=0.1)


def test_on_the_ramps_ice_beats_the_ball_and_the_stray_rolls_into_w():
    run = Run(scene("ramps"))
    began, now = {body.name: body.at for body in run.scene.bodies}, after(run, 2)
    gone = {name: math.dist(began[name], now[name].at) for name in now}
    assert gone["ice"] > 1.2 * gone["ball"] > 2 and gone["brick"] < 0.02
    assert (
        now["stray"].at[3] - began["stray"][3] == pytest.approx(gone["stray"], rel=0.02)
        and gone["stray"] > 0.8
    )


def test_weightless_bodies_tumble_on_the_spot():
    run = Run(scene("weightless"))
    for body, now in zip(run.scene.bodies, after(run, 10).values(), strict=True):
        assert now.at == pytest.approx(body.at, abs=1e-6)
        assert np.linalg.norm(now.spin) == pytest.approx(np.linalg.norm(body.spin), rel=0.3)
