"""What the game does to bodies: adding, waking, picking, carrying, and walking into them."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from game.errors import BadInputError
from game.physics import warmup
from game.physics.playback import Playback
from game.physics.simulation import TICK, PlayerBox, Simulation, load_kernels
from game.space.frames import parse_turns
from game.space.regular import REGULAR
from game.world.blocks import Block
from modes.cli.simulate import summary
from tests.physics.scenes import after, any_frame, dumbbell, empty, floored, run, toy, v

HALF = v(0.3, 0.9, 0.3, 0.3)


def tower(x=8.5):
    return [toy("box", (x, 1.5 + n, 8.5, 8.5)) for n in range(3)]


def test_a_hit_wakes_its_whole_island_and_no_other():
    simulation = Simulation(floored(), tower() + tower(3))
    assert run(simulation, 2).asleep.all()
    simulation.add(toy("ball", (8.5, 6, 8.5, 8.5)))
    assert run(simulation, 0.7).asleep.tolist() == [False] * 3 + [True] * 3 + [False]


def test_what_loses_its_support_falls():
    world = floored()
    world.blocks.array[8, 1, 8, 8] = Block.WOOD
    simulation = Simulation(world, [toy("box", (8.5, 2.4 + 0.8 * n, 8.5, 8.5), 0.8) for n in range(4)])
    assert run(simulation, 2).asleep.all()
    world.blocks.array[8, 1, 8, 8] = Block.AIR
    simulation.wake((8, 1, 8, 8), (9, 2, 9, 9))
    assert run(simulation, 3).at[:, 1] == approx([1.4, 2.2, 3, 3.8], abs=0.01)
    simulation.remove(0)
    poses = run(simulation, 3)
    assert poses.numbers == (1, 2, 3) and poses.at[:, 1] == approx([1.4, 2.2, 3], abs=0.01)


def test_a_buried_body_rises_out():
    world = floored()
    world.blocks.array[:, :3] = Block.STONE
    assert after(3, world, toy("box", (8, 1.5, 8, 8), 0.5)).at[0, 1] == approx(3.25, abs=0.01)


def test_poses_never_change_and_a_body_carries_on_in_another_simulation():
    simulation = Simulation(empty(), [dumbbell((8,) * 4, spin=v(1, 2, 3, 0, 1, 0), velocity=v(1, 0, 0, 0))])
    poses = run(simulation, 0.5)
    at, copy = poses.at.copy(), simulation.body(0)
    assert after(1, empty(), copy).frames == approx(run(simulation, 1).frames)
    assert np.array_equal(poses.at, at) and not poses.at.flags.writeable


def test_a_body_that_falls_out_is_reported_once_and_can_be_put_back():
    simulation = Simulation(
        floored(), [toy("ball", (8, 2, 8, 8)), toy("ball", (-3, 2, 8, 8))], lost_distance=10
    )
    assert [lost for _ in range(180) if (lost := simulation.tick().lost)] == [(1,)]
    assert simulation.poses().at[1, 1] == approx(-10, abs=0.3)
    simulation.place(1, v(3, 3, 3, 3), np.eye(4))
    assert run(simulation, 2).at[1] == approx([3, 1.5, 3, 3], abs=0.01)


def test_an_impact_tells_where_and_how_hard_and_rest_is_silent():
    simulation = Simulation(floored(), [toy("box", (8, 3.5, 8, 5), bounce=0)], drag=0)
    (impact,) = [impact for _ in range(120) for impact in simulation.tick().impacts]
    assert impact.speed == approx((2 * 9.8 * 2) ** 0.5, rel=0.02)
    assert impact.at == approx([8, 1, 8, 5], abs=0.03)


@pytest.mark.parametrize("turn", ["xw=90", "xw=180", "xy=180,zw=180", "xz=50,yw=-120"])
def test_a_carried_body_reaches_its_pose_and_can_be_thrown(turn):
    simulation = Simulation(floored(), [toy("box", (8, 1.5, 8, 8), (0.4, 1, 0.7, 1.2))], drag=0)
    run(simulation, 1)
    simulation.carry(0, v(5, 4, 8, 11), parse_turns(turn))
    poses = run(simulation, 1.5)
    assert poses.at[0] == approx([5, 4, 8, 11], abs=1e-3)
    assert poses.frames[0] == approx(parse_turns(turn), abs=1e-3)
    simulation.throw(0, v(0, 0, 0, -4))
    assert run(simulation, 0.5).at[0] == approx([5, 4 - 4.9 / 4, 8, 9], abs=1e-2)


@pytest.mark.parametrize("size", [0.2, 1])
def test_a_wall_stops_a_carried_body(size):
    world = floored()
    world.blocks.array[:, :, :, 8] = Block.WALL
    simulation = Simulation(world, [toy("box", (8, 3, 8, 4), size)])
    simulation.carry(0, v(8, 3, 8, 14), np.eye(4))
    assert run(simulation, 3).at[0] == approx([8, 3, 8, 8 - size / 2], abs=0.02)


def walk(simulation, centre, velocity, seconds):
    """A player who moves, and then steps out of the bodies."""
    for _ in range(round(60 * seconds)):
        centre = centre + velocity * TICK
        if overlap := simulation.overlap(centre - HALF, centre + HALF):
            centre = centre + overlap.way_out * overlap.depth
        simulation.tick(player=PlayerBox(centre - HALF, centre + HALF, velocity))
    return centre


@pytest.mark.parametrize(("mass", "moves"), [(0.05, True), (1, True), (20, False)])
def test_the_player_pushes_light_bodies_and_is_stopped_by_heavy_ones(mass, moves):
    simulation = Simulation(floored(), [toy("box", (8, 1.5, 8, 4), density=mass)])
    run(simulation, 1)
    player = walk(simulation, v(8, 1.91, 8, 2), v(0, 0, 0, 3), 2)
    w = simulation.poses().at[0, 3]
    assert 7.5 < w < 9.5 if moves else w == approx(4, abs=0.01)
    assert player[3] < w - 0.79


def test_the_player_stands_on_a_body_and_cannot_force_one_into_a_wall():
    world = floored()
    world.blocks.array[:, :, :, 8] = Block.WALL
    simulation = Simulation(world, [toy("box", (8, 1.5, 8, 7))])
    assert walk(simulation, v(8, 1.91, 8, 5), v(0, 0, 0, 4), 2)[3] == approx(6.7, abs=0.02)
    assert walk(simulation, v(8, 4, 8, 7.4), v(0, -2, 0, 0), 2) == approx([8, 2.9, 8, 7.4], abs=0.02)


def test_a_thrown_body_stops_at_the_player_and_so_cannot_squeeze_them():
    simulation = Simulation(floored(), [toy("ball", (8, 1.5, 8, 2), velocity=v(0, 0, 0, 20), density=500)])
    assert walk(simulation, v(8, 1.91, 8, 6), np.zeros(4), 1) == approx([8, 1.91, 8, 6], abs=0.01)
    assert simulation.poses().at[0, 3] < 5.21


def test_overlaps_are_those_of_a_linear_program_and_the_way_out_clears_them():
    rng, found = np.random.default_rng(4), 0
    for name in REGULAR * 15:
        body = toy(name, rng.normal(size=4) * 0.45, 1.5, any_frame(rng))
        polytope, simulation = body.parts[0].polytope, Simulation(empty(1), [body])
        normals = polytope.normals @ body.frame.T
        limits = 1.5 * polytope.offsets + normals @ body.at
        shared = linprog(np.zeros(4), normals, limits, bounds=np.transpose([-HALF, HALF]))
        overlap = simulation.overlap(-HALF, HALF)
        assert bool(overlap) == shared.success
        if overlap:
            found += 1
            clear, short = (overlap.way_out * (overlap.depth + more) for more in (0.001, -0.01))
            assert not simulation.overlap(clear - HALF, clear + HALF)
            assert simulation.overlap(short - HALF, short + HALF)
    assert 20 < found < 80


def test_simulate_reports_every_body_in_order():
    bodies = (
        toy("box", (3, 5, 3, 3), turn="xw=90", fixed=True),
        toy("ball", (8, 9, 8, 8), spin=v(0, 0, 0, 0, np.pi, 0)),
    )
    result = json.loads(json.dumps(Playback(replace(floored(), bodies=bodies, drag=0)).result_at(0.51)))
    fixed, ball = result["bodies"]
    assert result["tick_ms"] > 0 and fixed["asleep"] and not ball["asleep"]
    assert fixed["frame"] == [[0, 0, 0, -1], [0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]]
    assert ball["velocity"] == approx([0, -9.8 * 0.51, 0, 0])
    assert ball["spin"] == approx({"xy": 0, "xz": 0, "xw": 0, "yz": 0, "yw": 180, "zw": 0})


@pytest.mark.parametrize("seconds", [-1, 1e9, float("nan")])
def test_simulate_refuses_impossible_times(seconds):
    with pytest.raises(BadInputError, match="3,600"):
        Playback(empty(1)).result_at(seconds)


def test_describing_bodies_needs_no_numba():
    modules = "game.physics.warmup, game.physics.playback, game.storage.scenes, game.space.cuts"
    code = f"import sys, {modules}; print('numba' in sys.modules, 'scipy' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=warmup.PACKAGE.parents[1], capture_output=True)
    assert done.stdout.split() == [b"False", b"False"]


def test_the_warmup_runs_only_if_needed_and_ends_with_the_game(monkeypatch, tmp_path):
    load_kernels()
    assert warmup.is_compiled() and warmup.Warmup().process is None
    monkeypatch.setattr(warmup, "is_compiled", lambda: False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    started = warmup.Warmup()
    assert not started.ready
    started.process.stdin.close()  # as the system does when the game dies
    assert started.process.wait(timeout=10) == 0
    assert started.ready and not list(tmp_path.rglob("compiled"))


@pytest.mark.parametrize("seed", range(3))
def test_a_carried_body_stays_square_whatever_it_bumps(seed):
    rng, world, frame = np.random.default_rng(seed), floored(), parse_turns("xz=90")
    world.blocks.array[6:10, 1:4, 6:10, 6:10][rng.random((4, 3, 4, 4)) < 0.3] = Block.STONE
    simulation = Simulation(world, [dumbbell((4, 2, 8, 8), frame=frame), toy("box", (5, 1.5, 8.9, 8))])
    stopped_short = 0
    for _ in range(6):
        wanted = v(8, 2, 8, 8) + rng.uniform(-3, 3, 4)
        simulation.carry(0, wanted, frame)
        for _ in range(40):
            assert run(simulation, TICK).frames[0] == approx(frame, abs=1e-9)
        stopped_short += np.linalg.norm(simulation.poses().at[0] - wanted) > 0.2
    assert stopped_short


def test_a_turn_that_finds_no_room_stops_in_its_own_plane():
    world = floored()
    world.blocks.array[:, :, 7] = world.blocks.array[:, :, 9] = Block.WALL
    simulation = Simulation(world, [toy("box", (8, 4, 8.5, 8), (3, 0.3, 0.3, 0.3))])
    simulation.carry(0, v(8, 4, 8.5, 8), parse_turns("xz=90"))
    frame = run(simulation, 1.5).frames[0]
    assert 3 * frame[2, 0] + 0.3 * frame[2, 2] == approx(1, abs=0.02)
    assert frame[:, [1, 3]] == approx(np.eye(4)[:, [1, 3]], abs=1e-9)
    simulation.carry(0, v(8, 4, 8.5, 8), np.eye(4))
    assert run(simulation, 1.5).frames[0] == approx(np.eye(4), abs=1e-5)


def test_simulate_says_which_bodies_are_lost():
    bodies = toy("ball", (8, 1.5, 8, 14), velocity=v(0, 0, 0, 4)), toy("ball", (8, 1.5, 8, 8))
    result = Playback(replace(floored(), bodies=bodies)).result_at(20)
    assert [body["lost"] for body in result["bodies"]] == [True, False]
    lines = summary(replace(floored(), bodies=bodies), 20, result).splitlines()
    assert lines[1].endswith("body left the world") and "is at rest" in lines[2]


@pytest.mark.parametrize(("caught_by", "passes"), [(0.15, True), (0.3, False)])
def test_a_carried_body_is_eased_round_an_edge_that_it_only_just_catches(caught_by, passes):
    world, w = floored(), 8.5 - caught_by
    world.blocks.array[8, :, :, :8] = Block.WALL
    simulation = Simulation(world, [toy("box", (6, 3, 8, w))])
    simulation.carry(0, v(11, 3, 8, w), np.eye(4))
    assert run(simulation, 2).at[0] == approx([11 if passes else 7.5, 3, 8, w], abs=0.01)
