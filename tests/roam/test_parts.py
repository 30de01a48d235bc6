"""Each part, in the smallest chamber that needs it."""

from dataclasses import replace

import numpy as np
import pytest

from game.errors import BadInputError
from game.formats.scene_file import parse_scene
from game.roam.command import Command, OneShot
from game.roam.entities.lock import fits
from game.roam.events import EventKind
from game.roam.proof import perform
from game.roam.run import Run
from game.roam.walk_search import walkable
from game.space.axes import Plane
from game.space.frames import parse_turns
from game.world.blocks import Block
from game.world.rigid import RigidBody, part_of
from tests.worlds import heard

YARD = """
format = 1
size = [9, 6, 16, 5]
start = [4.5, 2.56, 1.5, 1.5]
{}
[[group]]
fill = [{{ from = [0, 0, 0, 0], to = [8, 0, 15, 4], block = "stone" }}]
"""
DOOR = """
door = [{ at = [4.5, 3, 10, 2.5], size = [9, 4, 0.4, 5], needs = "go" }]
prize = [{ at = [4.5, 2, 13, 1.5] }]
"""
KEY = """
[[body]]
name = "key"
at = [4.5, 1.5, 5, 1.5]
part = [
    { shape = "box", size = [0.9, 0.2, 0.2, 0.2] },
    { shape = "box", size = [0.2, 0.4, 0.2, 0.2], at = [0.35, 0.3, 0, 0] },
    { shape = "box", size = [0.2, 0.2, 0.4, 0.2], at = [-0.35, 0, 0.3, 0] },
]
"""
CHAMBERS = {
    "plate": DOOR
    + """
moves = ["slide", "carry"]
idea = "slide"
plate = [{ name = "go", at = [2.5, 1, 7, 1.5], body = "cube" }]
body = [{ name = "cube", shape = "box", size = 0.7, at = [6, 1.4, 5, 3.5] }]
solution = [
    "slide w=3.5", "take cube", "look z=9", "slide w=1.5", "put x=2.5 y=1.5 z=7", "walk x=5", "walk z=13",
]
""",
    "lock": DOOR
    + """
moves = ["carry", "twist"]
idea = "twist"
lock = [{ name = "go", at = [4.5, 2.2, 8, 1.5], body = "key", turn = "xw=180" }]
solution = [
    "take key", "look z=9", "twist xw=180", "put x=4.5 y=2.2 z=8",
    "wait go", "walk x=2", "walk z=11", "walk x=4.5 z=13",
]
"""
    + KEY,
    "beam": DOOR
    + """
moves = ["carry", "twist"]
idea = "twist"
beam = [{ at = [8.5, 2.3, 6, 1.5], toward = [-1, 0, 0, 0], mirrors = "mirror" }]
target = [{ name = "go", at = [4.5, 2.3, 6, 4], size = 1.5, stays = true }]
body = [{ name = "mirror", shape = "box", size = 0.8, at = [4.5, 1.4, 4, 1.5] }]
solution = [
    "take mirror", "twist xw=40", "put x=4.2 y=2.3 z=6",
    "wait go", "walk x=2", "walk z=11", "walk x=4.5 z=13",
]
""",
    "tally": """
moves = ["carry", "throw"]
idea = "throw"
tally = [{ name = "down", at = [4.5, 4, 12, 1.5], body = "pin" }]
prize = [{ at = [4.5, 2, 1.5, 1.5], needs = "down" }]
body = [
    { name = "ball", shape = "ball", size = 0.8, mass = 2, at = [4.5, 1.4, 3.5, 1.5] },
    { name = "pin", shape = "box", size = [0.4, 1.6, 0.4, 0.4], at = [4.5, 1.8, 9, 2.9] },
]
solution = ["take ball", "look z=9", "throw ana=15", "wait down"]
""",
    "turn": """
moves = "turn"
idea = "turn"
prize = [{ at = [4.5, 2, 8, 3.5] }]
solution = ["turn face ana", "walk w=3.5", "turn face kata", "walk z=8"]
""",
    "tilt": """
moves = "tilt"
idea = "tilt"
prize = [{ at = [4.5, 2, 4.5, 4.5] }]
solution = ["tilt zw=45", "walk z=4.5 w=4.5"]
""",
    "jump": """
moves = "jump"
idea = "jump"
prize = [{ at = [4.5, 2, 9, 1.5] }]
solution = ["walk z=4.7", "jump z=8", "walk z=9"]
[[group]]
fill = [{ from = [0, 1, 6, 0], to = [8, 1, 6, 4], block = "brick" }]
""",
}


