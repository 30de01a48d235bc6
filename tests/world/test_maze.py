import hashlib
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from game.errors import BadInputError
from game.space.axes import Face
from game.world.blocks import Block
from game.world.collider import FLYER, WALKER, overlaps
from game.world.maze import MazeRecipe, MazeStyle, carve, make_maze, parse_size
from game.world.rooms import Rooms, room_looks
from tests.landscape import make_landscape

recipes = st.builds(
    MazeRecipe, st.tuples(*[st.integers(1, 3)] * 4), st.integers(0, 10**6), room=st.integers(1, 5)
)


@given(recipes)
def test_a_maze_is_a_spanning_tree_with_its_goal_farthest_from_the_start(recipe):
    world = make_maze(recipe)
    rooms = Rooms.of(world)
    distances = rooms.distances((0, 0, 0, 0))
    (goal,) = world.blocks.find(Block.GOAL)
    assert world.blocks.array.shape == tuple(count * (recipe.room + 1) + 1 for count in recipe.size)
    assert rooms.doors.sum() == math.prod(recipe.size) - 1
    assert distances[rooms.at(goal + 0.5)] == distances.max() < math.inf
    assert ndimage.label(np.isin(world.blocks.array, (Block.AIR, Block.GOAL)))[1] == 1
    assert rooms.at(world.start) == (0, 0, 0, 0)


@given(recipes.filter(lambda recipe: recipe.room >= 3))
def test_each_room_has_one_lamp_and_the_start_is_free(recipe):
    world = make_maze(recipe)
    rooms = Rooms.of(world)
    assert sorted(rooms.at(lamp + 0.5) for lamp in world.blocks.find(Block.LAMP)) == list(
        np.ndindex(recipe.size)
    )
    assert not overlaps(world, FLYER, world.start)


def test_a_door_is_the_whole_wall():
    blocks = make_maze(MazeRecipe((1, 1, 1, 2))).blocks.array
    assert not blocks[1:8, 1:8, 1:8, 8].any()


def test_a_long_corridor_needs_no_recursion():
    assert carve(MazeRecipe((5000, 1, 1, 1))).doors.sum() == 4999


@pytest.mark.parametrize("style", [style for style in MazeStyle if style is not MazeStyle.HALLS])
def test_every_style_without_loops_has_the_same_doors(style):
    recipe = MazeRecipe((2, 2, 2, 2), 9, style)
    assert np.array_equal(Rooms.of(make_maze(recipe)).doors, carve(MazeRecipe((2, 2, 2, 2), 9)).doors)


def test_a_seed_gives_the_same_maze_in_every_release():
    assert hashlib.sha256(carve(MazeRecipe(seed=1)).doors.tobytes()).hexdigest()[:16] == "625d25e2509bd09b"
    assert (
        hashlib.sha256(make_maze(MazeRecipe(seed=1)).blocks.array.tobytes()).hexdigest()[:16]
        == "92647217a339818c"
    )


def test_neighbouring_rooms_differ_in_hue():
    hues = room_looks(make_maze(MazeRecipe(room=1))).hues
    assert all(np.diff(hues.astype(int), axis=axis).all() for axis in range(4))


@pytest.mark.parametrize("seed", range(12))
def test_a_maze_opens_on_a_door(seed):
    world = make_maze(MazeRecipe((2, 2, 2, 2), seed))
    exits = Rooms.of(world).exits((0, 0, 0, 0))
    ahead = max(world.facing[:, 2] @ face.normal for face in exits)
    assert ahead > (0.4 if exits == [Face.PLUS_Y] else 0.9)


@pytest.mark.parametrize("text", ["3x3x3", "3x0x3x3", "axbxcxd", "", "3x3x3x-1"])
def test_a_bad_size_is_named(text):
    with pytest.raises(BadInputError, match="3x3x3x3"):
        parse_size(text)


def test_the_landscape_has_hills_caves_and_trees():
    world = make_landscape(4)
    rock = np.isin(world.blocks.array, (Block.STONE, Block.GRASS, Block.SAND, Block.MARBLE))
    heights = (rock * np.arange(32)[:, None, None]).max(axis=1)
    assert world.blocks.array.shape == (64, 32, 64, 32)
    assert all(np.ptp(heights, axis=axis).mean() > 3 for axis in range(3))
    assert 0.02 < 1 - rock.sum() / (heights + 1).sum() < 0.2
    assert {Block.WOOD, Block.LEAVES} <= set(np.unique(world.blocks.array))
    assert not overlaps(world, WALKER, world.start)
    assert np.array_equal(world.blocks.array, make_landscape(4).blocks.array)
