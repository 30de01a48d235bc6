import numpy as np
import pytest

from game.roam.command import Command, OneShot
from game.roam.entities.flare import Flare
from game.roam.entities.hinted_route import HintedRoute
from game.roam.entities.marker import Marker
from game.roam.events import EventKind
from game.roam.run import Run
from game.space.axes import Face, Plane
from game.space.frames import Pose, parse_turns, tilt
from game.world.blocks import Block
from game.world.collider import overlaps
from game.world.entity import of_type
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.shapes import Box, Sphere
from tests.worlds import do, follow_a_hint, heard, keep, room, yard

FORWARD, UP = (0, 0, 1, 0), (0, 1, 0, 0)


def feet(run):
    return run.player.mover.eye[1] - run.player.mover.collider.below


@pytest.mark.parametrize("face", Face)
def test_flying_along_all_four_axes(face):
    run = Run(room())
    keep(run, 0.5, *face.normal)
    moved = run.player.mover.eye - run.scene.start
    assert moved @ face.normal > 2 and np.count_nonzero(moved) == 1


def test_the_upright_camera_never_tilts_the_horizon():
    run, rng = Run(room()), np.random.default_rng(0)
    one_shots = [OneShot.FACE_ANA, OneShot.SWAP_KATA, OneShot.ALIGN]
    for tick in range(3000):
        turn = dict(zip((Plane.XZ, Plane.XW, Plane.ZW, Plane.YZ), rng.uniform(-0.3, 0.3, 4), strict=True))
        run.step(Command(turn=turn, one_shots=(one_shots[tick // 100 % 3],) * (tick % 100 == 0)))
        assert np.abs(run.pose.frame[1, [0, 3]]).max() < 1e-9 < run.pose.frame[1, 1]


@pytest.mark.parametrize("plane", [Plane.XY, Plane.YW])
def test_a_tilting_key_frees_the_camera_and_says_so(plane):
    run = Run(room())
    keep(run, 0.2, turn={plane: 0.05})
    assert run.player.rig.camera.free and heard(run) == [EventKind.FREED]
    do(run, OneShot.FREE_CAMERA)
    assert not run.player.rig.camera.free and run.pose.frame[1, 1] == 1


def test_aligning_eases_to_the_nearest_frame():
    run = Run(room(facing=parse_turns("xw=70,xz=10,yz=20")))
    frames = [run.pose.frame]
    for tick in range(60):
        run.step(Command(one_shots=(OneShot.ALIGN,) * (tick == 0)))
        frames.append(run.pose.frame)
    assert np.array_equal(frames[-1], parse_turns("xw=90"))
    assert np.abs(np.diff(frames, axis=0)).max() < 0.05


def test_a_quarter_turn_keeps_the_section_aligned_and_four_come_home():
    run = Run(room(facing=parse_turns("xz=25")))
    do(run, OneShot.FACE_ANA)
    assert tilt(run.pose.frame) == 0 and run.pose.frame[3, 2] == pytest.approx(1)
    do(run, *[OneShot.FACE_ANA] * 3)
    assert run.pose.frame == pytest.approx(np.eye(4))


def test_a_bump_in_w_is_felt_and_one_ahead_is_not():
    run = Run(room())
    keep(run, 2, *FORWARD)
    assert run.player.bump == 0
    keep(run, 6, 0, 0, 0, -0.2)
    assert run.player.bump == -1


def test_a_step_along_w_is_one_cell_or_none():
    run = Run(room(3))
    do(run, OneShot.STEP_ANA)
    do(run, OneShot.STEP_ANA)
    assert run.player.mover.eye.tolist() == [2.5, 2.5, 2.5, 3.5]
    assert EventKind.BLOCKED in heard(run)


def test_a_ghost_passes_walls_and_comes_out_of_them():
    run = Run(room(3))
    do(run, OneShot.NOCLIP)
    keep(run, 0.45, *FORWARD)
    assert overlaps(run.scene, run.player.mover.collider, run.player.mover.eye)
    do(run, OneShot.NOCLIP)
    assert not overlaps(run.scene, run.player.mover.collider, run.player.mover.eye)


def test_a_flare_bounces_drifts_out_of_the_section_and_stays_in_the_room():
    run = Run(room(shapes=(Sphere(np.array([5.5, 4.5, 9, 5.5]), 1.2),)))
    run.step(Command(one_shots=(OneShot.FLARE,)))
    places = []
    for _ in range(400):
        run.step(Command())
        places.append(of_type(Flare, run.entities)[0].at)
    rises = np.diff(np.array(places)[:, 1]) > 0.01
    assert np.count_nonzero(rises[1:] & ~rises[:-1]) >= 2
    assert np.min(places) > 1 and np.max(places) < 10 and places[-1][3] > 5.8


def test_a_marker_is_dropped_and_taken_up():
    run = Run(room())
    do(run, OneShot.MARKER)
    assert len(of_type(Marker, run.entities)) == 1
    do(run, OneShot.MARKER)
    assert not of_type(Marker, run.entities)


def highest_jump(world):
    run, heights = Run(world), []
    keep(run, 0.2)
    for _ in range(40):
        run.step(Command(UP))
        heights.append(feet(run) - 1)
    return max(heights)


def test_a_jump_clears_one_block_and_a_ceiling_stops_it():
    low = yard()
    low.blocks.array[:, 3] = Block.UPPER_HALF
    assert highest_jump(yard()) == pytest.approx(1.25, abs=0.01)
    assert highest_jump(low) == pytest.approx(2.5 - 1.85, abs=0.01)


def test_in_a_chamber_half_blocks_are_stairs_and_whole_ones_are_walls():
    world = yard()
    world.blocks.array[:, 1, 4], world.blocks.array[:, 1, 5:], world.blocks.array[:, 2, 8] = (
        Block.LOWER_HALF,
        1,
        1,
    )
    run = Run(world, abilities=frozenset())
    keep(run, 3, *FORWARD)
    assert (feet(run), run.player.mover.eye[2]) == pytest.approx((2, 7.7), abs=0.01)


@pytest.mark.parametrize("slope", [0, 20])
def test_standing_on_a_free_shape(slope):
    platform = Box(
        np.array([5.5, 1.6, 2.5, 5.5]), np.array([2, 1 / 15, 2, 2]), axes=parse_turns(f"xy={slope}")
    )
    world = yard(shapes=(platform,))
    world.start[1] = 5
    run = Run(world)
    keep(run, 3)
    assert run.player.mover.grounded and feet(run) == pytest.approx(5 / 3, abs=0.03)
    assert run.player.mover.eye[0] == pytest.approx(5.5, abs=0.01)


def test_falling_through_a_hole_brings_the_player_home():
    world = yard()
    world.blocks.array[:, 0, 4:] = 0
    run = Run(world)
    keep(run, 0.8, *FORWARD)
    keep(run, 2)
    assert EventKind.FELL in heard(run) and run.player.mover.eye == pytest.approx(world.start, abs=0.02)


def test_a_start_over_the_void_does_not_fall_for_ever():
    world = yard()
    world.blocks.array[:] = 0
    run = Run(world)
    keep(run, 5)
    assert heard(run).count(EventKind.FELL) == 1


def pilot(run):
    run.step(Command(one_shots=(OneShot.AUTOPILOT,)))
    while run.navigator.pilot:
        run.step(Command())
    return run.at_goal


@pytest.mark.parametrize("style", MazeStyle)
@pytest.mark.parametrize("seed", range(2))
def test_the_autopilot_finishes_every_style(style, seed):
    run = Run(make_maze(MazeRecipe((2, 3, 2, 2), seed, style)))
    assert pilot(run) and not run.log.fair
    assert run.player.mover.walking == (style is MazeStyle.STOREYS)


@pytest.mark.parametrize("room_side", [7, 8])
def test_no_room_of_a_walking_maze_is_a_trap(room_side):
    world = make_maze(MazeRecipe((2, 3, 1, 1), 4, MazeStyle.STOREYS, room_side))
    for place in np.ndindex(2, 3, 1, 1):
        run = Run(world)
        run.player.mover.eye = np.add(run.guide.rooms.centre(place), [0, 0.2, 0, 1.5])
        keep(run, 1)
        assert pilot(run), place


@pytest.mark.parametrize(("first", "last"), [(0, 1), (1, 0)])
@pytest.mark.parametrize("column", [0, 1], ids=["stairs", "ladder"])
def test_hints_lead_a_walker_up_and_down(first, last, column):
    world = make_maze(MazeRecipe((2, 2, 1, 1), 0, MazeStyle.STOREYS))
    rooms = Run(world).guide.rooms
    assert rooms.doors[column, 0, 0, 0, 1]
    world.blocks.array[world.blocks.array == Block.GOAL] = 0
    world.blocks.array[8 * column + 4, 8 * last + 2, 4, 4] = Block.GOAL
    run = Run(world, pose=Pose(rooms.centre((column, first, 0, 0)), np.eye(4)))
    while not run.at_goal:
        assert run.seconds < 200
        follow_a_hint(run)


@pytest.mark.parametrize("seed", range(4))
def test_following_hints_reaches_the_goal(seed):
    run = Run(make_maze(MazeRecipe((2, 2, 2, 2), seed)))
    while not run.at_goal:
        assert run.seconds < 200
        follow_a_hint(run)


@pytest.mark.parametrize("style", [MazeStyle.PLAIN, MazeStyle.HALLS, MazeStyle.STOREYS])
def test_a_hint_leaves_the_camera_alone_and_leads_only_to_the_next_room(style):
    run = Run(make_maze(MazeRecipe((2, 1, 2, 2), 3, style)))
    before = run.pose.frame
    do(run, OneShot.HINT)
    (route,) = of_type(HintedRoute, run.entities)
    assert run.pose.frame == pytest.approx(before)
    assert run.guide.rooms.at(route.at) == run.guide.next_door(run.room).beyond(run.room)