def chamber(text):
    return parse_scene(YARD.format(text), "yard.toml", None)


@pytest.mark.parametrize("name", CHAMBERS)
def test_it_is_won_with_its_idea_and_not_without(name):
    made = chamber(CHAMBERS[name])
    rest = made.moves - made.walkthrough.idea
    assert perform(made).fault == ""
    assert perform(made, rest).fault


def test_a_wall_is_walked_past_only_with_a_jump():
    made = chamber(CHAMBERS["jump"])
    assert walkable(made, made.moves) and walkable(made, frozenset()) is False


def test_a_lock_takes_any_pose_that_looks_the_same_but_no_mirror_image():
    key = chamber(KEY).bodies[0]
    assert fits(key, parse_turns("xz=20,yw=10"))
    assert not any(fits(key, parse_turns(turn)) for turn in ("xw=180", "zw=180", "xz=90", "xz=50"))
    slab = RigidBody((part_of("box", np.array([1, 1, 1, 0.2])),), np.zeros(4))
    assert fits(slab, parse_turns("xy=90,xz=15")) and not fits(slab, parse_turns("xw=90"))
    assert fits(replace(slab, parts=(part_of("ball"),)), parse_turns("xw=45,yz=45"))


def test_no_command_gets_round_the_limits():
    run = Run(chamber("moves = []\nprize = [{ at = [4.5, 2, 8, 3.5] }]"))
    for one_shot in OneShot:
        for _ in range(5):
            run.step(
                Command((0, 1, 0, 1), dict.fromkeys(set(Plane) - {Plane.XZ, Plane.YZ}, 0.1), (one_shot,))
            )
    assert run.pose.eye == pytest.approx([4.5, 2.55, 1.5, 1.5], abs=0.02)
    assert run.pose.frame == pytest.approx(np.eye(4)) and run.player.mover.walking


@pytest.mark.parametrize("hazard", ["air", "water"])
def test_a_fall_puts_the_player_a_few_steps_back(hazard):
    text = (
        YARD.format('moves = "slide"')
        + f'[[group]]\nfill = [{{ from = [0, 0, 8, 0], to = [8, 0, 15, 4], block = "{hazard}" }}]'
    )
    run = Run(parse_scene(text, "yard.toml", None))
    for _ in range(300):
        run.step(Command((0, 0, 1, 0)))
        if causes := {EventKind.SLIPPED, EventKind.SOAKED} & {*heard(run)}:
            break
    assert causes == {EventKind.SOAKED if hazard == "water" else EventKind.SLIPPED}
    assert 5 < run.pose.eye[2] < 7.5 and run.pose.eye[1] > 2.5


def test_groups_copies_round_fills_and_patterns():
    blocks = chamber("""
fill = [{ from = [0, 1, 0, 0], to = [4, 1, 4, 1], block = [["brick", "sand"], "slate"], round = "xz" }]
[[group]]
at = [[0, 3, 0, 0], [0, 4, 0, 0]]
fill = [{ from = [0, 0, 0, 0], block = "brass", copies = [2, 3], step = [[2, 0, 0, 0], [0, 0, 1, 1]] }]
""").blocks.array
    assert blocks[:3, 1, 2, 0].tolist() == [Block.BRICK, Block.SAND, Block.BRICK]
    assert (blocks[..., 1] == Block.SLATE).sum() == 21
    assert (blocks == Block.BRASS).sum() == 12 and blocks[2, 4, 2, 2] == Block.BRASS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DOOR, "no part is named 'go'"),
        ('solution = "wlak x=1"', "Did you mean 'walk'"),
        ('solution = "walk 1 2"', "An example: walk x=8"),
        ('solution = "take key"', "no body is named 'key'"),
        ('moves = ["slide"]\nidea = "turn"', "among the moves"),
        ('flat = "S#*"', "no floor leads"),
        ('fill = [{ from = [0, 0, 0, 0], block = "sand", copies = 3 }]', "give a step"),
        (
            'solid = [{ shape = "ball", size = 1, at = [0, 0, 0, 0], copies = [999, 999], '
            "step = [[1, 0, 0, 0], [0, 1, 0, 0]] }]",
            "limits",
        ),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(BadInputError, match=words):
        chamber(text)
