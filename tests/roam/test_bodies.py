import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from game.roam.bodies import LiveBody
from game.roam.building.builder import RefusedEditError
from game.roam.building.edits import TakeToy
from game.roam.command import Command, OneShot
from game.roam.events import EventKind
from game.roam.run import Run
from game.roam.shelf import SHELF
from game.space.axes import Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.world.blocks import Block
from game.world.collider import overlaps
from game.world.entity import of_type
from game.world.grid import DenseGrid
from game.world.rigid import RigidBody, part_of
from game.world.scene import Scene
from tests.worlds import fill, heard

FORWARD = (0, 0, 1, 0)
EYE = 2.55


def body(at, size=1.0, shape="box", **more):
    return RigidBody((part_of(shape, np.array(size)),), np.array(at, float), **more)


def run_with(*bodies, wall=None):
    blocks = np.zeros((16, 8, 16, 16), np.uint8)
    blocks[:, 0] = Block.STONE
    if wall is not None:
        blocks[:, :, wall] = Block.WALL
    return Run(Scene(DenseGrid(blocks), start=np.array([8, EYE + 0.01, 3, 8]), walk=True, bodies=bodies))


def play(run, seconds, *one_shots, **command):
    run.step(Command(one_shots=one_shots, **command))
    for _ in range(round(60 * seconds) - 1):
        run.step(Command(**command))
    return run.bodies.live.get(0)


def holding(size=0.8, **world):
    run = run_with(body([8, 1 + size / 2, 5, 8], size), **world)
    run.step(Command(turn={Plane.YZ: math.atan2(EYE - 1 - size / 2, 2)}))
    assert play(run, 0.1).aimed_at
    run.step(Command(one_shots=(OneShot.TAKE,), turn={Plane.YZ: run.player.rig.camera.pitch}))
    assert play(run, 1).carried
    return run


