"""Weights, cups, locks that swivel, and what makes carrying forgiving."""

import numpy as np
import pytest

from game.roam.building.edits import Reset
from game.roam.command import Command, OneShot
from game.roam.entities import lock
from game.roam.performer import Performer
from game.roam.run import Run
from game.world.intents import read_intents
from tests.roam.test_parts import KEY, chamber
from tests.worlds import parts


def played(text, *lines):
    run = Run(chamber(text))
    performer = Performer(run)
    for command in performer.play(read_intents(list(lines))):
        run.step(command)
    assert not performer.stuck
    return run


@pytest.mark.parametrize(
    ("mass", "lines", "on"),
    [(2, (), False), (3, (), True), (2, ("walk z=4",), True), (3, ("take a",), False)],
)
def test_a_plate_adds_up_the_weight_on_it(mass, lines, on):
    text = f"""
    plate = [{{ at = [4.5, 1, 5, 1.5], size = [3, 3, 3, 1], mass = 3 }}]
    body = [{{ name = "a", shape = "box", size = 0.6, at = [4.5, 1.3, 5.5, 1.5], mass = {mass} }}]
    """
    assert parts(played(text, *lines))[0].on == on


def test_a_cup_waits_for_a_body_to_rest():
    text = """
    plate = [{ at = [4.5, 1, 6, 1.5], size = [2, 4, 2, 1], resting = true }]
    body = [{ shape = "box", size = 0.6, at = [4.5, 4, 6, 1.5], bounce = 0 }]
    """
    run = played(text)
    assert not parts(run)[0].on
    for _ in range(90):
        run.step(Command())
    assert parts(run)[0].on


def test_a_prize_that_names_a_body_is_won_by_that_body_alone():
    text = """
    prize = [{ at = [4.5, 2, 7, 1.5], body = "a", reach = 0.8 }]
    body = [
        { name = "a", shape = "box", size = 0.6, at = [3, 1.3, 4, 1.5] },
        { name = "b", shape = "box", size = 0.6, at = [6, 1.3, 4, 1.5] },
    ]
    """
    bring = ("look z=15", "put x=4.5 y=2 z=7")
    assert played(text, "take a", *bring).chamber.won
    assert not played(text, "take b", *bring, "walk z=7").chamber.won


@pytest.mark.parametrize(
    ("swivels", "turn", "on"),
    [("false", "xz=90", False), ("true", "xz=130,yz=70", True), ("true", "xz=90,xw=180", False)],
)
def test_a_lock_that_swivels_still_refuses_a_mirror_image(swivels, turn, on):
    text = f'lock = [{{ at = [4.5, 1.5, 5, 1.5], body = "key", turn = "{turn}", swivels = {swivels} }}]'
    assert parts(played(text + KEY))[0].on == on


@pytest.mark.parametrize(
    ("place", "turn", "reason"),
    [
        (5, "xz=90", lock.ASKEW),
        (5, "yw=180", lock.MIRRORED),
        (5, "xz=90,zw=180", lock.MIRRORED),
        (5, "xw=90", lock.SIDEWAYS),
        (9, "xw=90", ""),
    ],
)
def test_a_lock_says_why_a_key_near_it_does_not_fit(place, turn, reason):
    text = f'lock = [{{ at = [4.5, 1.5, {place}, 1.5], body = "key", turn = "{turn}" }}]'
    assert parts(played(text + KEY))[0].refusal == reason


@pytest.mark.parametrize(("sweeps", "left"), [("true", 1), ("false", 2)])
def test_a_tally_that_sweeps_clears_away_only_what_it_has_counted(sweeps, left):
    run = played(
        f"""
        tally = [{{ at = [4.5, 4, 12, 1.5], body = "pin", sweeps = {sweeps} }}]
        body = [
            {{ name = "pin", shape = "box", at = [2, 3, 9, 1.5] }},
            {{ name = "pin", shape = "box", at = [6, 1.5, 9, 1.5] }},
        ]
        """,
        "wait seconds=3",
    )
    assert (len(run.context.loose()), len(parts(run)[0].down), parts(run)[0].on) == (left, 1, False)
    run.do(Reset(restart=True))
    assert len(run.context.loose()) == 2


def test_a_crate_taken_at_a_slant_comes_square_and_rides_onto_another():
    text = """
    body = [
        { name = "a", shape = "box", at = [2.5, 1.5, 5, 1.5] },
        { name = "b", shape = "box", at = [4.5, 1.5, 9, 1.5] },
    ]
    """
    top, bottom = played(text, "take a", "look z=15", "walk z=6", "put", "wait seconds=1").context.loose()
    assert bottom.at == pytest.approx([4.5, 1.5, 9, 1.5], abs=0.02)
    assert top.at == pytest.approx([4.5, 2.5, 9, 1.5], abs=0.2)
    assert np.abs(top.frame) == pytest.approx(np.eye(4), abs=0.02)


def test_a_body_is_taken_by_a_look_through_its_hole():
    text = """
    [[body]]
    at = [4.5, 2, 5, 1.5]
    part = [
        { shape = "box", size = [0.3, 2, 1, 1], at = [-0.6, 0, 0, 0] },
        { shape = "box", size = [0.3, 2, 1, 1], at = [0.6, 0, 0, 0] },
    ]
    """
    assert played(text, "look y=2 z=5").hand.within_reach().number == 0
    assert played(text, "look x=8 y=2 z=5").hand.within_reach() is None


@pytest.mark.parametrize(
    ("part", "w"),
    [
        ("prize = [{ at = [4.5, 2, 6, 0.6] }]", 0.6),
        ("plate = [{ at = [4.5, 1, 7, 0.6] }]", 0.6),
        ('lock = [{ at = [4.5, 2, 6, 0.6], body = "a" }]', 0.6),
        ("plate = [{ at = [4.5, 1, 7, 1.5] }]", 2.4),
    ],
)
def test_the_slide_goes_to_the_ghost_in_view_of_whatever_kind(part, w):
    run = played(part + '\nbody = [{ name = "a", shape = "box", size = 0.6, at = [8, 1.3, 1, 2.4] }]')
    for one_shots in [(OneShot.TO_GHOST,), *[()] * 90]:
        run.step(Command(one_shots=one_shots))
    assert run.pose.eye[3] == pytest.approx(w, abs=0.01)
