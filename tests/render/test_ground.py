"""The ground view's survey of the blocks, and the cut that keeps the player in sight."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.land.grid import LandGrid
from game.render.ground.camera import OrbitCamera
from game.render.ground.mesh import block_mesh
from game.render.ground.survey import Ground, Kind, survey
from game.render.palette import STANDARD
from game.space.axes import GROUND_AXES
from game.space.frames import ANA, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.maze import MazeRecipe, make_maze
from game.world.scene import Scene
from game.world.shapes import Sphere


def lawn(**more):
    blocks = np.zeros((20, 12, 20, 20), np.uint8)
    blocks[:, :3] = Block.GRASS
    return Scene(DenseGrid(blocks), **more)


def cell(ground, x, z, w):
    index = tuple(np.subtract((x, z, w), ground.low))
    return Kind(ground.kinds[index]), Block(ground.blocks[index])


def test_a_column_is_what_a_walker_would_meet_there():
    scene = lawn(shapes=(Sphere(np.array([3.5, 4.5, 3.5, 12.5]), 0.5, Block.BRASS),))
    blocks = scene.blocks.array
    blocks[12, 3, 10, 10] = Block.BRICK
    blocks[10, 3:8, 12, 8] = Block.WOOD
    blocks[9:12, 7, 11:14, 7:10] = Block.LEAVES
    blocks[5, 2, 5, 5] = Block.CLEAR_WATER
    blocks[6, :, 6, 6] = Block.AIR
    blocks[7, 4, 7, 7] = Block.GLASS
    ground = survey(scene, (10, 3, 10, 10), 12, on_foot=True)
    assert cell(ground, 12, 10, 10) == (Kind.WALL, Block.BRICK)
    assert cell(ground, 10, 12, 8) == (Kind.WALL, Block.WOOD)
    assert cell(ground, 9, 12, 8) == (Kind.OPEN, Block.GRASS)
    assert cell(ground, 5, 5, 5) == (Kind.WATER, Block.CLEAR_WATER)
    assert cell(ground, 6, 6, 6) == (Kind.VOID, Block.AIR)
    assert cell(ground, 7, 7, 7) == (Kind.GLASS, Block.GLASS)
    assert cell(ground, 3, 3, 12) == (Kind.WALL, Block.BRASS)


def test_a_slope_is_open_ground_and_a_cliff_is_a_wall():
    scene = lawn()
    for step in range(3):
        scene.blocks.array[:, 3 + step, :, 12 + step :] = Block.GRASS
    scene.blocks.array[:, 3:6, :, :4] = Block.STONE
    ground = survey(scene, (10, 3, 10, 10), 12, on_foot=True)
    assert [cell(ground, 10, 10, w)[0] for w in (2, 10, 16)] == [Kind.WALL, Kind.OPEN, Kind.OPEN]
    assert ground.rises[tuple((10, 10, 16) - ground.low)] == 3


def test_a_maze_shows_only_the_rooms_that_were_visited():
    ground = survey(make_maze(MazeRecipe((2, 1, 2, 2), 1)), (4, 4, 4, 4), 14, False, [(0, 0, 0, 0)])
    known = np.argwhere(ground.kinds != Kind.UNKNOWN) + ground.low
    assert (known.min(), known.max(), len(known)) == (0, 8, 9**3)


@pytest.mark.parametrize("seed", range(2))
@given(st.floats(-3.2, 3.2), st.floats(-1.39, 1.39), st.integers(-180, 180), st.integers(-180, 180))
@example(yaw=0.0, pitch=0.75, xw=120, zw=-155)  # the sheet is nearly edge on
def test_no_block_hides_the_player(seed, yaw, pitch, xw, zw):
    rng = np.random.default_rng(seed)
    kinds = rng.choice([Kind.OPEN, Kind.WALL], (13, 13, 13), p=[0.6, 0.4]).astype(np.uint8)
    kinds[6, 6, 6] = Kind.OPEN
    ground = Ground(np.zeros(3, int), kinds, np.ones_like(kinds), np.zeros(kinds.shape, int), 0 * kinds)
    camera = OrbitCamera(np.eye(3), yaw, pitch)
    player = rng.uniform(6.3, 6.7, 3)
    ana = parse_turns(f"xw={xw},zw={zw}")[GROUND_AXES, ANA]
    quads = block_mesh(ground, camera, player, ana, 6, STANDARD).opaque[:, :3].reshape(-1, 6, 3)
    sight = player - np.outer(np.arange(0, 12, 0.02), camera.axes[2])
    touched = (sight[:, None] > quads.min(axis=1) - 0.02) & (sight[:, None] < quads.max(axis=1) + 0.02)
    assert len(quads) > 100 and not touched.all(axis=-1).any()


@pytest.mark.parametrize("far", [0, 10**9 - 64])
def test_a_lake_far_below_shows_anywhere_in_the_land(far):
    def generate(level, key):
        chunk = np.zeros((16, 16, 16, 128), np.uint8)
        chunk[:8, :, :, :50] = Block.GRASS
        chunk[8:, :, :, :30] = Block.CLEAR_WATER
        return chunk

    corner = far // 16 * 16
    ground = survey(Scene(LandGrid(generate)), (corner + 5, 50, corner + 5, corner + 5), 5, on_foot=True)
    assert cell(ground, corner + 7, corner + 5, corner + 5) == (Kind.OPEN, Block.GRASS)
    assert cell(ground, corner + 8, corner + 5, corner + 5) == (Kind.WATER, Block.CLEAR_WATER)