def test_a_run_without_bodies_never_imports_numba():
    code = (
        "import sys, modes.roam.screen, game.roam.run as r, game.world.plain as l;"
        "r.Run(l.make_plain()).step(r.Command(one_shots=tuple(r.OneShot))); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_player_pushes_a_body_until_a_wall_stops_both():
    run = run_with(body([8, 1.5, 5, 8], friction=0.2), wall=10)
    assert play(run, 5, move=FORWARD).at[2] == pytest.approx(9.5, abs=0.05)
    assert run.pose.eye[2] == pytest.approx(8.7, abs=0.06)
    assert of_type(LiveBody, run.entities) == [run.bodies.live[0]]


def on_a_raft(**world):
    run = run_with(body([8, 1.2, 3, 8], [3, 0.4, 3, 3], friction=0), **world)
    run.player.stand(Pose(np.array([8, EYE + 0.45, 3, 8]), np.eye(4)))
    play(run, 0.4)
    return run


@pytest.mark.parametrize("velocity", [[0, 0, 2, 0], [1, 0, 0, -2]])
def test_a_moving_body_carries_the_player_who_stands_on_it(velocity):
    run = on_a_raft()
    run.bodies.simulation.throw(0, np.array(velocity, float))
    raft = play(run, 1)
    assert math.dist(raft.at, [8, 1.2, 3, 8]) > 1
    assert run.pose.eye - raft.at == pytest.approx([0, EYE - 0.8, 0, 0], abs=0.05)


def test_a_body_slides_on_under_a_rider_whom_a_wall_stops():
    run = on_a_raft()
    run.scene.blocks.array[:, 2:, 4] = Block.WALL
    run.bodies.simulation.throw(0, np.array([0, 0, 2.0, 0]))
    assert play(run, 1).at[2] > 4
    assert run.pose.eye[2] == pytest.approx(3.7, abs=0.02)


def test_the_player_steps_onto_a_low_body_and_jumps_off_it():
    run = run_with(body([8, 1.2, 7, 8], [3, 0.4, 6, 3]))
    play(run, 0.9, move=FORWARD)
    play(run, 0.6)
    assert run.player.mover.grounded
    assert run.pose.eye[1] == pytest.approx(EYE + 0.4, abs=0.02)
    play(run, 0.3, move=(0, 1, 0, 0))
    assert run.pose.eye[1] == pytest.approx(EYE + 0.4 + 1.25, abs=0.05)


def test_a_heavy_fast_body_never_squeezes_the_player_into_a_wall():
    run = run_with(body([8, 2, 8, 8], 2.0, velocity=np.array([0, 0, -30.0, 0]), density=100), wall=1)
    for _ in range(120):
        run.step(Command())
        assert not overlaps(run.scene, run.player.mover.collider, run.player.mover.eye)
    assert run.pose.eye[2] > 2


def test_building_in_a_body_is_refused_and_digging_under_it_wakes_it():
    run = run_with(body([8.5, 1.4, 8.5, 8.5], 0.8))
    assert play(run, 1.5).asleep
    with pytest.raises(RefusedEditError, match="body"):
        fill(run, (8, 1, 8, 8), (8, 1, 8, 8), Block.WALL)
    fill(run, (7, 0, 7, 7), (9, 0, 9, 9), Block.AIR)
    assert play(run, 0.8).at[1] < 0
    play(run, 2)
    assert EventKind.PUT_BACK in heard(run)


def test_a_carried_body_follows_slides_and_turns_and_keeps_its_attitude():
    run = holding()
    seen = run.pose.to_view(run.bodies.live[0].at)
    play(run, 0.5, move=(0, 0, 0, 1))
    held = play(run, 1.5, OneShot.FACE_ANA)
    assert run.pose.to_view(held.at) == pytest.approx(seen, abs=0.02)
    assert run.pose.frame.T @ held.frame == pytest.approx(np.eye(4), abs=0.02)


@pytest.mark.parametrize("plane", Plane)
def test_a_carried_body_turns_in_every_plane_and_squares_up(plane):
    run = holding()
    run.step(Command(twist={plane: 1.3}))
    assert play(run, 0.7).frame == pytest.approx(rotation(plane, 1.3), abs=0.02)
    assert play(run, 0.7, OneShot.SQUARE_UP).frame == pytest.approx(rotation(plane, math.pi / 2), abs=0.02)


def test_a_carried_body_stops_at_a_wall_and_is_dropped_only_when_left_behind():
    run = holding(wall=7)
    held = play(run, 3, move=FORWARD)
    assert held.carried and held.at[2] < 6.65
    run.step(Command(one_shots=(OneShot.NOCLIP,)))
    assert not play(run, 2.5, move=FORWARD).carried
    assert EventKind.DROPPED in heard(run)


def test_a_throw_goes_where_it_is_aimed_and_is_heard_and_one_key_follows_it():
    run = holding()
    thrown = play(run, 1 / 60, *[OneShot.AIM_KATA] * 2, OneShot.THROW)
    velocity = run.bodies.simulation.body(0).velocity
    assert not thrown.carried and math.degrees(math.atan2(velocity[3], velocity[2])) == pytest.approx(-30)
    landed = play(run, 5)
    assert landed.at[3] < 6 and EventKind.KNOCK in heard(run)
    play(run, 2, OneShot.TO_GHOST)
    assert run.pose.eye[3] == pytest.approx(landed.at[3], abs=0.01)
    play(run, 0.1, OneShot.TO_GHOST)
    assert EventKind.NO_GHOST in heard(run)


def test_a_body_cannot_be_taken_through_glass_nor_a_fixed_one_at_all():
    floating = body([8, EYE, 6, 8])
    for run in (run_with(floating, wall=4), run_with(replace(floating, fixed=True))):
        run.scene.blocks.array[run.scene.blocks.array == Block.WALL] = Block.GLASS
        assert not play(run, 0.05, OneShot.TAKE).carried
    assert play(run_with(floating), 0.05, OneShot.TAKE).carried


@pytest.mark.parametrize("name", SHELF)
def test_a_toy_from_the_shelf_arrives_in_the_hand_on_this_side_of_a_wall(name):
    run = run_with(wall=4)
    run.do(TakeToy(SHELF[name]()))
    assert play(run, 0.5).carried
    assert play(run, 1.5, OneShot.TAKE).at[2] < 4


@pytest.mark.parametrize(("wall", "turns"), [(6, 1), (5, 0)])
def test_a_turn_at_a_wall_is_made_at_once_or_refused_aloud(wall, turns):
    run = run_with(body([8, EYE, 3.8, 8], [2.6, 0.4, 0.3, 0.4]), wall=wall)
    run.hand.take(run.bodies.live[0])
    play(run, 1)
    play(run, 1 / 60, twist={Plane.XZ: math.pi / 2})
    assert abs(play(run, 2.5).frame[2, 0]) == pytest.approx(turns, abs=0.1)
    assert (EventKind.NO_ROOM_TO_TURN in heard(run)) != turns
    assert abs(run.hand.grip.attitude[2, 0]) == pytest.approx(turns)
