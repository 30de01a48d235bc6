"""Each scene of the toy box does what its hint says."""

import math
from functools import cache

import numpy as np
import pytest

from game.roam.command import Command, OneShot
from game.roam.events import EventKind
from game.roam.run import Run
from game.space.axes import Plane
from game.space.frames import FORWARD, RIGHT, UP
from game.storage.scenes import read_scene, toy_box
from tests.worlds import heard


@cache
def scene(name):
    return read_scene(next(path for path in toy_box() if name in path.stem))


def after(run, seconds):
    """The bodies by name, the last of each."""
    for _ in range(round(60 * seconds)):
        run.step(Command())
    assert EventKind.PUT_BACK not in heard(run)
    return {body.name: body for body in run.bodies.as_they_are()}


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
    assert after(run, 5)["storey 5"].at == pytest.approx(run.scene.bodies[4].at, abs=0.03)
    run.hand.take(run.bodies.live[5])
    after(run, 1)
    run.step(Command(one_shots=(OneShot.THROW,)))
    assert after(run, 4)["storey 5"].at[1] < 3


def test_every_domino_falls_though_the_row_leaves_the_slice():
    dominoes = [body for name, body in after(Run(scene("dominoes")), 12).items() if "domino" in name]
    assert len(dominoes) > 18 and max(body.at[3] for body in dominoes) > 9
    assert [body.name for body in dominoes if body.frame[1, 1] > 0.7] == []


def test_the_balls_stay_in_their_pit():
    run = Run(scene("pit"))
    after(run, 3)
    places = np.array([live.at for live in run.bodies.live.values()])
    assert len(places) > 90 and (places > [8, 1, 9, 5]).all() and (places < [12, 3, 13, 8]).all()


def test_one_can_jump_into_the_pit_and_climb_out():
    run = Run(scene("pit"))

    def go(seconds, *move):
        for _ in range(round(60 * seconds)):
            run.step(Command(move))

    go(0.35, 0, 0, 1, 0)
    go(0.9, 0, 1, 1, 0)
    assert 9.2 < run.pose.eye[2] < 12.8
    go(1.5, 1, 0, 1, 0)
    go(2, 0, 1, 1, 0)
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
