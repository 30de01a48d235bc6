from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import resources
from itertools import pairwise

import numpy as np
import pytest

from game.engine import gpu, opengl
from game.errors import NoGraphicsError
from game.render.section.backend import Backend
from game.render.section.packed import PackedWorld
from game.render.section.quality import AdaptiveQuality
from game.render.section.relight import Relighter
from game.render.section.software.backend import SoftwareBackend
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.roam.building.builder import RefusedEditError
from game.roam.building.edits import Undo
from game.roam.run import Run
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene, Spotlight
from game.world.shapes import Sphere
from tests.render.reference import pixel_rays
from tests.worlds import fill, room, sight

SIZE = (96, 54)
AHEAD = Pose(np.array([5.5, 5.5, 1.5, 5.5]), np.eye(4))


def picture(display, subject, state):
    display.resize(SIZE)
    volume = subject if isinstance(subject, Volume) else Volume(display, PackedWorld(subject))
    view = SectionView(display, volume)
    view.draw(state)
    display.draw()
    view.close()
    return np.asarray(display.screenshot(), float)


def test_shaders_are_glsl_150_on_a_core_profile(display):
    assert gpu.shader_source(["common/fullscreen.vert"], {}).startswith("#version 150\n")
    assert "Core Profile" in display.gsg.driver_version


def test_no_shader_continues_a_line():
    """Mesa allows it, but GLSL 1.50 does not."""
    sources = [file.read_text("utf-8") for file in (resources.files("assets") / "shaders").rglob("*.*")]
    assert len(sources) > 5 and not any("\\\n" in source for source in sources)


def test_a_shader_that_does_not_compile_is_an_error(display):
    with pytest.raises(NoGraphicsError, match="does not compile"):
        gpu.compile_shader(display, ["common/fullscreen.vert"], ["common/blank.frag"], {"screen": "not glsl"})


def test_a_world_too_large_for_the_driver_is_an_error(display):
    words = np.broadcast_to(np.uint32(0), (gpu.ROW, display.gsg.max_texture_dimension + 1))
    with pytest.raises(NoGraphicsError, match="A world of this size"):
        gpu.uint_texture(display, words, buffered=False)


def test_brightness_is_smooth_across_a_cell_boundary_in_w(display):
    world = room()
    world.blocks.array[3, 8, 7, 4] = Block.LAMP
    volume = Volume(display, PackedWorld(world))
    poses = [Pose(np.array([5.5, 5.5, 1.5, w]), np.eye(4)) for w in np.linspace(5.5, 6.5, 17)]
    levels = [picture(display, volume, ViewState(pose)).mean() for pose in poses]
    assert min(levels) > 50
    assert np.abs(np.diff(levels)).max() < 3


def test_a_world_without_lamps_is_visible(display):
    assert picture(display, room(), ViewState(AHEAD)).mean() > 60


def test_a_lamp_outside_the_section_lights_it(display):
    unlit, lit = room(dark=True), room(dark=True)
    lit.blocks.array[5, 5, 7, 8] = Block.LAMP
    assert (
        picture(display, lit, ViewState(AHEAD)).mean() > 3 * picture(display, unlit, ViewState(AHEAD)).mean()
    )


def test_the_torch_lights_the_dark(display):
    world = room(dark=True)
    assert (
        picture(display, world, ViewState(AHEAD, torch=True)).mean()
        > 3 * picture(display, world, ViewState(AHEAD)).mean()
    )


def test_each_of_ten_panes_tints_what_lies_behind(display):
    world = Scene(DenseGrid(np.zeros((3, 3, 24, 3), np.uint8)))
    world.blocks.array[:, :, -1] = Block.MARBLE
    reds = []
    for z in range(2, 22, 2):
        world.blocks.array[:, :, z] = Block.GLASS
        reds.append(
            picture(display, world, ViewState(Pose(np.array([1.5, 1.5, 0.5, 1.5]), np.eye(4)), 2))[27, 48, 0]
        )
    assert (np.diff(reds) < 0).all()


def test_a_traced_shadow_is_where_geometry_puts_it(display):
    """The lamp and the ball both lie outside the section."""
    light, ball = (
        Spotlight(np.array([5.5, 5.5, 3, 8.5]), (9, 9, 9)),
        Sphere(np.array([5.9, 5.7, 6.5, 7]), 1.0),
    )
    world = room(dark=True, shapes=(ball,))
    gained = picture(display, world, ViewState(AHEAD, 40, spotlights=[light])) - picture(
        display, world, ViewState(AHEAD, 40)
    )
    rays = pixel_rays(AHEAD.frame, 40, SIZE)
    wall = AHEAD.eye + rays * (8.5 / rays[:, 2:3])
    toward = (light.at - wall) / np.linalg.norm(light.at - wall, axis=1, keepdims=True)
    offset = ball.centre - wall
    shadowed = (offset**2).sum(1) - (offset * toward).sum(1) ** 2 < ball.radius**2
    assert 0.1 < shadowed.mean() < 0.9
    assert np.mean((gained.sum(-1).ravel() < 6) == shadowed) > 0.99


