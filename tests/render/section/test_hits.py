import numpy as np
import pytest

from game.engine import gpu
from game.render.section.packed import FEW_SHAPES, PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import find_hits
from game.render.section.volume import Volume
from game.space.axes import Face, cell_at
from game.space.frames import Pose, aligned_frames, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.maze import MazeRecipe, make_maze
from game.world.scene import Scene
from game.world.shapes import Sphere
from game.world.trace import Mask, trace
from tests.render import reference
from tests.worlds import any_frame, room, scattered, some_shapes

pytestmark = pytest.mark.usefixtures("each_backend")

SIZE, FOV = (53, 36), 83  # an odd side has rays with a component of exactly 0


def hits(display, world, pose, size=SIZE, **more):
    volume = Volume(display, PackedWorld(world))
    found = find_hits(display, volume, ViewState(pose, FOV, **more), size)
    volume.close()
    return found


def check(display, world, pose):
    found, expected = hits(display, world, pose), reference.trace(world, pose, FOV, SIZE)
    assert reference.agreement((found.cell, found.face, found.shape), expected) >= 0.995
    return expected[1]


def pose_of(kind, rng, world):
    sides = np.array(world.blocks.array.shape)
    eye = rng.uniform(1, sides - 1)
    frame = aligned_frames()[rng.integers(192)] if "aligned" in kind else any_frame(rng)
    if "boundary" in kind:
        eye = np.round(eye)
    if "outside" in kind:
        eye = eye - frame[:, 2] * (sides.max() + 1)
    elif "boundary" not in kind:
        world.blocks.array[cell_at(eye)] = 0
    else:  # leave some of the sixteen cells that meet at the eye solid
        world.blocks.array[tuple(slice(n - 1, n + 1) for n in cell_at(eye))] *= rng.random((2, 2, 2, 2)) < 0.3
    return Pose(eye, frame)


POSES = ["aligned", "oblique", "aligned boundary", "oblique boundary", "aligned outside", "oblique outside"]


@pytest.mark.parametrize("kind", POSES)
@pytest.mark.parametrize(
    ("shape", "fill", "kinds"),
    [
        ((6, 5, 7, 4), 0.25, (1, 2, 3)),
        ((22, 9, 19, 8), 0.025, (1,)),
        ((6, 5, 6, 4), 0.3, (1, 4, 5, 5, 6, 7, 9)),
    ],
    ids=["dense", "sparse", "optics"],
)
def test_hits_equal_brute_force(display, kind, shape, fill, kinds):
    faces = []
    for seed in range(3):
        rng = np.random.default_rng([seed, POSES.index(kind)])
        world = scattered(rng, shape, fill, kinds)
        faces.append(check(display, world, pose_of(kind, rng, world)))
    assert np.mean(np.array(faces) >= 0) > 0.01


@pytest.mark.parametrize(
    ("count", "kinds"),
    [(5, (1, 4, 5, 6, 7)), (FEW_SHAPES + 1, (1, 4, 5, 6, 7)), (5, (1, 4, 6, 7)), (24, (1, 4, 6, 7))],
    ids=["compiled in", "binned", "a few polygons", "many polygons"],
)
def test_shapes_equal_brute_force(display, count, kinds):
    rng = np.random.default_rng(count)
    world = scattered(rng, (6, 5, 6, 4), 0.08, kinds)
    world.shapes = some_shapes(
        rng, count, -0.5, 5, (Block.WALL, Block.MIRROR, Block.GLASS, Block.LAMP, Block.MIRROR)
    )
    seen = 0
    for shape, kind in zip(world.shapes * 2, POSES, strict=False):
        frame = pose_of(kind, rng, world).frame
        eye = shape.centre - 3.3 * frame[:, 2]
        if world.blocks.bounds.holds(cell_at(eye)):
            world.blocks.array[cell_at(eye)] = 0
        seen += np.sum(check(display, world, Pose(eye, frame)) == 8)
    assert seen > 200


