"""How walking feels: jumps that forgive, smooth steps, and nothing unseen in the way."""

import numpy as np
import pytest

from game.roam.command import TICK, Command, OneShot
from game.roam.events import EventKind
from game.roam.movement import WALK_SPEED
from game.roam.run import Run
from game.space.axes import Axis, Plane
from game.space.frames import ANA, FORWARD, RIGHT, UP, Pose
from game.space.rotations import rotation
from game.world.blocks import SOLID, Block
from game.world.collider import FLYER, overlaps
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.scene import Ability
from tests.worlds import heard, keep, yard

AHEAD = (0, 0, 1, 0)
JUMP = Command((0, 1, 0, 0))


def walker(*stones, **options):
    scene = yard()
    for cells in stones:
        scene.blocks.array[cells] = Block.STONE
    run = Run(scene, **options)
    keep(run, 0.2)
    return run


def on_a_ledge():
    run = walker(np.s_[:, 1:5, :5])
    run.player.stand(Pose(np.array([5.5, 6.56, 3.5, 5.5]), np.eye(4)))
    keep(run, 0.2)
    return run


@pytest.mark.parametrize(("late", "jumps"), [(0.07, True), (0.2, False)])
def test_a_jump_works_just_after_an_edge(late, jumps):
    run = on_a_ledge()
    while run.player.mover.grounded:
        run.step(Command(AHEAD))
    keep(run, late, *AHEAD)
    run.step(JUMP)
    assert (run.player.mover.velocity[Axis.Y] > 0) == jumps


@pytest.mark.parametrize(("pressed_at", "jumps"), [(0.05, False), (0.35, False), (0.53, True)])
def test_a_press_just_before_landing_jumps_again_and_an_earlier_one_does_not(pressed_at, jumps):
    run = walker()
    run.step(JUMP)
    keep(run, pressed_at)
    run.step(JUMP)
    keep(run, 0.75 - pressed_at)
    assert run.player.mover.grounded != jumps


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_landing_is_heard_and_dips_the_view(reduced_motion):
    run = on_a_ledge()
    dips = []
    for _ in range(100):
        run.step(Command(AHEAD, snap=reduced_motion))
        dips.append(run.player.mover.eye[Axis.Y] - run.pose.eye[Axis.Y])
    assert heard(run).count(EventKind.LANDED) == 1
    assert max(dips) == 0 if reduced_motion else 0.05 < max(dips) < 0.2


def test_a_sneaking_player_stops_at_an_edge_and_can_go_along_it():
    run = on_a_ledge()
    keep(run, 3, 0.4, -1, 1, 0)
    x, _, z, _ = run.player.mover.eye
    assert run.player.mover.feet[Axis.Y] == pytest.approx(5, abs=0.01) and 5.2 < z < 5.3 and x > 7


@pytest.mark.parametrize("axis", [Axis.Z, Axis.W])
def test_ground_that_rises_by_whole_blocks_is_walked_up_smoothly_at_full_speed(axis):
    steps = [(slice(None), n + 1, *[slice(None)] * (axis - 2), slice(7 + n, None)) for n in range(4)]
    run = walker(*steps)
    run.player.stand(Pose(np.array([5.5, 2.56, 4.5, 4.5]), np.eye(4)))
    path = []
    for _ in range(100):
        run.step(Command(tuple(np.eye(4)[axis])))
        path.append(run.pose.eye)
    assert run.player.mover.feet[Axis.Y] == pytest.approx(5, abs=0.01) and EventKind.BUMP not in heard(run)
    assert np.diff(path, axis=0)[30:, axis].min() > 0.95 * WALK_SPEED * TICK
    assert np.abs(np.diff(path, axis=0)[:, Axis.Y]).max() < 0.15


@pytest.mark.parametrize(("height", "options"), [(2, {}), (1, {"abilities": frozenset({Ability.SLIDE})})])
def test_two_blocks_are_a_wall_and_so_is_one_in_a_chamber(height, options):
    run = walker(np.s_[:, 1 : 1 + height, 5], **options)
    keep(run, 1.5, *AHEAD)
    assert run.player.mover.eye == pytest.approx([5.5, 2.55, 4.7, 5.5], abs=0.01)


@pytest.mark.parametrize(("options", "factor"), [({}, 1.4), ({"abilities": frozenset()}, 1)])
def test_a_sprint_is_faster_except_in_a_chamber(options, factor):
    run = walker(**options)
    keep(run, 0.8, *AHEAD, sprint=True)
    assert run.player.mover.velocity[Axis.Z] == pytest.approx(factor * WALK_SPEED, abs=0.01)