def test_a_flare_does_not_shine_through_a_wall(display):
    world = room(dark=True)
    world.blocks.array[:, :, :, 7] = Block.WALL
    dark, near, walled = (
        picture(display, world, ViewState(AHEAD, spotlights=[Spotlight(np.array([5, 5, 6, w]), power)]))
        for w, power in ((6.5, (0, 0, 0)), (6.5, (9, 9, 9)), (8.5, (9, 9, 9)))
    )
    assert near.mean() > 3 * dark.mean()
    assert np.array_equal(walled, dark)


@pytest.mark.parametrize("in_part", [True, False], ids=["uploaded in part", "uploaded whole"])
def test_after_random_edits_the_picture_equals_a_fresh_load(display, monkeypatch, in_part):
    rng, world = np.random.default_rng(3), room()
    run, volume = Run(world), Volume(display, PackedWorld(world))
    picture(display, volume, ViewState(AHEAD))
    if not in_part:
        monkeypatch.setattr(opengl, "_opengl", lambda: None)
    else:
        monkeypatch.setattr(gpu, "texels", lambda *_: pytest.fail("a whole texture went up"))
    with ThreadPoolExecutor(1) as jobs:
        relighter = Relighter(volume, jobs)
        run.builder.on_blocks_changed = relighter.edited
        for _ in range(120):
            first = rng.integers(1, 9, 4)
            try:
                fill(
                    run,
                    tuple(first),
                    tuple(first + rng.integers(0, 2, 4)),
                    Block(rng.choice([0, 0, 1, 1, 2, 6])),
                )
                if rng.random() < 0.2:
                    run.do(Undo())
            except RefusedEditError:
                continue
        while not relighter.settled:
            relighter.advance(1)
    monkeypatch.undo()
    assert np.array_equal(volume.packed.lighting.words, PackedWorld(world).lighting.words)
    state = ViewState(Pose(run.player.mover.eye + 0.03, parse_turns("xw=20,zw=33,xz=10")))
    assert np.abs(picture(display, volume, state) - picture(display, world, state)).mean() < 0.05


def test_the_qualities_show_the_same_scene(display):
    world = sight("hyperspheres")
    volume, state = Volume(display, PackedWorld(world)), ViewState(Pose(world.start, world.facing))
    low, medium, high = (picture(display, volume, replace(state, quality=quality)) for quality in Quality)
    assert 0.5 < np.abs(low - medium).mean() < 14
    assert 0.5 < np.abs(high - medium).mean() < 14


def paced(adaptive, seconds, cost):
    rungs, clock = [], 0
    while clock < seconds:
        adaptive.note(frame := cost(adaptive.level))
        clock += frame
        rungs.append(adaptive.level)
    return rungs


def test_the_scale_settles_without_pumping():
    """A machine on which one rung is early and the next is late."""
    rungs = paced(
        AdaptiveQuality("auto", SoftwareBackend.pacing),
        600,
        lambda level: 0.02 if level.scale <= 0.6 else 0.045,
    )
    assert rungs[-1] == (Quality.MEDIUM, 0.5)
    assert sum(a != b for a, b in pairwise(rungs)) <= 3 + 2 * 3  # down to it, and three retries


def test_headroom_on_a_gpu_buys_the_high_quality():
    assert paced(AdaptiveQuality("auto", Backend.pacing), 5, lambda _: 1 / 60)[-1] == (Quality.HIGH, 1)
    assert paced(AdaptiveQuality("low", Backend.pacing), 5, lambda _: 1 / 60)[-1] == (Quality.LOW, 1)


def test_software_that_keeps_up_stays_at_full_size():
    assert set(paced(AdaptiveQuality("auto", SoftwareBackend.pacing), 30, lambda _: 1 / 45)) == {
        (Quality.MEDIUM, 1)
    }


def test_waiting_for_a_slow_screen_is_not_taken_for_slowness():
    levels = paced(AdaptiveQuality("auto", Backend.pacing), 60, lambda _: 1 / 30)
    assert set(levels[300:]) == {(Quality.HIGH, 1)}


def test_scenery_never_goes_on_to_high_quality():
    scenery = AdaptiveQuality("auto", Backend.pacing, best=Quality.MEDIUM)
    assert paced(scenery, 5, lambda _: 1 / 144)[-1] == (Quality.MEDIUM, 1)


def test_a_picture_cast_in_bands_is_the_same(display, monkeypatch):
    monkeypatch.setattr("game.render.section.view.BAND_PIXELS", 1100)
    volume, state = Volume(display, PackedWorld(room())), ViewState(AHEAD)
    whole = picture(display, volume, state)
    view = SectionView(display, volume)
    view.draw(state)
    view.cast_in_bands()
    display.draw()
    view.close()
    assert np.array_equal(np.asarray(display.screenshot()), whole)
