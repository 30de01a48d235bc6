"""In the later chambers, the trick that won the first half does not win the second."""

import math
from pathlib import Path

import numpy as np
import pytest

from game.roam.command import Command
from game.roam.entities.plate import Plate
from game.roam.performer import Performer
from game.roam.run import Run
from game.space.axes import Axis, Plane
from game.space.frames import Pose
from game.storage.scenes import read_scene
from game.world.entity import of_type
from game.world.intents import read_intents

FOLDER = Path(__file__).parents[2] / "assets/levels/chambers"
RELEASED = Path(__file__).parents[1] / "released/1.1/home/chambers"  # whose rooms never change


def begun(name, eye=None, folder=FOLDER):
    (path,) = folder.glob(f"*-{name}.toml")
    run = Run(read_scene(path))
    if eye:
        run.player.stand(Pose(np.array(eye, float), np.eye(4)))
    return run


def play(run, lines):
    performer = Performer(run)
    for command in performer.play(read_intents(lines.split(";")) if isinstance(lines, str) else lines):
        run.step(command)
    assert not performer.stuck


def body(run, name):
    (live,) = run.context.loose((name,))
    return live


def test_the_slab_that_passed_the_door_catches_on_the_arch():
    run = begun("the-slab")
    play(run, "take slab; look x=8.5 y=3.5 z=90; twist xw=90; walk x=8.5 z=3; walk z=15.5; wait seconds=1")
    assert body(run, "slab").at[Axis.Z] == pytest.approx(17, abs=0.1)
    assert run.hand.grip.snags[:, Axis.Z] == pytest.approx(18, abs=0.1) and len(run.hand.grip.snags)


def test_a_body_that_is_lost_comes_back_near_where_it_was_last_carried():
    run = begun("the-slab")
    play(run, "take slab; look x=8.5 y=3.5 z=90; twist xw=90; walk x=8.5 z=3; walk z=11.8; put")
    slab = body(run, "slab")
    run.bodies.simulation.place(slab.number, slab.at - (0, 6, 0, 0), slab.frame)
    play(run, "wait seconds=0.2")
    assert slab.at[Axis.Z] > 12 and slab.at[Axis.Y] > 2


def test_a_ring_that_faces_the_player_is_held_round_the_crosshair():
    run = begun("the-rings")
    play(run, "walk x=5 z=5.4; take ring; slide w=3; look x=5 y=3.5 z=90; wait seconds=0.5")
    assert run.pose.to_view(body(run, "ring").at)[:2] == pytest.approx((0, 0), abs=0.05)


def test_the_twins_are_held_by_the_end_that_was_taken_and_show_no_ghost_until_both_are_found():
    run = begun("the-twins")
    play(run, "take weight; wait seconds=0.5; put")
    assert body(run, "weight").at[Axis.W] == pytest.approx(3, abs=0.05) and body(run, "weight").hides_ghost
    assert [plate.name for plate in of_type(Plate, run.found_entities())] == ["near"]
    play(run, "slide w=4.5")
    assert not body(run, "weight").hides_ghost and len(of_type(Plate, run.found_entities())) == 2


@pytest.mark.parametrize("w", [0.75, 2.25])
def test_no_lean_from_the_deck_frees_the_hoop(w):
    run = begun("the-rings", (5.5, 3.56, 17.8, 1.5))
    play(run, f"take hoop; slide w={w}; slide z=14; wait seconds=1")
    assert body(run, "hoop").at[Axis.Z] > 20


def test_a_look_at_the_post_takes_the_hoop_round_it():
    run = begun("the-rings", (5.5, 3.56, 17, 1.5))
    play(run, "look y=2.4 z=21.5")
    assert run.hand.within_reach() is body(run, "hoop")


@pytest.mark.parametrize(("w", "stays"), [(2.5, False), (3.5, False), (4.2, True), (5.4, True), (6.2, False)])
def test_the_block_floats_only_between_the_rails(w, stays):
    run = begun("the-floating-block", (8.5, 6.56, 12, 2.5))
    play(run, f"take block; look x=8.5 y=6.56 z=900; slide z=13.7 w={w}; wait seconds=0.5")
    assert np.abs(body(run, "block").frame) == pytest.approx(np.eye(4), abs=0.1)  # no lip has tumbled it
    play(run, "put; wait seconds=4")
    assert (body(run, "block").at[Axis.Z] > 16) == stays


@pytest.mark.parametrize(("x", "ana", "wins"), [(10.5, 0, False), (9.3, 15, True), (11.7, 45, True)])
def test_any_throw_past_the_glass_house_rolls_in_and_none_straight_at_it(x, ana, wins):
    run = begun("the-green")
    play(run, f"take ball; look x=10.5 y=4.5 z=900; slide x={x} z=5.5; throw ana={ana}; wait seconds=7")
    assert run.context.signalled(("cup",)) == wins


def test_quarter_turns_do_not_eclipse_the_slantwise_row():
    run = begun("the-eclipse")
    lines = [intent.text for intent in run.scene.walkthrough.solution]
    play(run, run.scene.walkthrough.solution[: lines.index("twist xw=-45")])
    play(run, "slide x=17.5 z=12.8; wait seconds=0.5")
    swept = False
    for _ in range(2):
        for command in [Command(twist={Plane.XW: math.pi / 2}), *[Command()] * 90]:
            run.step(command)
            swept |= run.context.signalled(("slant",))
    assert swept and not run.context.signalled(("gate",))
