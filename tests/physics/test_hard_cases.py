"""Thin bodies, unequal masses, near misses, seams, rough ground and huge cells."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from game.physics.simulation import TICK, Simulation
from game.space.frames import parse_turns
from game.space.products import duoprism
from game.world.blocks import Block
from game.world.rigid import MAX_SPIN, BodyPart, RigidBody
from game.world.shapes import Box
from tests.physics.scenes import after, any_frame, empty, floored, run, totals, toy, v


def sealed_room():
    world = empty()
    world.blocks.array[:] = Block.STONE
    world.blocks.array[1:-1, 1:-1, 1:-1, 1:-1] = Block.AIR
    return world


def assert_never_gains_energy(bodies, seconds, drag=1):
    simulation = Simulation(sealed_room(), bodies, drag=drag)
    moments = [simulation.poses(), *(run(simulation, 0.1) for _ in range(10 * seconds))]
    energies = np.array([totals(poses)[0] for poses in moments])
    # Undoing an overlap lifts a body a little.
    assert (energies - np.minimum.accumulate(energies)).max() < 0.002 * energies[0]
    assert max(np.abs(poses.at - 8).max() for poses in moments) < 7
    return moments[-1]


def test_a_spinning_rod_lands():
    rod = toy("box", (8, 3, 8, 8), (4, 0.1, 0.1, 0.1), spin=np.radians([0, 720, 0, 0, 0, 0]))
    poses = assert_never_gains_energy([rod], 5)
    assert poses.asleep[0] and poses.at[0, 1] == approx(1.05, abs=0.001)


@pytest.mark.parametrize("seed", range(30))
def test_no_rod_plate_or_slab_gains_energy_from_a_spin_or_a_knock(seed):
    rng = np.random.default_rng(seed)
    long = rng.uniform(2, 6)
    size = np.full(4, long / rng.choice([10, 40, 100]))
    size[[0, 2, 3][: rng.integers(1, 4)]] = long
    made = {"friction": rng.choice([0, 0.6, 2]), "bounce": rng.choice([0, 0.2, 1])}
    if seed % 2:
        spin = rng.normal(size=6)
        spin *= rng.choice([0.1, 0.4, 1]) * MAX_SPIN / np.linalg.norm(spin)
        velocity = 10 * rng.normal(size=4)
        bodies = [toy("box", (8, 8, 8, 8), size, any_frame(rng), velocity=velocity, spin=spin, **made)]
    else:
        start = 8 + rng.uniform(-0.5, 0.5) * long, 1.5, 3, 8 + rng.uniform(-0.4, 0.4)
        hammer = toy(rng.choice(["box", "ball"]), start, velocity=v(0, 0, rng.uniform(8, 30), 0))
        bodies = [toy("box", (8, 1 + size[1] / 2, 8, 8), size, **made), hammer]
    assert_never_gains_energy(bodies, 2, drag=seed // 2 % 2)


@pytest.mark.parametrize(("small", "large"), [(0.25, 2), (1, 1), (0.05, 0.4)])
@pytest.mark.parametrize("ratio", [30, 5000])
@pytest.mark.parametrize("drop", [0, 0.5])
def test_a_heavy_box_never_sinks_into_a_light_one(small, large, ratio, drop):
    light = toy("box", (8, 1 + small / 2, 8, 8), small)
    height = 1 + small + large / 2
    heavy = toy("box", (8, height + drop, 8, 8), large, density=ratio * light.mass / large**4)
    simulation = Simulation(floored(), [light, heavy])
    assert min(run(simulation, TICK).at[1, 1] for _ in range(45)) > height - 0.05 * small
    poses = run(simulation, 4)
    assert poses.asleep.all() and poses.at[:, 1] == approx([light.at[1], height], abs=0.01 * small)


def test_a_heavy_box_that_pins_a_light_one_to_a_wall_stops_at_it():
    light = toy("box", (8, 8, 8, 14.875), 0.25)
    simulation = Simulation(sealed_room(), [light, toy("box", (8, 8, 8, 13), 2, velocity=v(0, 0, 0, 4))], 0)
    assert max(run(simulation, TICK).at[1, 3] for _ in range(30)) == approx(13.75, abs=0.0125)


def test_a_loaded_body_has_its_true_mass_when_it_moves():
    made = {"velocity": v(3, 0, 0, 0), "friction": 0.3}
    sledge = toy("box", (3, 1.1, 8, 8), (3, 0.2, 3, 3), density=0.002, **made)
    load = toy("box", (3, 1.7, 8, 8), density=10, velocity=made["velocity"], friction=2)
    assert after(2, floored(), sledge, load, drag=0).at[:, 0] == approx(3 + 9 / (2 * 0.3 * 9.8), abs=0.03)


@pytest.mark.parametrize(("leg", "density"), [(0.2, 1), (0.1, 1), (0.2, 20)])
def test_a_table_stands_and_sleeps(leg, density):
    top = toy("box", (8, 2.1, 8, 8), (3, 0.2, 3, 3), density=density)
    legs = [toy("box", (x, 1.5, z, w), (leg, 1, leg, leg)) for x in (7, 9) for z in (7, 9) for w in (7, 9)]
    poses = after(2, floored(), top, *legs)
    assert poses.asleep.all() and poses.at == approx(np.array([b.at for b in (top, *legs)]), abs=0.003)


def obstacle(kind):
    """A world, and the bodies in it, in which the cell [8, 8, 8, 8] is taken."""
    world, centre = empty(), np.full(4, 8.5)
    if kind == "block":
        world.blocks.array[8, 8, 8, 8] = Block.STONE
    elif kind == "solid":
        world.shapes = (Box(centre, np.full(4, 0.5)),)
    return world, [toy("box", centre, fixed=kind == "fixed")] if kind in ("fixed", "loose") else []


@pytest.mark.parametrize("kind", ["block", "solid", "fixed", "loose"])
@pytest.mark.parametrize("shape", ["ball", "box"])
@pytest.mark.parametrize("clearance", [0.02, -0.05])
def test_a_miss_is_a_miss_and_a_hit_is_a_hit_at_any_speed(kind, shape, clearance):
    rng = np.random.default_rng(5)
    for speed in (2, 9, 40, 199):
        for turn in ("", "xw=35", "xy=-45", "xy=-20,xz=30"):  # over its top, and then past an edge
            frame, (world, others) = parse_turns(turn), obstacle(kind)
            way, up = frame[:, 0], frame[:, 1]
            nearest = 8.5 + np.sign(up.round(9)) / 2
            half_width = 0.5 if shape == "ball" else np.abs(up).sum() / 2
            beside = 0.5 * up if shape == "ball" else np.sign(up.round(9)) / 2
            assert beside @ up == approx(half_width)
            start = nearest + beside + clearance * up - rng.uniform(2.5, 3.5) * way
            body = toy(shape, start, velocity=speed * way)
            poses = after(6 / speed + TICK, world, body, *others, gravity=0, drag=0)
            untouched = poses.velocities[0] == approx(body.velocity) and not poses.spins[0].any()
            assert untouched == (clearance > 0), (speed, turn)


def tiled(kinds, frame, friction):
    """A strip of flush pieces from x = 0 to 16, whose top is at y = 8, and then turned about the middle."""
    world, bodies = empty(), []
    for x in range(16):
        centre, kind = 8 + frame @ v(x - 7.5, -0.5, 0, 0), kinds[x % len(kinds)]
        if kind == "block":
            world.blocks.array[x, 7 - x % 3 : 8, 6:10, 6:10] = Block.STONE
        elif kind == "solid":
            world.shapes += (Box(centre, v(0.5, 0.5, 2, 2), axes=frame),)
        else:
            bodies.append(toy("box", centre, (1, 1, 4, 4), frame, fixed=True, friction=friction))
    return world, bodies


@pytest.mark.parametrize(
    ("kinds", "turn"),
    [
        (["block"], ""),
        (["solid"], ""),
        (["fixed"], ""),
        (["block", "solid", "fixed"], ""),
        (["solid", "fixed"], "xy=-25,zw=20"),
        (["solid"], "xy=-65"),
    ],
)
@pytest.mark.parametrize("shape", ["ball", "box"])
@pytest.mark.parametrize(("speed", "friction", "drop"), [(1, 0, 0), (8, 0, 0), (8, 0.3, 0.1), (40, 0, 0.02)])
def test_flush_pieces_are_as_one_piece(kinds, turn, shape, speed, friction, drop):
    frame, one_piece = parse_turns(turn), empty()
    one_piece.shapes = (Box(8 + frame @ v(0, -0.5, 0, 0), v(8, 0.5, 2, 2), axes=frame),)
    start = 8 + frame @ v(-7.3, 0.5 + drop, 0, 0)
    body = toy(shape, start, 1, frame, velocity=speed * frame[:, 0], friction=friction)
    seconds = min(1, 10 / speed)
    world, pieces = tiled(kinds, frame, friction)
    expected, poses = after(seconds, one_piece, body, drag=0), after(seconds, world, body, *pieces, drag=0)
    assert poses.velocities[0] == approx(expected.velocities[0], abs=0.02)
    assert poses.at[0] == approx(expected.at[0], abs=0.02)


@pytest.mark.parametrize("turn", ["", "xz=20,zw=10,xy=2"])
def test_a_large_box_rests_on_a_chequered_floor_with_few_contacts(turn):
    world = floored(20)
    world.blocks.array[:, 1][np.indices((20, 20, 20)).sum(axis=0) % 2 == 0] = Block.STONE
    simulation = Simulation(world, [toy("box", (10, 7.3, 10, 10), 10, turn)])
    run(simulation, 0.5)
    assert len(simulation._stepper.last_contacts) < 50  # it lies on 500 blocks
    poses = run(simulation, 2.5)
    assert poses.asleep[0] and poses.at[0, 1] == approx(7, abs=0.002)


def polygon(sides):
    angles = 2 * np.pi * np.arange(sides) / sides
    return np.column_stack([np.sin(angles), np.cos(angles)])


@pytest.mark.parametrize("turn", ["", "yw=90,xz=20"])
def test_a_polytope_with_thousands_of_corners_on_a_cell_rests_on_the_floor(turn):
    polytope = duoprism(polygon(3), polygon(999)).centred(1)
    body = RigidBody((BodyPart(polytope, np.full(4, 3.0)),), v(8, 8, 8, 8), parse_turns(turn))
    height = 1 - 3 * (polytope.vertices @ body.frame[1]).min()
    poses = after(1.5, floored(), replace(body, at=v(8, height + 0.2, 8, 8)))
    assert poses.at[0, 1] == approx(height, abs=0.003)


def test_a_body_lands_and_rolls_the_same_far_from_the_origin():
    ends = []
    for offset in (np.zeros(4), v(1e9, 0, -1e9, 1e9)):
        world = empty(1)
        world.shapes = (Box(offset, v(20, 1, 20, 20)),)
        bodies = [
            toy(shape, offset + v(x, 2, 0, 0), velocity=v(0, 0, 0, 3))
            for x, shape in [(0, "ball"), (3, "box")]
        ]
        ends.append(after(2, world, *bodies, lost_distance=2e9).at - offset)
    assert ends[1] == approx(ends[0], abs=0.01)
