import itertools

import numpy as np
import pytest

from game.space.axes import Face
from game.world.blocks import Block
from game.world.collider import FLYER, WALKER, free_spot, overlaps, slide
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.shapes import Box
from tests.worlds import room, scattered, some_shapes

SOLIDS = [block for block in Block if block.properties.solid]


def inside_anything(world, body, eye):
    """Worked out apart from the code under test."""
    low, high = np.array(body.bounds(eye))
    cells = np.argwhere(np.isin(world.blocks.array, SOLIDS))
    kinds = world.blocks.array[tuple(cells.T)]
    bottoms, tops = (
        cells + np.outer(kinds == 7, [0, 0.5, 0, 0]),
        cells + 1 - np.outer(kinds == 6, [0, 0.5, 0, 0]),
    )
    spine = eye + np.outer(np.linspace(0.3 - body.below, body.above - 0.3, 30), [0, 1, 0, 0])
    in_shape = any(shape.distance(spine).min() < 0.28 for shape in world.shapes)
    return in_shape or ((low < tops) & (high > bottoms)).all(axis=1).any()


@pytest.mark.parametrize("body", [FLYER, WALKER])
@pytest.mark.parametrize("shapes", [0, 10])
def test_the_body_never_enters_anything(body, shapes):
    rng = np.random.default_rng(shapes)
    world = scattered(rng, (7, 7, 7, 7), 0.1, SOLIDS)
    world.blocks = DenseGrid(np.pad(world.blocks.array, 1, constant_values=Block.GLASS))
    world.shapes = some_shapes(rng, shapes, 1, 8, (Block.WALL, Block.GLASS, Block.MIRROR))
    eye, travelled = free_spot(world, body, np.full(4, 4.5)), 0
    for _ in range(300):
        direction = rng.integers(-1, 2, 4) if rng.random() < 0.5 else rng.normal(size=4)
        moved = slide(world, body, eye, direction * rng.choice([0.01, 0.1, 0.5, 1, 12])).eye
        travelled, eye = travelled + np.linalg.norm(moved - eye), moved
        assert not inside_anything(world, body, eye)
        assert (eye > 1).all() and (eye < 8).all()
    assert travelled > 100


@pytest.mark.parametrize("face", Face)
def test_touch_slide_and_back_away(face):
    world, along = room(), Face((face + 2) % 8).normal
    touching = slide(world, FLYER, world.start, 50 * face.normal)
    assert touching.stopped == {face}
    assert (touching.eye - world.start) @ face.normal == pytest.approx(4.2, abs=1e-3)
    assert slide(world, FLYER, touching.eye, face.normal + along).eye == pytest.approx(touching.eye + along)
    assert slide(world, FLYER, touching.eye, -face.normal).eye == pytest.approx(touching.eye - face.normal)


def test_no_way_through_a_diagonal_seam():
    blocks = np.ones((4, 3, 3, 4), np.uint8)
    blocks[1, 1, 1, 1] = blocks[2, 1, 1, 2] = 0
    for speed in (0.05, 0.7, 1, 30):
        assert (
            slide(Scene(DenseGrid(blocks)), FLYER, np.full(4, 1.5), np.array([speed, 0, 0, speed])).eye.max()
            < 1.71
        )


def test_the_thinnest_shape_stops_the_fastest_body():
    world = room(shapes=(Box(np.array([5.5, 5.5, 5.5, 7]), np.array([9, 9, 9, 0.001])),))
    assert slide(world, FLYER, world.start, 100 * Face.ANA.normal).eye[3] == pytest.approx(6.7, abs=0.01)


def test_a_free_spot_is_found_from_anywhere():
    solid = Scene(DenseGrid(np.ones((3, 3, 3, 3), np.uint8)))
    for world, body in itertools.product((solid, room(3)), (FLYER, WALKER)):
        assert not overlaps(world, body, free_spot(world, body, np.full(4, 0.5)))
