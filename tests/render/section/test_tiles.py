"""Tiles must change nothing that is seen, however small, thin or far."""

from dataclasses import replace

import numpy as np
import pytest

from game.engine import gpu
from game.render.palette import COLOUR_BLIND
from game.render.section import packed
from game.render.section.packed import PackedWorld
from game.render.section.software import tiled
from game.render.section.state import Orb, Quality, ViewState
from game.render.section.view import SectionView, find_hits
from game.render.section.volume import Volume
from game.roam.tour import tour
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.scene import Scene, Spotlight
from game.world.shapes import Box, Sphere
from tests.render.reference import box_entries, pixel_rays
from tests.worlds import any_frame, room, sight, some_shapes

SIZE, FOV = (264, 150), 40  # neither side is a whole number of tiles
LENGTH = 120


@pytest.fixture(autouse=True)
def tiles_on_any_driver(display, monkeypatch):
    monkeypatch.setattr(display, "software", True)
    monkeypatch.setattr(display, "renderer", "llvmpipe")


def far_wall(**more):
    blocks = np.zeros((24, 24, LENGTH, 5), np.uint8)
    blocks[:, :, -1] = Block.WALL
    return Scene(DenseGrid(blocks), **more)


def looking_down_the_hall(rng):
    turns = "xz={},yz={},xy={},zw={}".format(*rng.uniform(-1, 1, 4) * (8, 4, 180, 0.1))
    return Pose(np.array([12, 12, 0.5, 2.5]) + rng.uniform(-0.2, 0.2, 4), parse_turns(turns))


def test_single_blocks_show_at_every_distance(display):
    rng, world = np.random.default_rng(0), far_wall()
    cells = np.array([(*rng.integers(4, 20, 2), z, 2) for z in range(25, LENGTH - 2, 6)])
    world.blocks.array[tuple(cells.T)] = Block.STONE
    volume = Volume(display, PackedWorld(world))
    for _ in range(6):
        pose = looking_down_the_hall(rng)
        rays = pixel_rays(pose.frame, FOV, SIZE)
        met = np.isfinite(box_entries(np.tile(pose.eye, (len(rays), 1)), rays, cells, cells + 1))
        found = find_hits(display, volume, ViewState(pose, FOV), SIZE)
        seen = (found.face >= 0) & (found.cell[..., 2] < LENGTH - 1)
        assert met.any(axis=0).mean() > 0.7
        assert np.sum(seen.ravel() != met.any(axis=1)) <= 2


@pytest.mark.parametrize("way", ["polygons", "compiled in", "binned"])
def test_balls_of_a_few_pixels_show_at_every_distance(display, monkeypatch, way):
    monkeypatch.setattr(packed, "FEW_SHAPES", 0 if way == "binned" else 16)
    monkeypatch.setattr(tiled, "suits_polygons", lambda _: way == "polygons")
    rng, count = np.random.default_rng(16), 16
    depths = np.geomspace(2, 110, count)
    centres = np.array([(*(12 + z * rng.uniform(-0.08, 0.08, 2)), 0.5 + z, 2.5) for z in depths])
    radii = depths * 0.003  # about one pixel
    volume = Volume(display, PackedWorld(far_wall(shapes=tuple(map(Sphere, centres, radii)))))
    for _ in range(8):
        pose = Pose(np.array([12, 12, 0.5, 2.5]), looking_down_the_hall(rng).frame)
        offsets = centres - pose.eye
        met = (offsets**2).sum(1) - (pixel_rays(pose.frame, FOV, SIZE) @ offsets.T) ** 2 < radii**2
        found = find_hits(display, volume, ViewState(pose, FOV), SIZE)
        assert met.any(axis=0).mean() > 0.7
        assert np.sum((found.face.ravel() == 8) != met.any(axis=1)) <= 1