@pytest.mark.parametrize("face", Face)
def test_looking_in_from_every_side(display, face):
    frame = next(frame for frame in aligned_frames() if np.array_equal(frame[:, 2], -face.normal))
    found = hits(
        display, Scene(DenseGrid(np.ones((3, 3, 3, 3), np.uint8))), Pose(1.5 + 4 * face.normal, frame), (5, 5)
    )
    assert (found.face[2, 2], tuple(found.cell[2, 2])) == (face, face.beyond((1, 1, 1, 1)))


@pytest.mark.parametrize(("turns", "z", "w"), [("zw=45,xz=20", 3.3, 4.3), ("zw=-45", 3.7, 6.3)])
def test_a_slice_through_the_edges_of_cells_does_not_speckle(display, turns, z, w):
    world, eye = scattered(np.random.default_rng(0), (11,) * 4, 0.1, (1,)), np.array([5.2, 5.5, z, w])
    world.blocks.array[cell_at(eye)] = 0
    faces = hits(display, world, Pose(eye, parse_turns(turns)), size=(200, 120)).face
    changes = np.diff(faces, axis=1) != 0
    assert np.mean(changes[:, 1:] & changes[:, :-1]) < 0.01  # pixels that are like neither neighbour


def test_a_closed_maze_takes_the_quick_start_and_agrees(display):
    world = make_maze(MazeRecipe((2, 1, 2, 1), 3, room=2))
    faces = check(display, world, Pose(np.array([1.3, 1.7, 1.4, 1.6]), parse_turns("xw=20,zw=-15,xz=-30")))
    assert (faces >= 0).all()


def test_boxes_cross_a_maze_in_under_two_steps(display):
    world = make_maze(MazeRecipe((2, 2, 2, 2), 1))
    pose = Pose(world.start, world.facing)
    assert (
        hits(display, world, pose).steps.mean()
        < 2
        < 5
        < hits(display, world, pose, skipping=False).steps.mean()
    )


def test_facing_mirrors_run_out_of_bounces(display):
    world = room(3)
    world.blocks.array[:, :, [0, -1]] = Block.MIRROR
    assert hits(display, world, Pose(world.start, np.eye(4)), (5, 5)).face[2, 2] == -2


def test_a_sphere_swells_as_the_section_nears_its_centre(display):
    world = room(shapes=(Sphere(np.array([5.5, 5.5, 7, 5.5]), 1.5),))
    eyes = [np.array([5.5, 5.5, 2.2, w]) for w in (3.9, 4.3, 4.8, 5.5)]
    areas = [np.sum(hits(display, world, Pose(eye, np.eye(4))).face == 8) for eye in eyes]
    assert 0 == areas[0] < areas[1] < areas[2] < areas[3]


def test_the_block_picked_is_the_one_under_the_crosshair(display):
    rng = np.random.default_rng(5)
    world = scattered(rng, (7, 7, 7, 7), 0.3, (1, 2, 6, 7))
    volume, picked = Volume(display, PackedWorld(world)), 0
    for _ in range(120):
        pose = Pose(rng.uniform(-1, 8, 4), any_frame(rng))
        if world.blocks.get(cell_at(pose.eye)) in (6, 7):
            continue
        shown = find_hits(display, volume, ViewState(pose, buried=True), (3, 3))
        expected = (tuple(shown.cell[1, 1]), shown.face[1, 1]) if shown.face[1, 1] >= 0 else None
        hit = trace(world, pose.eye, pose.frame[:, 2], Mask.AIM)
        assert (hit and (hit.cell, hit.face)) == expected
        picked += expected is not None
    assert picked > 15


def test_a_world_past_the_limit_of_buffer_textures_is_drawn_as_well(display, monkeypatch):
    monkeypatch.setattr(gpu, "buffer_limit", lambda _: 1000)
    world = make_maze(MazeRecipe((2, 1, 2, 1), 3, room=3))
    assert not Volume(display, PackedWorld(world)).buffered
    check(display, world, Pose(np.array([1.3, 1.7, 1.4, 1.6]), parse_turns("xw=20,zw=-15,xz=-30")))
