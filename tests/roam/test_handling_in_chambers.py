"""Nothing in a chamber moves or turns unasked, and whatever refuses says why."""

import math

import numpy as np
import pytest

from game.roam.command import Command, OneShot
from game.roam.entities.flight import Flight
from game.roam.events import EventKind
from game.space.axes import Axis, Plane
from game.space.frames import parse_turns
from game.world.entity import of_type
from tests.roam.test_second_halves import RELEASED, begun, body, play
from tests.worlds import heard


def hold(run, seconds, *move):
    for _ in range(round(60 * seconds)):
        run.step(Command(move or (0, 0, 0, 0)))
    return heard(run)


def test_a_weight_stays_square_against_the_edge_of_the_case():
    run = begun("the-plate", (7, 3.56, 12.5, 1.5), RELEASED)
    play(run, "take weight; look x=7 y=2 z=22; slide w=3.05; slide x=11.5 z=11.6")
    for _ in range(8):
        hold(run, 0.1, 0, 0, 0.6, 0)
        assert np.abs(run.bodies.live[run.hand.grip.live.number].frame) == pytest.approx(np.eye(4), abs=0.03)


@pytest.mark.parametrize("turn", ["xy=90", "xw=70"])
def test_where_nothing_can_be_turned_a_fallen_body_is_taken_upright(turn):
    run = begun("the-floating-block", (11, 6.56, 13.5, 3.5))
    run.bodies.simulation.place(body(run, "block").number, np.array([7, 5.8, 13.5, 3.5]), parse_turns(turn))
    play(run, "take block; wait seconds=1")
    assert np.diag(body(run, "block").frame)[[Axis.Y, Axis.W]] == pytest.approx([1, 1], abs=0.01)


def test_a_block_that_is_pressed_against_a_wall_rises_with_the_look():
    run = begun("the-floating-block", (8.5, 6.56, 13.5, 2.5), RELEASED)
    play(run, "take block; look x=900 y=6.56 z=13.5; slide x=12.6")
    low = body(run, "block").at[Axis.Y]
    play(run, "look x=22.6 y=12 z=13.5; wait seconds=1")
    assert body(run, "block").at[Axis.Y] > low + 1.5


@pytest.mark.parametrize("aside", [0, 0.3])
def test_a_great_mirror_stops_the_player_within_the_slice(aside):
    run = begun("the-beam", (10.6, 3.56, 10.5, 4.5))
    hold(run, 1.5, aside, 0, -1, 0)
    x, _, z, w = run.player.mover.eye
    assert w == pytest.approx(4.5, abs=0.01) and 8 < z < 10
    assert x > 10.6 + 3 * aside - 0.01


@pytest.mark.parametrize(("w", "passes"), [(2.9, False), (3.2, True), (3.4, True)])
def test_a_wall_just_outside_the_slice_does_not_stop_the_player(w, passes):
    run = begun("the-vault", (6.5, 3.56, 5, w))
    hold(run, 1, 0, 0, 1, 0)
    assert (run.pose.eye[Axis.Z] > 8) == passes and int(run.pose.eye[Axis.W]) == int(w)


@pytest.mark.parametrize(
    ("eye", "look", "why"),
    [
        ((11, 3.56, 3, 1.5), "x=11 y=2.35 z=6.5", EventKind.ONLY_A_GHOST),
        ((3, 3.56, 2, 3.5), "x=11 y=2.35 z=6.5", EventKind.TOO_FAR),
        ((11, 3.56, 3, 3.5), "x=2 y=3 z=3", EventKind.OUT_OF_REACH),
    ],
)
def test_a_take_that_fails_says_why(eye, look, why):
    run = begun("the-plate", eye, RELEASED)
    play(run, f"look {look}")
    heard(run)
    run.step(Command(one_shots=(OneShot.TAKE,)))
    assert heard(run) == [why]


def test_a_snag_is_told_once():
    run = begun("the-slab")
    play(run, "take slab; look x=8.5 y=3.5 z=90; twist xw=90; walk x=8.5 z=3; walk z=12")
    assert EventKind.SNAGGED not in heard(run)
    play(run, "walk z=15.5; wait seconds=3")
    assert heard(run).count(EventKind.SNAGGED) == 1


def test_a_throw_leaves_its_path_but_not_the_way_back():
    run = begun("skittles")
    play(run, "take ball; walk z=7; look x=11.5 y=4 z=16; throw ana=15; wait seconds=5")
    (flight,) = of_type(Flight, run.entities)
    assert flight.over and flight.at[Axis.Z] > 15 and flight.at[Axis.W] > 4
    path = flight.charted(flight.points)
    pins = flight.charted(np.array([target.at for target in flight.targets_ahead()]))
    assert path[10, 0] / (path[10, 1] - path[0, 1]) == pytest.approx(math.tan(math.radians(15)), abs=0.03)
    assert sorted(pins[:, 0].round(1)) == [0] * 6 + [1.8] * 3 + [3.7]
    play(run, "take ball; look x=11.5 y=4 z=16; throw ana=0; wait seconds=0.5")
    (flight,) = of_type(Flight, run.entities)
    assert flight.points[:, Axis.W] == pytest.approx(2.5, abs=0.01)


@pytest.mark.parametrize("x", [7.5, 15.5])
def test_a_throw_from_the_start_of_the_green_clears_the_gate(x):
    run = begun("the-green", folder=RELEASED)
    play(run, f"take ball; look x={x} y=5.5 z=17; throw; wait seconds=2")
    assert of_type(Flight, run.entities)[0].points[:, Axis.Z].max() > 9


@pytest.mark.parametrize("eye", [(17.5, 3.56, 10, 2.5), (13.5, 3.56, 18, 2.5)])
def test_no_throw_within_the_slice_reaches_the_blue_pin(eye):
    run = begun("skittles", eye)
    run.bodies.simulation.place(0, np.add(eye, (0, 0, 1, 0)), np.eye(4))
    run.hand.take(run.bodies.live[0])
    play(run, "look x=17.5 y=3.6 z=18; throw; wait seconds=2")
    assert not run.context.signalled(("blue",))


@pytest.mark.parametrize(("degrees", "fits"), [(0, False), (35, True), (55, True), (90, False)])
def test_the_rack_takes_the_slab_only_aslant(degrees, fits):
    run = begun("the-slab")
    play(run, "take slab; look x=8.5 y=3.5 z=90; slide z=1.4; slide x=12.5 w=3.5")
    run.step(Command(twist={Plane.XW: math.radians(degrees)}))
    play(run, "wait seconds=1; slide z=4.7; put; wait seconds=1")
    assert run.context.signalled(("slot",)) == fits


@pytest.mark.parametrize("w", [5.1, 5.25])
def test_the_block_tips_into_a_ramp_on_the_wedge(w):
    run = begun("the-floating-block")
    run.bodies.simulation.place(body(run, "block").number, np.array([4, 6.5, 13.5, w]), np.eye(4))
    hold(run, 4)
    assert abs(body(run, "block").frame[Axis.Y, Axis.W]) > 0.2
