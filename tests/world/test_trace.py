"""The one ray query."""

from itertools import combinations, product

import numpy as np
import pytest
from pytest import approx

from game.roam.bodies import LiveBody
from game.space.axes import Face
from game.space.frames import parse_turns
from game.world.blocks import BOTTOMS, STOPS_LIGHT, TOPS, Block
from game.world.grid import DenseGrid
from game.world.rigid import RigidBody, part_of
from game.world.scene import Scene
from game.world.shapes import Sphere
from game.world.trace import Mask, is_clear, trace
from tests.worlds import scattered

ANA = Face.ANA.normal


def air(*size):
    return Scene(DenseGrid(np.zeros(size or (6, 6, 6, 6), np.uint8)))


def test_it_agrees_with_trying_every_block():
    rng, met = np.random.default_rng(0), 0
    scene = scattered(rng, (6, 6, 6, 6), 0.15, (1, 4, 6, 7, 8))
    cells = np.argwhere(STOPS_LIGHT[scene.blocks.array])
    kinds, up = scene.blocks.take(cells), np.eye(4)[1]
    lows, highs = cells + np.outer(BOTTOMS[kinds], up), cells + 1 - np.outer(1 - TOPS[kinds], up)
    for _ in range(300):
        start = rng.uniform(-4, 10, 4)
        direction = rng.uniform(1, 5, 4) - start
        direction /= np.linalg.norm(direction)
        sides = (np.array([lows, highs]) - start) / direction
        near, far = sides.min(axis=0).max(axis=1), sides.max(axis=0).min(axis=1)
        expected = near[(near >= 0) & (near < far)].min(initial=np.inf)
        hit = trace(scene, start, direction, Mask.OPAQUE)
        assert (hit.distance if hit else np.inf) == approx(expected)
        met += hit is not None
    assert met > 100


@pytest.mark.parametrize("axes", list(combinations(range(4), 2)))
@pytest.mark.parametrize("signs", list(product((-1, 1), repeat=2)))
def test_no_ray_leaks_between_two_blocks_that_meet_at_an_edge(axes, signs):
    scene, steps = air(), [sign * np.eye(4, dtype=int)[axis] for axis, sign in zip(axes, signs, strict=True)]
    direction = sum(steps) / 2**0.5
    scene.blocks.array[tuple(3 + steps[0])] = Block.STONE
    assert trace(scene, np.full(4, 3.5), direction, Mask.OPAQUE) is None  # one alone is only grazed
    scene.blocks.array[tuple(3 + steps[1])] = Block.STONE
    assert trace(scene, np.full(4, 3.5), direction, Mask.OPAQUE).distance == approx(0.5**0.5)


def test_a_ray_leaves_the_block_that_it_starts_in_but_not_one_that_it_starts_against():
    scene = air()
    scene.blocks.array[1, 1, 1, 2] = Block.LAMP
    assert trace(scene, np.array([1.5, 1.25, 1.5, 2.5]), np.eye(4)[1], Mask.OPAQUE) is None
    hit = trace(scene, np.array([1.5, 1.5, 1.5, 2]), ANA, Mask.OPAQUE)
    assert (hit.distance, hit.cell, hit.face, hit.material) == (0, (1, 1, 1, 2), Face.KATA, Block.LAMP)


@pytest.mark.parametrize(
    ("block", "stopped"),
    [
        (Block.STONE, [True, True, True]),
        (Block.GLASS, [False, True, True]),
        (Block.LADDER, [False, False, True]),
    ],
)
def test_the_mask_chooses_what_stops_it(block, stopped):
    scene = air()
    scene.blocks.array[..., 3] = block
    ends = np.full(4, 0.5), np.full(4, 5.5)
    assert [not is_clear(scene, *ends, mask) for mask in (Mask.OPAQUE, Mask.SOLID, Mask.AIM)] == stopped


def test_it_has_no_range_of_its_own():
    scene = air(1, 1, 1, 3000)
    scene.blocks.array[..., -1] = Block.STONE
    assert trace(scene, np.array([0.5, 0.5, 0.5, -5000]), ANA, Mask.OPAQUE).distance == approx(7999)


def test_the_nearest_of_shapes_and_entities_is_met():
    def body(shape, size, at, turn=""):
        rigid = RigidBody((part_of(shape, size),), np.array(at, float), parse_turns(turn))
        return LiveBody(0, rigid, rigid.at, rigid.frame)

    scene, bodies = air(), [body("ball", 2, (8, 8, 8, 9)), body("box", 1, (8, 8, 8, 5), "xw=45")]
    scene.shapes = (Sphere(np.array([8, 9.5, 8, 3]), 0.7),)

    def met(y, direction=ANA, reach=np.inf):
        hit = trace(scene, np.array([8, y, 8, 0]), direction, Mask.SOLID, reach, bodies)
        return hit and (hit.entity, hit.distance)

    assert met(8) == (bodies[1], approx(5 - 0.5**0.5))
    assert met(8.6) == (bodies[0], approx(8.2))
    assert met(8.9) == (None, approx(3 - 0.13**0.5))
    assert met(6) is met(8, reach=4) is met(8, -ANA) is None
