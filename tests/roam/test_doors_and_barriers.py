"""Doors are moving solids, and nothing reaches through a barrier."""

from pathlib import Path

import numpy as np
import pytest

from game.roam.building.edits import TakeToy
from game.roam.command import Command, OneShot
from game.roam.entities.door import Door
from game.roam.proof import perform
from game.roam.run import Run
from game.roam.shelf import SHELF
from game.space.axes import Face
from game.storage.scenes import SceneSource, read_scene
from game.world.entity import of_type
from tests.roam.test_parts import chamber
from tests.worlds import keep, parts

FAULTS = Path(__file__).parent / "faults"
ALWAYS = 'plate = [{ name = "go", at = [4.5, -1, 8, 2.5], size = [20, 20, 20, 20] }]\n'


@pytest.mark.parametrize(
    ("name", "wins"),
    [
        ("beam-diagonal-wall", False),
        ("beam-half-block", True),
        ("between-bars", True),
        ("box-on-sliding-door", True),
        ("door-crushes-box", False),
        ("door-through-player", False),
        ("gem-through-door", False),
        ("lock-through-wall", False),
    ],
)
def test_each_scene_ends_as_its_first_lines_say(name, wins):
    assert (perform(read_scene(FAULTS / f"{name}.toml")).fault == "") == wins


def test_a_door_holds_what_lies_on_it_while_one_builds_and_is_not_saved_as_a_body():
    run = Run(read_scene(FAULTS / "trapdoor.toml"), building=True)
    keep(run, 1)
    (ball,) = run.bodies.as_they_are()
    assert ball.at[1] == pytest.approx(4.1, abs=0.02)


def closing_on_a_flyer(face, seconds, wall, turn=""):
    """A thin door sweeps through the place where the player hovers, toward `face`."""
    eye = np.array([4.5, 3.5, 8.5, 2.5])
    size = np.where(face.normal, 0.1, 2).tolist()
    door = f"at = {(eye - face.normal).tolist()}, size = {size}, opens = {(1.5 * face.normal).tolist()}"
    text = ALWAYS + f'door = [{{ {door}, needs = "go", seconds = {seconds}, turn = "{turn}" }}]\n'
    if wall:
        text += f'solid = [{{ shape = "box", size = {size}, at = {(eye + 0.7 * face.normal).tolist()} }}]'
    run = Run(chamber(text))
    run.player.stand(run.pose._replace(eye=eye))
    deepest = 0.0
    for _ in range(round(60 * seconds) + 10):
        run.step(Command())
        found = run.bodies.intrusion(*run.player.mover.collider.bounds(run.player.mover.eye))
        deepest = max(deepest, found.depth if found else 0.0)
    assert deepest < 0.01
    return (run.player.mover.eye - eye) @ face.normal, of_type(Door, run.entities)[0]


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("seconds", [0.1, 0.6])
def test_a_door_pushes_the_player_from_each_side_and_stops_at_a_wall(face, seconds):
    moved, door = closing_on_a_flyer(face, seconds, wall=False)
    assert moved == pytest.approx(0.85, abs=0.02) and door.on
    moved, door = closing_on_a_flyer(face, seconds, wall=True)
    assert -0.01 < moved < 0.36 and not door.on


@pytest.mark.parametrize("seconds", [0.3, 2])
@pytest.mark.parametrize("opens", ["[0, -3.02, 0, 0]", "[0, 3, 0, 0]", "[0, 0, 0, 3]"])
def test_a_body_that_is_wedged_beside_a_door_does_not_hold_it_shut(opens, seconds):
    text = f"""
        format = 1
        size = 8
        start = [6, 2.56, 6, 4]
        moves = ["slide"]
        fill = [
            {{ from = [0, 0, 0, 0], to = [7, 0, 7, 7], block = "stone" }},
            {{ from = [1, 1, 0, 0], to = [1, 4, 7, 7], block = "stone" }},
        ]
        body = [{{ shape = "box", size = 0.9, at = [2.6084, 1.45, 3.925, 4], turn = "xz=28", friction = 1.5, bounce = 0 }}]
        plate = [{{ name = "underfoot", at = [6, 1, 6, 4] }}]
        door = [{{ at = [3.5, 2.5, 4.5, 4], size = [3, 3, 0.12, 4], bars = 5, needs = "underfoot", opens = {opens}, seconds = {seconds} }}]
    """  # noqa: E501
    run = Run(SceneSource(text).scene("A wedge"))
    for _ in range(round(60 * seconds) + 30):
        run.step(Command())
    (door,), (box,) = of_type(Door, run.entities), run.context.loose()
    assert door.on
    assert box.at[:3] == pytest.approx([2.61, 1.45, 3.92], abs=1)


