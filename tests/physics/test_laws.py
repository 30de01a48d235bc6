"""The physics against closed forms."""

import math

import numpy as np
import pytest
from pytest import approx

from game.physics.simulation import TICK, Simulation
from game.space.frames import parse_turns
from game.space.regular import REGULAR, regular
from game.world.blocks import Block
from game.world.shapes import Box, Sphere
from tests.physics.scenes import after, any_frame, dumbbell, empty, floored, pile, run, totals, toy, v


def test_a_thrown_body_follows_its_parabola_at_any_tick():
    for slowing in (1, 5):
        simulation = Simulation(empty(), [toy("box", (0, 9, 0, 0), velocity=v(1, 2, 0, -3))], drag=0)
        poses = run(simulation, slowing, seconds=TICK / slowing)
        assert poses.at[0] == approx([1, 9 + 2 - 4.9, 0, -3])


def test_spin_carries_the_first_axis_toward_the_second():
    spin = np.radians([0, 0, 90, -30, 0, 0])
    poses = after(1, empty(), toy("box", (8, 8, 8, 8), spin=spin), gravity=0, drag=0)
    assert poses.frames[0] == approx(parse_turns("xw=90,yz=-30"), abs=1e-6)


@pytest.mark.parametrize(("friction", "share"), [(0.6, 3 / 4), (0, 1)])
def test_a_ball_rolls_down_a_slope_at_three_quarters_of_sliding(friction, share):
    frame, world = parse_turns("yw=20"), empty()
    world.shapes = (Box(v(8, 8, 8, 8), v(3, 0.5, 3, 9), axes=frame),)
    ball = toy("ball", v(8, 8, 8, 8) + frame[:, 1], friction=friction)
    speed = after(2, world, ball, drag=0).velocities[0] @ frame[:, 3]
    assert speed == approx(2 * share * 9.8 * math.sin(math.radians(20)), rel=2e-3)


def test_a_box_slides_as_far_as_friction_allows():
    poses = after(2, floored(), toy("box", (8, 1.5, 8, 3), velocity=v(3, 0, 0, 4), friction=0.4), drag=0)
    assert poses.at[0] == approx(v(8, 1.5, 8, 3) + v(0.6, 0, 0, 0.8) * 25 / (2 * 0.4 * 9.8), abs=0.03)


def test_a_free_body_keeps_its_angular_momentum_and_energy_while_it_tumbles():
    spin = v(1, -2, 3, 0.5, 2, -1)
    for body in (
        toy("box", (8, 8, 8, 8), (0.5, 1, 1.5, 2.5), "xy=20", spin=spin),
        dumbbell((8,) * 4, spin=spin),
    ):
        simulation = Simulation(empty(), [body], gravity=0, drag=0)
        assert simulation.poses().spins[0] == approx(spin)
        before, poses = totals(simulation.poses(), 0), run(simulation, 20)
        assert np.abs(poses.spins[0] - spin).max() > 0.2
        assert totals(poses, 0)[0] == approx(before[0], rel=1e-4)
        assert totals(poses, 0)[2] == approx(before[2])


@pytest.mark.parametrize("shape", ["ball", "box", "5-cell", "24-cell"])
@pytest.mark.parametrize("bounce", [0, 1])
def test_collisions_keep_momentum_and_elastic_ones_energy(shape, bounce):
    made = {"bounce": bounce, "friction": 0 if bounce else 0.6}
    first = toy(shape, (4, 8, 8, 8), 1.2, "xw=25,yz=10,xy=15", velocity=v(4, 0, 0, 0), **made)
    second = toy(shape, (7, 8.1, 8, 8.2), 1, "xz=40,zw=20", velocity=v(-1, 0, 0, 0), density=3, **made)
    simulation = Simulation(empty(), [first, second], gravity=0, drag=0)
    before, poses = totals(simulation.poses(), 0), run(simulation, 2)
    energy, momentum, angular = totals(poses, 0)
    assert poses.velocities[0, 0] < 3.5
    assert momentum == approx(before[1], abs=1e-9)
    assert angular == approx(before[2], abs=0.005 * np.abs(before[2]).max())
    assert energy == approx(before[0], rel=0.01) if bounce else energy < before[0]