@pytest.mark.parametrize("style", [MazeStyle.GLASS, MazeStyle.MIRRORS, MazeStyle.STOREYS])
def test_tiles_find_what_a_walk_cell_by_cell_finds(display, style):
    rng, world = np.random.default_rng(1), make_maze(MazeRecipe((2, 2, 2, 1), 1, style))
    volume = Volume(display, PackedWorld(world))
    for pose in tour(world, 5):
        state = ViewState(Pose(pose.eye + 0.013, any_frame(rng)), FOV)
        in_tiles, plain = (
            find_hits(display, volume, replace(state, skipping=on), SIZE) for on in (True, False)
        )
        assert np.mean((in_tiles.face != plain.face) | (in_tiles.cell != plain.cell).any(-1)) < 5e-4


def differences(display, monkeypatch, world, states):
    """For each state, how far each pixel is from that of the plain path, which GPUs take."""
    display.resize(SIZE)
    volume, pictures = Volume(display, PackedWorld(world)), {True: [], False: []}
    for software in pictures:
        monkeypatch.setattr(display, "software", software)
        view = SectionView(display, volume)
        for state in states:
            view.draw(state)
            display.draw()
            pictures[software].append(np.asarray(display.screenshot(), int))
        view.close()
    gaps = np.abs(np.subtract(*pictures.values())).max(-1)
    assert np.mean(gaps > 0) > 0.05  # rounding shows that tiles were at work
    return gaps


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.MEDIUM])
@pytest.mark.parametrize("style", [MazeStyle.GLASS, MazeStyle.MIRRORS])
def test_tiles_leave_no_seams(display, monkeypatch, style, quality):
    world = make_maze(MazeRecipe((2, 2, 2, 1), 1, style))
    world.sky = world.sky._replace(cloud_cover=-1)  # software draws clouds small, so their edges are softer
    gaps = differences(display, monkeypatch, world, [ViewState(p, 25, quality) for p in tour(world, 8)])
    assert np.mean(gaps > (8 if quality is Quality.MEDIUM else 20)) < 0.001


def test_tiles_keep_the_shadows_of_shapes(display, monkeypatch):
    world = sight("shadows")
    poses = [Pose(world.start, parse_turns(f"xz={angle}")) for angle in (-20, 0, 20)]
    gaps = differences(display, monkeypatch, world, [ViewState(pose, 25) for pose in poses])
    assert np.mean(gaps > 8) < 0.001


@pytest.mark.parametrize(
    ("materials", "levels"),
    [
        ((Block.WALL, Block.LAMP, Block.MARBLE), 8),
        ((Block.MIRROR, Block.BRICK), 8),
        ((Block.ROSE_GLASS, Block.SAND), 28),
    ],
    ids=["opaque", "mirrors", "glass"],
)
def test_shapes_as_polygons_look_as_they_do_traced(display, monkeypatch, materials, levels):
    rng = np.random.default_rng(3)
    world = room(
        shapes=some_shapes(rng, 12, 3, 8, materials),
        spotlights=(Spotlight(np.array([5, 9, 3, 5.5]), (4, 4, 4)),),
    )
    world.blocks.array[3:8, 3:6, 3, 1:-1] = Block.AMBER_GLASS
    frames = [np.eye(4), parse_turns("xw=45"), *(any_frame(rng) for _ in range(4))]
    poses = [
        Pose(shape.centre - 2.6 * frame[:, 2], frame)
        for shape, frame in zip(world.shapes, frames, strict=False)
    ]
    gaps = differences(display, monkeypatch, world, [ViewState(pose, 60) for pose in poses])
    assert np.mean(gaps > levels) < 0.003