def test_a_slanted_door_pushes_too():
    moved, door = closing_on_a_flyer(Face.PLUS_Z, 0.6, wall=False, turn="xz=20,zw=15,xy=10")
    assert moved > 0.6 and door.on


@pytest.mark.parametrize("opens", [[0, 2, 0, 0], [0, 1, 3, 1], [0, -0.5, 3, 0]])
def test_a_door_carries_whoever_stands_on_it(opens):
    door = f'at = [4.5, 1.9, 1.5, 1.5], size = [2, 0.2, 2, 2], opens = {opens}, needs = "go", seconds = 2'
    run = Run(chamber(f"walk = true\n{ALWAYS}door = [{{ {door} }}]"))
    run.player.stand(run.pose._replace(eye=np.array([4.5, 3.551, 1.5, 1.5])))
    keep(run, 2.3)
    assert run.player.mover.eye - opens == pytest.approx([4.5, 3.55, 1.5, 1.5], abs=0.03)


def test_a_door_does_not_push_the_player_past_the_edge_of_the_chamber():
    door = 'at = [4.5, 2.5, 3, 1.5], size = [3, 3, 0.1, 3], opens = [0, 0, -5, 0], needs = "go"'
    run = Run(chamber(f"{ALWAYS}door = [{{ {door} }}]"))
    keep(run, 1)
    assert run.player.mover.eye[2] < run.bodies.live[0].at[2] - 0.34


ACROSS = "at = [4.5, 3, 2.5, 2.5], size = [9, 4, 0.1, 5]"
BARRIERS = {
    "none": "",
    "door": f'door = [{{ {ACROSS}, needs = "never" }}]\ntally = [{{ name = "never", at = [0, 5, 0, 0], '
    'body = "key", count = 9 }]\n',
    "glass solid": f'solid = [{{ shape = "box", {ACROSS}, block = "glass" }}]\n',
    "glass blocks": 'fill = [{ from = [0, 1, 2, 0], to = [8, 5, 2, 4], block = "glass" }]\n',
    "fixed body": f'[[body]]\nshape = "box"\nfixed = true\n{ACROSS.replace(", size", chr(10) + "size")}\n',
}
RING = """
[[body]]
name = "key"
at = [4.5, 2.55, 3.3, 1.5]
part = [{ shape = "box", size = 0.3, at = [-1, 0, 0, 0] }, { shape = "box", size = 0.3, at = [1, 0, 0, 0] }]
"""


@pytest.mark.parametrize("barrier", BARRIERS)
@pytest.mark.parametrize(
    "part",
    [
        "prize = [{ at = [4.5, 2.5, 3.3, 1.5], reach = 3 }]",
        "prize = [{ at = [4.5, 2.5, 1, 1.5], home = [4.5, 2.5, 3.3, 1.5], reach = 3 }]",
        'prize = [{ at = [4.5, 2.5, 1, 1.5], reach = 3, body = "key" }]',
        'lock = [{ at = [4.5, 2.5, 1, 1.5], reach = 3, body = "key", name = "lock" }]',
    ],
)
def test_no_part_reaches_through_a_barrier(barrier, part):
    run = Run(chamber(f"gravity = 0\n{part}\n{BARRIERS[barrier]}{RING}"))
    keep(run, 0.1)
    (tried,) = [each for each in parts(run) if part.split()[0] == each.TABLE]
    assert tried.on == (barrier == "none")


@pytest.mark.parametrize("barrier", BARRIERS)
def test_no_hand_reaches_through_a_barrier(barrier):
    run = Run(chamber(f"gravity = 0\n{BARRIERS[barrier]}{RING}"), building=True)
    run.step(Command(one_shots=(OneShot.TAKE,)))
    assert bool(run.hand.grip) == (barrier == "none")
    run.do(TakeToy(SHELF["Ball"]()))
    assert (run.hand.grip.live.at[2] > 2.5) == (barrier == "none")