@pytest.mark.parametrize("shape", ["ball", "box"])
def test_a_bounce_reaches_the_square_of_its_share_of_the_height(shape):
    simulation = Simulation(floored(), [toy(shape, (8, 5.5, 8, 8), bounce=0.8)], drag=0)
    run(simulation, 1)
    assert max(run(simulation, TICK).at[0, 1] for _ in range(60)) - 1.5 == approx(0.64 * 4, abs=0.03)


def test_a_cradle_hands_the_blow_to_its_last_ball():
    made = {"bounce": 1, "friction": 0}
    row = [toy("ball", (8, 1.5, 8, w), **made) for w in (5, 6, 7, 8)]
    poses = after(1.5, floored(), toy("ball", (8, 1.5, 8, 2), velocity=v(0, 0, 0, 2), **made), *row, drag=0)
    assert poses.velocities[:, 3] == approx([0, 0, 0, 0, 2], abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_tower_of_five_turned_tesseracts_stands_even_if_kept_awake(seed):
    angles = np.random.default_rng(seed).uniform(0, 90, (5, 3))
    turns = ["xz={},xw={},zw={}".format(*three) for three in angles]
    tower = [toy("box", (8, 1.5 + n, 8, 8), turn=turn) for n, turn in enumerate(turns)]
    assert after(3, floored(), *tower).asleep.all()
    simulation = Simulation(floored(), tower)
    for _ in range(80):
        simulation.wake(v(0, 0, 0, 0), v(16, 16, 16, 16))
        poses = run(simulation, 0.25)
    assert poses.at == approx(np.array([body.at for body in tower]), abs=0.02)


@pytest.mark.parametrize("past", [-0.15, -0.02, 0.02, 0.15])
def test_a_box_topples_over_a_ledge_in_w_exactly_when_its_centre_is_past_it(past):
    world = floored()
    world.blocks.array[:, :4, :, :8] = Block.STONE
    height = after(5, world, toy("box", (8, 4.5, 8, 8 + past))).at[0, 1]
    assert height == approx(1.5 if past > 0 else 4.5, abs=0.005)


@pytest.mark.parametrize("name", REGULAR)
def test_each_polytope_comes_to_rest_on_a_cell(name):
    rng = np.random.default_rng(1)
    for _ in range(4):
        die = toy(name, (12, 3, 12, 12), 1.5, any_frame(rng), spin=2 * rng.normal(size=6))
        poses = after(20, floored(24), die)
        assert poses.asleep[0]
        assert poses.at[0, 1] == approx(1 + 1.5 * regular(name).offsets[0], abs=0.002)
        assert (regular(name).normals @ poses.frames[0][1]).min() == approx(-1, abs=1e-4)


@pytest.mark.parametrize("shape", ["ball", "box", "5-cell"])
def test_a_small_fast_body_never_passes_a_wall_one_block_thick(shape):
    rng, world = np.random.default_rng(2), floored()
    world.blocks.array[:, :, :, 8] = Block.GLASS
    for _ in range(40):
        velocity, at = (
            v(*rng.uniform(-8, 8, 3), 40),
            (8, rng.choice([1.15, 6]), 8, rng.uniform(5, 7)),
        )
        body = toy(shape, at, 0.15, any_frame(rng), velocity=velocity, spin=10 * rng.normal(size=6))
        assert after(0.25, world, body).at[0, 3] < 8


def test_a_resting_body_is_not_knocked_through_a_wall():
    world = floored()
    world.blocks.array[:, :, :, 8] = Block.WALL
    for start in np.linspace(3, 4, 9):
        bullet = toy("ball", (8, 1.2, 8, start), 0.4, velocity=v(0, 0, 0, 40), density=5, bounce=1)
        assert after(0.3, world, bullet, toy("ball", (8, 1.2, 8, 7.6), 0.4)).at[:, 3].max() < 8


@pytest.mark.parametrize("shape", ["ball", "box", "16-cell"])
def test_nothing_catches_on_the_seams_of_a_patchwork_floor(shape):
    world, rng = empty(20), np.random.default_rng(3)
    world.blocks.array[:, 0] = rng.choice([Block.STONE, Block.UPPER_HALF, Block.GLASS], (20, 20, 20))
    world.blocks.array[:, 0, 9:][rng.random((20, 11, 20)) < 0.5] = (
        Block.AIR
    )  # a ragged edge, so that boxes are many
    height = 1 + {"ball": 0.5, "box": 0.5, "16-cell": 0.25}[shape]
    body = toy(shape, (2, height, 8.7, 2), 1, "xw=10,xz=25", velocity=v(3, 0, 0, 4), friction=0)
    poses = after(3, world, body, drag=0)
    assert poses.velocities[0] == approx([3, 0, 0, 4], abs=0.02)


def test_every_solid_block_holds_a_body_at_its_top():
    for block in set(Block) - {Block.CLEAR_WATER}:  # in which it floats
        properties = block.properties
        world = floored(4)
        world.blocks.array[2, 1, 2, 2] = block
        height = after(2, world, toy("box", (2.5, 3, 2.5, 2.5), 0.4)).at[0, 1]
        assert height == approx(1.2 + properties.top, abs=0.002), block


def test_a_fixed_ball_and_a_fixed_body_hold_what_lands_on_them():
    world = empty()
    world.shapes = (Sphere(v(3, 0, 3, 3), 2),)
    table = toy("box", (9, 1, 9, 9), 2, fixed=True, velocity=v(1, 0, 0, 0))
    poses = after(
        2, world, toy("box", (3, 3, 3, 3)), table, toy("ball", (9, 4, 9, 8.5)), dumbbell((9, 3, 9.8, 9.8))
    )
    assert poses.at == approx(
        np.array([[3, 2.5, 3, 3], table.at, [9, 2.5, 9, 8.5], [9, 2.3, 9.8, 9.8]]), abs=0.01
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_random_pile_never_gains_energy_and_stays_in_its_pit(seed):
    simulation = Simulation(*pile(20, seed), drag=0)
    energies = np.array([totals(run(simulation, 0.1))[0] for _ in range(60)])
    # Undoing an overlap lifts a body a little.
    assert (energies - np.minimum.accumulate(energies)).max() < 0.002 * energies[0]
    at = simulation.poses().at
    assert at.min() > 1.1 and at[:, [0, 2, 3]].max() < 3.9


def test_the_same_scene_gives_the_same_run():
    first, second = (run(Simulation(*pile(12, 7)), 2) for _ in range(2))
    assert np.array_equal(first.at, second.at) and np.array_equal(first.frames, second.frames)


@pytest.mark.parametrize("shape", ["ball", "box", "600-cell"])
def test_bodies_that_begin_in_one_place_part_gently(shape):
    poses = after(2, empty(), *[toy(shape, (8, 8, 8, 8))] * 2, gravity=0)
    assert math.dist(*poses.at) > 0.9 and np.abs(poses.velocities).max() < 0.5


def test_a_box_slides_from_one_fixed_slab_to_the_next():
    slabs = [toy("box", (8, 1, 8, w), (3, 1, 3, 2), fixed=True) for w in range(2, 15, 2)]
    box = toy("box", (8, 2, 8, 2), turn="xw=20", velocity=v(0, 0, 0, 5), friction=0)
    for bodies, row in (([box, *slabs], 0), ([*slabs, box], -1)):
        assert after(2, empty(), *bodies, drag=0).velocities[row] == approx([0, 0, 0, 5], abs=0.02)


def test_a_heavy_box_rests_on_balls_four_hundred_times_lighter():
    balls = [
        toy("ball", (8 + x, 1.15, 8 + z, 8 + x * z / 0.3), 0.3) for x in (-0.3, 0.3) for z in (-0.3, 0.3)
    ]
    poses = after(4, floored(), toy("box", (8, 2.2, 8, 8), density=400 * balls[0].mass), *balls)
    assert poses.asleep.all() and poses.at[0, 1] == approx(1.8, abs=0.02)
