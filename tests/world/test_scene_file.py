import math
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from game.errors import BadInputError, NewerFormatError
from game.space.frames import parse_turns
from game.space.regular import box
from game.storage.scenes import read_scene
from game.world.blocks import Block
from tests.space.test_polytopes import as_off, duoprism

HEAD = 'format = 1\nsize = [8, 8, 8, 8]\n[[fill]]\nfrom = [0, 0, 0, 0]\nto = [7, 0, 7, 7]\nblock = "stone"\n'
BALL = '[[body]]\nshape = "ball"\nat = [4, 3, 4, 4]\n'
MANUAL = Path(__file__).parents[2] / "docs" / "scenes.md"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "toys.toml").write_bytes(text.encode())
        return read_scene(tmp_path / "toys.toml")

    (tmp_path / "star.off").write_text(as_off(duoprism(5, 2)))
    (tmp_path / "brick.off").write_text("\ufeff" + as_off(box(np.array([1, 2, 2, 4.0]))), encoding="utf-8")
    return read


def test_the_manuals_scene_means_what_it_says(read):
    head, blocks, copies, *bodies = re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    patterned = read(head + copies)
    assert len(patterned.shapes) == 4 and len(patterned.blocks.find(Block.MARBLE)) == 4 * 4 * 6
    scene = read("\n".join([head, blocks, *bodies]))
    world, (brick, dumbbell) = scene, scene.bodies
    assert (world.name, world.walk, scene.entities[0].text) == ("Two toys", True, "Slide ana")
    assert (world.blocks.array[:, 0] == Block.STONE).all() and np.count_nonzero(
        world.blocks.array
    ) == 16**3 + 1
    assert world.shapes[0].half == approx([2, 0.25, 2, 3]) and len(world.spotlights) == 1
    assert (brick.mass, brick.hypervolume) == approx((1, 2))
    assert brick.frame == approx(parse_turns("xy=20,zw=10"))
    assert brick.spin == approx([0, 0, math.pi / 2, 0, 0, 0])
    assert [part.at[0] for part in dumbbell.parts] == approx([0, -1, 1])
    assert dumbbell.parts[1].colour == (1, 215 / 255, 0)


def test_mass_and_moments_follow_the_shape(read):
    parts = (
        '[[body.part]]\nshape = "box"\n[[body.part]]\nshape = "box"\nsize = [3, 1, 1, 1]\nat = [2, 0, 0, 0]\n'
    )
    brick = BALL.replace("ball", "brick.off") + "size = 2.5\n"
    ball, bar, brick = read(f"{HEAD}{BALL}size = 2\n[[body]]\nat = [4, 5, 4, 4]\n{parts}{brick}").bodies
    assert (ball.mass, bar.mass, brick.mass) == approx((math.pi**2 / 2, 4, 1))
    assert ball.moments == approx(np.eye(4) / 6)
    assert bar.moments == approx(np.diag([16, 1, 1, 1]) / 12)
    assert brick.moments == approx(np.diag([0.25, 1, 1, 4]) / 12)


def test_a_scene_as_people_type_it(read):
    fill = '[[Fill]]\nFROM = [7.0, 0, 7, 7]\nTo = [0, 0, 0, 0]\nBlock = " Rose_Glass"\n'
    body = '[Body]\nShape = "24 Cell"\nAt = [4, 3, 4, 4]\nColor = "Red"\nspin = "WX = 90,"\nmass = "2"\n'
    scene = read(f"\ufeffFormat = 1\nSize = 8\n{fill}{body}".replace("\n", "\r\n"))
    assert (scene.blocks.array[:, 0] == Block.ROSE_GLASS).all()
    (die,) = scene.bodies
    assert (len(die.parts[0].polytope.cells), die.colour, die.mass) == (24, (1, 0, 0), approx(2))
    assert die.spin[2] == approx(-math.pi / 2)


