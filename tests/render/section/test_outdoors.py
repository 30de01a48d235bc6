"""The look that all worlds share: sun shadows, water, clouds and textures."""

from dataclasses import replace

import numpy as np
import pytest

from game.render.section.packed import PackedWorld
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView, find_hits
from game.render.section.volume import Volume
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.sky import SKIES
from game.world.sunlight import TO_SUN
from tests.render.reference import box_entries, pixel_rays
from tests.worlds import room

SIZE = (272, 160)
ABOVE = Pose(np.array([8.03, 12, 8.01, 4.4]), parse_turns("yz=90"))
ACROSS = Pose(np.array([8.03, 3.5, 0.5, 4.4]), parse_turns("yz=12"))


def field(ground, **more):
    blocks = np.zeros((16, 8, 16, 9), np.uint8)
    blocks[:, :2] = ground
    return Scene(DenseGrid(blocks), **more)


def pictures(display, subject, *states):
    display.resize(SIZE)
    volume = subject if isinstance(subject, Volume) else Volume(display, PackedWorld(subject))
    view = SectionView(display, volume)
    taken = []
    for state in states:
        view.draw(state)
        display.draw()
        taken.append(np.asarray(display.screenshot(), float))
    view.close()
    return np.array(taken)


@pytest.mark.parametrize("turns", ["xz=0", "xw=25,zw=-15,xy=10"])
def test_the_suns_shadows_are_where_geometry_puts_them(display, each_backend, turns):
    world = field(Block.SNOW)
    cells = np.random.default_rng(0).integers((3, 3, 0, 2), (16, 6, 13, 7), (70, 4))
    world.blocks.array[tuple(cells.T)] = Block.SNOW
    state = ViewState(Pose(ABOVE.eye, ABOVE.frame @ parse_turns(turns)), 50)
    volume = Volume(display, PackedWorld(world))
    hits = find_hits(display, volume, state, SIZE)
    on_ground = ((hits.face == 3) & (hits.cell[..., 1] == 1)).ravel()
    rays = pixel_rays(state.pose.frame, 50, SIZE)[on_ground]
    points = ABOVE.eye + rays * ((2 - ABOVE.eye[1]) / rays[:, 1:2])
    shadowed = np.isfinite(box_entries(points, np.tile(TO_SUN, (len(points), 1)), cells, cells + 1)).any(
        axis=1
    )
    red = pictures(display, volume, state)[0, ..., 0].ravel()[on_ground]
    assert 0.03 < shadowed.mean() < 0.5
    assert np.mean((red < 195) == shadowed) > 0.999


def test_lower_halves_do_not_shade_each_other(display):
    world = field(Block.SNOW)
    world.blocks.array[:, 2] = Block.LOWER_HALF
    halves = pictures(display, world, ViewState(ABOVE, 50, Quality.LOW))[0, ..., 0]
    assert np.percentile(halves, 30) > 200


def test_clear_water_is_seen_through_and_less_so_the_deeper_it_is(display, each_backend):
    contrasts = []
    for depth in (1, 3, 5):
        world = field(Block.WHITE_WOOL)
        world.blocks.array[8:, 1] = Block.BLACK_WOOL
        world.blocks.array[:, 2 : 2 + depth] = Block.CLEAR_WATER
        (picture,) = pictures(display, world, ViewState(ABOVE, 30))
        contrasts.append(picture[:, :100].mean() - picture[:, -100:].mean())
        red, _, blue = picture[:, :100].mean(axis=(0, 1))
        assert blue > red + 10
    assert contrasts[0] > contrasts[1] > contrasts[2] > 20


@pytest.mark.parametrize("water", [Block.WATER, Block.CLEAR_WATER])
def test_water_reflects_what_stands_beyond_it(display, each_backend, water):
    reds = []
    for wall in (Block.RED_WOOL, Block.BLACK_WOOL):
        world = field(Block.SAND)
        world.blocks.array[:, 1] = water
        world.blocks.array[:, 2:, -1] = wall
        reds.append(pictures(display, world, ViewState(ACROSS, 50))[0, ..., 0])
    rays = pixel_rays(ACROSS.frame, 50, SIZE).reshape(*SIZE[::-1], 4)
    far_water = (rays[..., 1] < -0.13) & (rays[..., 1] > -0.2) & (np.abs(rays[..., 0]) < 0.3)
    assert (reds[0] - reds[1])[far_water].min() > 20


def test_clouds_lie_in_w_too_and_are_alike_on_every_driver(display, monkeypatch):
    upward = [ViewState(Pose(ABOVE.eye, parse_turns(f"zw={angle},yz=-35")), 70) for angle in (0, 40)]
    monkeypatch.setattr(display, "renderer", "llvmpipe")
    skies = []
    for software in (True, False):
        monkeypatch.setattr(display, "software", software)
        skies.append(pictures(display, field(Block.GRASS), *upward))
    assert all(0.03 < np.mean(sky[..., 0] > 190) < 0.9 for sky in skies[0])
    assert np.abs(skies[0][0] - skies[0][1]).mean() > 15
    assert np.abs(skies[0] - skies[1]).mean() < 3


@pytest.mark.parametrize("sky", SKIES, ids=lambda sky: sky.name)
def test_the_ground_can_be_seen_under_every_sky(display, sky):
    assert pictures(display, field(Block.STONE, sky=sky), ViewState(ABOVE, 50)).mean() > 50


def test_grid_lines_are_a_setting_on_textured_blocks_and_always_on_walls(display, each_backend):
    plain = ViewState(ABOVE, 30)
    lined = replace(plain, grid_lines=True)
    without, with_lines = pictures(display, field(Block.SNOW), plain, lined)[..., 1]
    assert without.min() > 0.93 * np.median(without) and with_lines.min() < 0.88 * np.median(with_lines)
    without, with_lines = pictures(display, field(Block.WALL), plain, lined)[..., 1]
    assert np.array_equal(without, with_lines) and without.min() < 0.85 * np.median(without)


def test_a_room_of_walls_that_is_turfed_and_opened_looks_as_a_fresh_load_does(display, each_backend):
    world = room()
    volume = Volume(display, PackedWorld(world))
    world.blocks.array[:, 0] = Block.GRASS
    world.blocks.array[:, 4:] = Block.AIR
    volume.upload_cells(volume.packed.update((0, 0, 0, 0), world.blocks.array.shape))
    volume.packed.lighting, changed = volume.packed.baker.rebake(volume.packed.take_edit())
    volume.upload_light(changed)
    state = ViewState(Pose(np.array([5.4, 2.6, 1.5, 5.4]), np.eye(4)))
    assert np.abs(pictures(display, volume, state) - pictures(display, world, state)).mean() < 1