def test_flight_over_ground_keeps_its_height_and_ends_on_touching_down():
    run = walker()
    run.step(Command(turn={Plane.YZ: 0.8}, one_shots=(OneShot.WALK,)))
    keep(run, 0.5, *AHEAD)
    assert run.pose.eye[Axis.Y] == pytest.approx(2.55, abs=0.01) and not run.player.mover.walking
    keep(run, 1, 0, -1, 0, 0)
    assert run.player.mover.walking


@pytest.mark.parametrize("height", [1, 3])
@pytest.mark.parametrize("w", [5.0, 5.1, 5.29, 5.71, 5.99])
def test_a_door_one_slice_thick_is_walked_through_without_leaving_the_slice(w, height):
    run = walker(np.s_[:, 1 : 1 + height, 5, :5], np.s_[:, 1 : 1 + height, 5, 6:])
    run.player.stand(Pose(np.array([5.5, 2.56, 2.5, w]), np.eye(4)))
    for _ in range(60):
        run.step(Command(AHEAD))
        assert run.pose.eye[Axis.Y] < 2.6 and 5 <= run.pose.eye[Axis.W] < 6
    assert run.pose.eye[Axis.Z] > 6 and EventKind.BUMP not in heard(run)


@pytest.mark.parametrize("w", [5.01, 5.2, 5.99])
def test_nobody_is_eased_round_a_wall_that_they_can_see(w):
    run = walker(np.s_[:, 1:4, 5, 5])
    run.player.stand(Pose(np.array([5.5, 2.56, 2.5, w]), np.eye(4)))
    keep(run, 1.5, *AHEAD)
    assert run.pose.eye[2:] == pytest.approx([4.7, w], abs=0.001)


def test_where_sliding_is_not_allowed_the_unseen_obstacle_is_shown_and_named_once():
    run = walker(np.s_[:, 1:4, 5, 6], abilities=frozenset({Ability.TURN}))
    run.player.stand(Pose(np.array([5.5, 2.56, 2.5, 5.9]), np.eye(4)))
    keep(run, 1.5, *AHEAD)
    assert run.pose.eye[2:] == pytest.approx([4.7, 5.9], abs=0.001)
    assert run.player.obstacle.tolist() == [[5.5, y, 5.5, 6.5] for y in (1.5, 2.5)]
    assert heard(run).count(EventKind.CAUGHT_ANA) == 1
    keep(run, 2, 0, 0, -1, 0)
    assert run.player.obstacle is None


LENGTH = 2.0
PASSAGE = np.mgrid[-0.55:0.55:5j, -0.55:0.55:5j, -0.5 : LENGTH + 0.6 : 0.05].reshape(3, -1).T


def looks_clear(scene, pose):
    """Whether the slice shows a passage ahead that is wide enough for the player, however they are turned."""
    points = pose.eye + PASSAGE @ pose.frame[:, [RIGHT, UP, FORWARD]].T
    if (points < 0).any() or (points >= scene.blocks.bounds.size).any():
        return False
    return not SOLID[scene.blocks.array[tuple(points.astype(int).T)]].any()


@pytest.mark.parametrize("slice_turn", ["aligned", "tilted"])
def test_in_halls_whatever_the_slice_shows_as_wide_enough_can_be_passed(slice_turn):
    scene = make_maze(MazeRecipe((2, 1, 2, 2), 3, MazeStyle.HALLS))
    player, rng, tried = Run(scene).player, np.random.default_rng(0), 0
    while tried < 40:
        into_w = rng.integers(4) * np.pi / 2 if slice_turn == "aligned" else rng.uniform(0, 2 * np.pi)
        frame = rotation(rng.choice([Plane.XW, Plane.ZW]), into_w) @ rotation(Plane.XZ, rng.uniform(0, 7))
        pose = Pose(rng.uniform(0, scene.blocks.bounds.size), frame)
        ahead = frame[:, FORWARD]
        snags = (overlaps(scene, FLYER, pose.eye + far * ahead) for far in np.arange(0.3, LENGTH, 0.3))
        if overlaps(scene, FLYER, pose.eye) or not looks_clear(scene, pose) or not any(snags):
            continue
        tried += 1
        player.stand(pose)
        for _ in range(60):
            player.step(Command(AHEAD))
            if (offset := pose.to_view(player.pose.eye))[FORWARD] > LENGTH:
                break
        assert offset[FORWARD] > LENGTH, pose
        if slice_turn == "aligned":
            assert abs(offset[ANA]) < 0.35 and abs(offset[RIGHT]) < 0.2, pose