@pytest.mark.parametrize("polygons", [True, False])
def test_faces_that_are_flush_do_not_flicker(display, monkeypatch, polygons):
    monkeypatch.setattr(tiled, "suits_polygons", lambda _: polygons)
    in_the_wall = Box(np.array([5.5, 5.5, 10.4, 5.5]), np.array([4, 4, 0.4, 4]))
    first, second = (Box(np.array([5.5, 5.5, 8, 5.5]), np.array([side, side, 0.3, 1])) for side in (1, 0.8))
    volume = Volume(display, PackedWorld(room(shapes=(in_the_wall, first, second))))
    for turns in ("xz=7,yz=3", "xz=-11,yz=-5,zw=4", "xy=30,xz=13"):
        state = ViewState(Pose(np.array([5.2, 5.3, 1.7, 5.4]), parse_turns(turns)), FOV)
        assert set(find_hits(display, volume, state, SIZE).shape.flat) == {-1, 1}


def test_no_crack_opens_between_the_cells_of_a_box(display):
    rng = np.random.default_rng(0)
    world = room(shapes=(Box(np.full(4, 5.5), np.full(4, 1.2), axes=any_frame(rng)),))
    volume = Volume(display, PackedWorld(world))
    for frame in (any_frame(rng) for _ in range(12)):
        pose = Pose(5.5 - 3.5 * frame[:, 2] + 0.3 * frame[:, 3], frame)
        assert (find_hits(display, volume, ViewState(pose, 25), SIZE).face == 8).all()


def test_a_tiny_shadow_a_tiny_orb_and_the_aim_all_show(display, monkeypatch):
    world = room(dark=True, shapes=(Sphere(np.array([5.6, 5.7, 8.5, 6]), 0.03),))
    state = ViewState(
        Pose(np.array([5.5, 5.5, 1.5, 5.5]), np.eye(4)),
        FOV,
        orbs=[Orb(np.array([4.3, 5.1, 8, 5.5]), 0.06, (1, 1, 1))],
        spotlights=[Spotlight(np.array([5.6, 5.7, 4, 7.5]), (9, 9, 9))],
        aim=((7, 5, 10, 5), (7, 5, 10, 5)),
    )
    gaps = differences(display, monkeypatch, world, [state])
    assert gaps.max() < 12


def test_nothing_in_play_needs_a_new_shader(display, monkeypatch, each_backend):
    display.resize(SIZE)
    world = room()
    volume, state = Volume(display, PackedWorld(world)), ViewState(Pose(world.start, np.eye(4)))
    view = SectionView(display, volume, warm=True)
    view.draw(state)
    monkeypatch.setattr(gpu, "compile_shader", lambda *_: pytest.fail("a shader was compiled"))
    changes = [
        {"orbs": [Orb(world.start + 1, 0.5, (1, 1, 1))]},
        {"spotlights": [Spotlight(world.start, (1, 1, 1))]},
        {"aim": ((1, 1, 1, 1), (2, 2, 2, 2))},
        {"buried": True, "pose": Pose(np.full(4, 0.5), np.eye(4))},
        {"pose": Pose(np.full(4, -5.0), np.eye(4))},
        {"friezes": False},
        {"palette": COLOUR_BLIND},
        *({"quality": quality} for quality in Quality),
    ]
    for change in changes:
        view.draw(replace(state, **change))
    for block in Block:
        world.blocks.array[0, 5, 5, 5] = block
        volume.packed.update((0, 5, 5, 5), (1, 6, 6, 6))
        view.draw(state)
    view.close()


def test_a_still_view_is_cast_no_more(display, monkeypatch, each_backend):
    display.resize(SIZE)
    world = make_maze(MazeRecipe((2, 1, 1, 1), 1))
    volume, state = Volume(display, PackedWorld(world)), ViewState(Pose(world.start, world.facing))
    view, pictures, stills = SectionView(display, volume), [], []
    for frame in range(4):
        if frame == 2:
            monkeypatch.setattr(display, "request_draw", lambda _: pytest.fail("it was cast again"))
        view.draw(state)
        display.draw()
        pictures.append(display.screenshot())
        stills.append(view.still)
    assert stills == [False, True, True, True] and pictures.count(pictures[0]) == 4
    monkeypatch.setattr(display, "request_draw", lambda _: None)
    volume.mark_visited((0, 0, 0, 0))
    view.draw(state)
    assert not view.still
    view.close()
