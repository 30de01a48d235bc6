"""The 4D eye's retina, against one ray at a time."""

import numpy as np
import pytest

from game.render.eye.contents import finite_ground, land_ground, shape_solids
from game.render.eye.kernels.layer import NOTHING
from game.render.eye.retina import Sight, lens_of
from game.render.palette import GOAL
from game.render.things.drawables import Beam, Solid
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.rigid import part_of
from game.world.scene import Scene
from game.world.shapes import Box, Sphere
from game.world.trace import Mask, trace
from tests.land.stand_in import FAR, GROUND, REACH, eye_at, make_land, stamp
from tests.render.things.studio import capsules

SHAPE = (5, 12, 9)
ORIGIN = Pose(np.zeros(4), np.eye(4))
EMPTY = finite_ground(np.zeros((1, 1, 1, 1), np.uint8), np.zeros(4))


def rays_of(shape, pitch=0.0):
    """Each goes 1 forward. They are as the level eye sees them."""
    lens = lens_of(shape, pitch)
    ana, right, up = np.indices(shape) - (np.array(shape)[:, None, None, None] - 1) / 2
    parts = right * lens.pitch, lens.rise + up * lens.pitch, np.ones(shape), ana * lens.layer_pitch
    return np.stack(parts, axis=-1)


def traced_depths(scene, pose, pitch, reach):
    depths = np.full(SHAPE, NOTHING)
    for index in np.ndindex(SHAPE):
        ray = pose.frame @ rays_of(SHAPE, pitch)[index]
        if hit := trace(scene, pose.eye, ray / np.linalg.norm(ray), Mask.OPAQUE, reach):
            depths[index] = hit.distance / np.linalg.norm(ray)
    return depths


@pytest.mark.parametrize(
    ("eye", "turn", "pitch"),
    [
        ((5.3, 6.6, 1.2, 5.4), "", 0),
        ((5.3, 6.6, 5.2, 5.4), "xw=30,zw=-20,xz=130", 0.6),
        ((5.3, 15.6, -4.2, 5.4), "zw=10", -0.7),
        ((15.3, -2.6, 6.2, 5.4), "xz=90", 0.4),
    ],
)
def test_each_ray_ends_where_it_would_alone_in_a_finite_world(eye, turn, pitch):
    rng, size = np.random.default_rng(0), (11, 12, 13, 10)
    kinds = [Block.STONE, Block.LOWER_HALF, Block.UPPER_HALF, Block.LADDER]
    blocks = (rng.choice(kinds, size) * (rng.random(size) < 0.12)).astype(np.uint8)
    blocks[5, 6, :, 5] = Block.AIR
    pose = Pose(eye + 0.01 * rng.random(4), parse_turns(turn))  # so that no ray grazes an edge
    expected = traced_depths(Scene(DenseGrid(blocks)), pose, pitch, 99)
    found = Sight(finite_ground(blocks, np.zeros(4)).seen_from(pose.eye, 0), pose, pitch).depths(SHAPE)
    assert (expected < NOTHING).sum() > 40 and found == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("place", [0, FAR])
def test_and_in_the_land(place):
    land, pose = (
        make_land(place),
        Pose(np.add(eye_at(place), (0.2, 3, 0.1, 0.3)), parse_turns("xz=-35,xw=20")),
    )
    land.grid.write(stamp(place, (9, GROUND + 6, 12, 6), (5, 2, 3, 5), Block.BRICK))
    land.grid.streamer.load(pose.eye)
    found = Sight(land_ground(land.grid.streamer, pose.eye), pose, -0.1).depths(SHAPE)
    expected = traced_depths(land.scene, pose, -0.1, REACH[0])
    land.grid.streamer.close()
    near = expected < NOTHING
    assert near.sum() > 150 and found[near] == pytest.approx(expected[near], rel=1e-4)
    assert ((found > REACH[0]) & (found < NOTHING)).sum() > 10 and (found[~near] > 10).all()


def test_water_stops_a_ray_unless_the_eye_is_in_it():
    blocks = np.full((9, 9, 9, 9), Block.CLEAR_WATER, np.uint8)
    blocks[:, :, 0], blocks[:, :, 8] = Block.AIR, Block.STONE
    for z, depth in ((0.5, 0.5), (2.5, 5.5)):
        pose = Pose(np.array([4.5, 4.5, z, 4.5]), np.eye(4))
        ground = finite_ground(blocks, np.zeros(4)).seen_from(pose.eye, blocks[4, 4, int(z), 4])
        assert Sight(ground, pose, 0).depths(SHAPE)[2, 6, 4] == pytest.approx(depth)


@pytest.mark.parametrize("shape", ["ball", "box", "5-cell", "120-cell"])
def test_a_solid_is_met_by_the_rays_that_enter_it(shape):
    size, pose = (5, 40, 24), Pose(np.array([1.0, 2, 3, 4]), parse_turns("xz=40,zw=15"))
    part = part_of(shape, np.array([1, 2, 1.5, 2]) if shape == "box" else 3)
    solid = Solid((part,), pose.eye + pose.frame @ (0.5, 0.3, 4, 1.2), parse_turns("xy=20,xw=35,yz=50"))
    found = Sight(EMPTY, pose, 0, [solid]).depths(size)[3]  # the layer through its middle
    start, rays = (pose.eye - solid.at) @ solid.frame, rays_of(size)[3] @ pose.frame.T @ solid.frame
    expected = np.full(size[1:], NOTHING)
    for index in np.ndindex(size[1:]):
        if hit := part.raycast(start, rays[index] / np.linalg.norm(rays[index])):
            expected[index] = hit[0] / np.linalg.norm(rays[index])
    assert (expected < NOTHING).sum() > 20 and found == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("offset", np.linspace(-11, 11, 9))
def test_a_small_thing_shows_strongly_in_the_layer_nearest_to_it(offset):
    at = np.array([3, 1, 20, offset])
    shapes = [Sphere(at, 0.2), Box(at, np.full(4, 0.2))]
    for thing in (capsules([at], [at], 0.02), Beam(np.array([at, at + 0.01]), GOAL), *shape_solids(shapes)):
        picture = Sight(EMPTY, ORIGIN, 0, [thing]).picture((9, 200, 40))
        opacities = (picture.texels >> 24).max(axis=(1, 2))
        assert opacities[round(4 + offset / 20 / 0.15)] > 240 and np.count_nonzero(opacities) <= 2


def test_outlines_are_strong_and_plain_faces_faint():
    blocks = np.zeros((30, 30, 22, 30), np.uint8)
    blocks[:, :, 21] = Block.STONE
    blocks[13:17, 13:17, 4, :] = Block.BRICK
    pose = Pose(np.array([15, 15, 0.0, 15]), np.eye(4))
    picture = Sight(finite_ground(blocks, np.zeros(4)).seen_from(pose.eye, 0), pose, 0).picture((5, 72, 48))
    row = picture.texels[1, :, 8] >> 24
    assert (row[[16, 55]] > 190).all() and row[17:55].max() < 10 and row[9:15].max() < 10
    assert picture.texels[2, 36, 8] >> 24 > 70  # the middle layer is a picture in itself