def test_bodies_may_touch_a_wall_and_fixed_ones_lie_in_it(read):
    resting, buried = (BALL.replace("3", y) for y in ("1.45", "0.5"))
    assert len(read(f"{HEAD}{resting}{buried}fixed = true").bodies) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + BALL + BALL + "bounse = 1", "[[body]] 2: there is no key 'bounse'. Did you mean 'bounce'?"),
        (
            HEAD + BALL.replace("3", "1.1"),
            "[[body]] 1: at: the body is inside the stone block at [3, 0, 3, 3]",
        ),
        (HEAD + BALL + "size = 0", "[[body]] 1: size: 0 is not a number from 0.02"),
        (HEAD + BALL + "size = 40", "size: 40 is over the limit of 32"),
        (HEAD + BALL + "size = [1, 2, 1, 1]", "size: only a box has four edges"),
        (HEAD + BALL + "mass = nan", "mass: nan is not a number"),
        (HEAD + BALL + "velocity = [150, 150, 0, 0]", "velocity: the limit is 200"),
        (HEAD + BALL + "velocity = [1, 0, 0]", "velocity: [1, 0, 0] is not four numbers"),
        (HEAD + BALL + 'spin = "xq=3"', "spin: 'xq=3' is not a plane"),
        (HEAD + BALL + 'spin = "xw=1e9"', "spin: the limit is 7,200"),
        (HEAD + BALL + 'turn = "30"', "turn: the turn '30'"),
        (HEAD + BALL + 'colour = "reddish"', "colour: 'reddish' is not a colour"),
        (HEAD + BALL + "AT = [1, 1, 1, 1]", "'at' is given twice"),
        (HEAD + BALL.replace("ball", "star.off"), "[[body]] 1: shape: star.off is not convex"),
        (HEAD + BALL.replace("ball", "gone.off"), "gone.off: cannot be read"),
        (HEAD + BALL.replace("ball", "bal"), "shape: 'bal' is not known. Did you mean 'ball'?"),
        (HEAD + BALL.replace('"ball"', "“ball”"), "“"),
        (HEAD + '[[body]]\nshape = "ball"', "[[body]] 1: 'at' is missing"),
        (
            HEAD + "[[body]]\nat = [4, 4, 4, 4]\n[[body.part]]\nsize = 1",
            "[[body.part]] 1: 'shape' is missing",
        ),
        (HEAD + BALL * 300, "body: over 20,000 pairs of parts begin inside each other"),
        (HEAD + BALL * 1001, "body: there are 1,001, and the limit is 1,000"),
        (HEAD + BALL.replace("body", "bodies"), "Did you mean 'body'?"),
        (HEAD.replace("7, 0", "8, 0"), "[[fill]] 1: to: [8, 0, 7, 7] is outside the size"),
        (HEAD.replace("stone", "glas"), "[[fill]] 1: block: 'glas' is not known. Did you mean 'glass'?"),
        (HEAD.replace("8", "800"), "size: a world of 800x800x800x800 cells is too large"),
        ("size = 8", "'format' is missing"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_is_named_with_its_table_and_key(read, text, message):
    with pytest.raises(BadInputError, match=f"toys.toml: .*{re.escape(message)}"):
        read(text)


def test_a_newer_format_is_refused_whatever_it_holds(read):
    with pytest.raises(NewerFormatError):
        read("format = 2\nwind = 3")


def test_a_tree_is_round_in_w_grows_only_into_air_and_is_cut_off_at_the_edge(read):
    wall = 'fill = [{ from = [0, 0, 0, 0], to = [11, 9, 0, 11], block = "brick" }]'
    blocks = read(
        f'format = 1\nsize = 12\n{wall}\ntree = [{{ at = [6, 0, 1, 6], kind = "cherry" }}]'
    ).blocks.array
    crown = (blocks == Block.BLOSSOM).sum(axis=(0, 1, 2))
    assert crown[6] > crown[9] > crown[11] == 0 and (blocks[:, :10, 0] == Block.BRICK).all()
    assert blocks[6, 0, 1, 6] == Block.PINE_WOOD
