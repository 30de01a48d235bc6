"""Routes in worlds without rooms, floor plans, and the stairs of a walking maze."""

import numpy as np
import pytest

from game.roam.command import Command, OneShot
from game.roam.events import EventKind
from game.roam.routes.search import WORK_PER_TICK
from game.roam.run import Run
from game.space.frames import Pose
from game.world import storeys
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.scene import Scene
from game.world.shapes import Box, Sphere
from tests.landscape import make_landscape
from tests.worlds import do, follow_a_hint, heard


def hall(walk, goal=(5, 1, 10, 2), **more):
    blocks = np.pad(np.zeros((9, 9, 11, 7), np.uint8), 1, constant_values=Block.WALL)
    blocks[goal] = Block.GOAL
    return Scene(DenseGrid(blocks), np.array([5.5, 2.56, 2.5, 2.5]), walk=walk, **more)


def flown(world):
    run = Run(world)
    run.step(Command(one_shots=(OneShot.AUTOPILOT,)))
    while run.navigator.pilot:
        assert run.seconds < 120
        run.step(Command())
    return run


@pytest.mark.parametrize("walk", [False, True])
def test_the_route_goes_round_a_wall_through_w(walk):
    world = hall(walk)
    world.blocks.array[:, :, 6, :6] = Block.WALL
    assert flown(world).at_goal
    run = Run(world)
    while not run.at_goal:
        assert run.seconds < 120
        follow_a_hint(run)


def test_the_route_goes_round_a_thin_shape_to_a_goal_that_is_one():
    sheet = Box(np.array([5.5, 5.5, 6, 2.5]), np.array([6, 6, 0.02, 2.5]))
    world = hall(False, shapes=(sheet, Sphere(np.array([3.2, 6, 10, 2.2]), 0.4, Block.GOAL)))
    world.blocks.array[world.blocks.array == Block.GOAL] = 0
    assert flown(world).at_goal


@pytest.mark.parametrize("way", ["halves", "jumps", "ladder"])
def test_a_walker_climbs_a_cliff_and_drops_off_its_far_side(way):
    world = hall(True, goal=(5, 1, 11, 2))
    world.blocks.array[:, 1:4, 7:9] = Block.STONE
    assert not flown(world).at_goal
    if way == "ladder":
        world.blocks.array[2, 1:4, 6, 5] = Block.LADDER
    for step in range(6 * (way != "ladder")):
        world.blocks.array[2 + step, 1 : 1 + (step + 1) // 2, 6, 5] = Block.STONE
        if way == "halves" and step % 2 == 0:
            world.blocks.array[2 + step, 1 + step // 2, 6, 5] = Block.LOWER_HALF
    run = flown(world)
    assert run.at_goal and run.player.mover.walking


def test_a_sealed_goal_is_said_to_be():
    world = hall(False)
    world.blocks.array[:, :, 6] = Block.GLASS
    run = Run(world)
    do(run, OneShot.HINT)
    assert EventKind.NO_WAY in heard(run) and EventKind.PILOT_STUCK in heard(flown(world))


@pytest.mark.parametrize("walk", [False, True])
def test_a_route_across_the_landscape_is_sought_in_small_pieces(walk):
    world = make_landscape(1)
    world.walk = walk
    ground = np.flatnonzero(world.blocks.array[22, :, 24, 10])[0:1].item()
    height = ground + int((world.blocks.array[22, ground:, 24, 10] == 0).argmax())
    world.blocks.array[22, height, 24, 10] = Block.GOAL
    pieces = list(Run(world).guide.route(world.start, walk))
    assert sum(pieces) > 20 * WORK_PER_TICK and max(pieces) < 2.5 * WORK_PER_TICK
    assert flown(world).at_goal


@pytest.mark.parametrize("storey", [0, 1])
@pytest.mark.parametrize("rise", [1, -1])
def test_holding_up_or_down_takes_a_spiral_stair(storey, rise):
    world = make_maze(MazeRecipe((1, 4, 1, 1), 0, MazeStyle.STOREYS))
    rooms = Run(world).guide.rooms
    steps = storeys.route_up(rooms, (0, storey, 0, 0))[::rise]
    run = Run(world, pose=Pose(steps[0] + [0.2, 1.56, -0.2, 1.3], np.eye(4)))
    while abs(run.pose.eye - [0, 1.55, 0, 0] - steps[-1])[:3].max() > 0.4:
        assert run.seconds < 8
        run.step(Command((0, rise, 0, 0)))
    assert run.log.fair
