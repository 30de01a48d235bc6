import gc
from dataclasses import replace

import numpy as np
import pytest
from panda3d.core import NodePath

from game.engine import gpu
from game.engine.entities import Instances
from game.render.palette import Colour
from game.render.section.state import ViewState
from game.render.things import rows
from game.render.things.drawables import Beam, GhostBoxes, Solid
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.rigid import part_of
from game.world.scene import Spotlight
from tests.render.reference import pixel_rays
from tests.render.things.studio import AHEAD, EYE, HEIGHT, RED, SIZE, WHITE, WIDTH
from tests.worlds import room, yard


def solid(shape="ball", size=2.0, offset=(0, 0, 4, 0), turn="", **more):
    """It glows, and so casts no shadow."""
    look = {"colour": WHITE, "glow": 1, "ghost": False} | more
    return Solid((part_of(shape, size),), EYE + offset, parse_turns(turn), **look)


def met_by_rays(thing, pose):
    """Which of every third pixel's rays enter it, by the geometry that physics uses."""
    rays = pixel_rays(pose.frame, 90, SIZE).reshape(HEIGHT, WIDTH, 4)[::3, ::3]
    start = (pose.eye - thing.at) @ thing.frame
    return np.array(
        [[thing.parts[0].raycast(start, way) is not None for way in row @ thing.frame] for row in rays]
    )


@pytest.mark.parametrize(("hidden", "scale"), [(0, 1), (0.6, 1), (-0.9, 1), (0.6, 0.5)])
def test_a_ball_shows_the_radius_of_its_section(studio, hidden, scale):
    area = studio().changed(solid(offset=(0, 0, 4, hidden)), by=35, scale=scale).sum()
    radius = (1 - hidden**2) ** 0.5
    assert (area / np.pi) ** 0.5 == pytest.approx(WIDTH / 2 * radius / (16 - radius**2) ** 0.5, abs=0.8)


@pytest.mark.parametrize("shape", ["ball", "box", "5-cell", "24-cell", "600-cell"])
def test_a_solid_covers_the_pixels_whose_rays_meet_it(studio, shape):
    pose = Pose(EYE, parse_turns("xz=12,zw=8,yw=-5"))
    size = np.array([1, 2, 1.5, 2]) if shape == "box" else 3
    thing = solid(shape, size, (0.5, 0.3, 4, 0.2), "xy=20,xw=35,yz=50")
    shown, met = studio().changed(thing, state=ViewState(pose))[::3, ::3], met_by_rays(thing, pose)
    assert met.sum() > 80 and shown[met].all() and shown.sum() < 1.15 * met.sum()


@pytest.mark.parametrize("shape", ["ball", "box"])
def test_a_wall_hides_a_solid_and_glass_tints_it(studio, shape):
    thing, seen = solid(shape, 1, colour=Colour(0.7, 0.7, 0.7)), {}
    for block in (Block.AIR, Block.WALL, Block.ROSE_GLASS):
        world = room()
        world.blocks.array[:, :, 3] = block
        view = studio(world)
        seen[block] = view.changed(thing).sum(), view.picture(thing)[HEIGHT // 2 - 4, WIDTH // 2 + 7]
    assert seen[Block.WALL][0] == 0 and seen[Block.ROSE_GLASS][0] > 0.9 * seen[Block.AIR][0] > 0
    red, green, _ = seen[Block.AIR][1] - seen[Block.ROSE_GLASS][1]
    assert green > red + 10


@pytest.mark.parametrize("shape", ["ball", "box"])
def test_a_mirror_shows_what_is_behind_the_eye_where_its_reflection_would_be(studio, shape):
    state = ViewState(Pose(np.add(EYE, (0, 0, 2, 0)), np.eye(4)))
    thing, world = solid(shape, 1.5, (0.5, 0, 0.5, 0)), room()
    reflection = replace(thing, at=np.add(EYE, (0.5, 0, 6.5, 0)))
    expected = studio().changed(reflection, by=40, state=state)
    world.blocks.array[1:-1, 1:-1, 5, 1:-1] = Block.MIRROR
    assert (studio(world).changed(thing, by=40, state=state) ^ expected).sum() < 0.12 * expected.sum()

    world.blocks.array[6:, :, 5] = (
        Block.WALL
    )  # its edge is a third of the way from the middle to the picture's rim
    shown = studio(world).changed(replace(thing, at=np.add(EYE, (1.5, 0, 0.5, 0))), state=state)
    assert shown[:, :213].any() and not shown[:, 214:].any()

    world.blocks.array[:, :, 2] = world.blocks.array[:, :, 1] = Block.WALL  # now the thing is inside a wall
    assert not studio(world).changed(solid(shape, 0.8, (0, 0, 0.5, 0)), state=state).any()


def test_a_solid_takes_the_light_of_its_place(studio):
    thing, dark = solid(glow=0), room(dark=True)
    middle = HEIGHT // 2, WIDTH // 2
    view = studio(dark)
    assert view.picture(thing)[middle].max() < 40
    assert view.picture(thing, state=replace(AHEAD, torch=True))[middle].min() > 150
    red, green, _ = view.picture(thing, state=replace(AHEAD, spotlights=[Spotlight(EYE, (3, 0, 0))]))[middle]
    assert red > 150 and green < 40
    dark.blocks.array[5, 7, 3, 5] = Block.GREEN_LAMP
    red, green, _ = studio(dark).picture(thing)[middle]
    assert green > max(red, 100)


@pytest.mark.parametrize("plane", ["xy", "xz", "xw", "yz", "yw", "zw"])
@pytest.mark.parametrize("colour", [None, RED])
def test_a_ball_shows_a_turn_in_any_plane(studio, plane, colour):
    view = studio()
    first, second = (
        view.picture(solid(offset=(0, 0, 3, 0.3), turn=f"{plane}={angle}", colour=colour, glow=0))
        for angle in (0, 25)
    )
    assert (np.abs(first - second).max(axis=-1) > 5).sum() > 300


def test_a_shadow_lies_on_the_floor_and_ends_at_its_edge(studio):
    state = ViewState(Pose(np.array([5.5, 3, 2.5, 5.5]), parse_turns("yz=30")))
    ball, world = Solid((part_of("ball", 1),), np.array([5.9, 1.5, 5.5, 5.5])), yard()
    outside = ~met_by_rays(replace(ball, parts=(part_of("ball", 1.08),)), state.pose)
    rays = pixel_rays(state.pose.frame, 90, SIZE).reshape(HEIGHT, WIDTH, 4)[::3, ::3]
    on_floor = state.pose.eye - 2 * rays / rays[..., 1:2]
    for edge in (12, 6):
        world.blocks.array[edge:] = Block.AIR
        view = studio(world)
        darker = (view.picture(state=state) - view.picture(ball, state=state)).sum(axis=-1)[::3, ::3] > 9
        shaded = on_floor[darker & outside]
        assert len(shaded) > 10 and np.linalg.norm(shaded - ball.at, axis=1).max() < 1.1
        assert (shaded[:, 0].max() > 6.02) == (edge > 6)


def ghosts_at(hidden):
    return {
        "ball": solid("ball", 2, (0, 0, 4, hidden), ghost=True),
        "box": solid("box", 2, (0, 0, 4, hidden), ghost=True),
        "boxes": GhostBoxes(np.array([np.add(EYE, (0, 0, 4, hidden))]), np.full(4, 2)),
        "beam": Beam(np.add(EYE, [(-2, 0, 3, hidden), (2, 0, 3, hidden)]), RED),
    }


@pytest.mark.parametrize("kind", ["ball", "box", "boxes", "beam"])
def test_ghosts_differ_without_colour_and_fade_with_distance(studio, kind):
    view = studio()
    grey = replace(AHEAD, palette=replace(AHEAD.palette, faces=(Colour(0.4, 0.4, 0.4),) * 6 + (WHITE,) * 2))
    empty = view.picture(state=grey)
    kata, ana, far, gone = (
        np.abs(view.picture(ghosts_at(hidden)[kind], state=grey) - empty).max(axis=-1)
        for hidden in (-2, 2, 6, 10)
    )
    assert min(ana.max(), kata.max()) > 60
    assert (np.abs(ana - kata) > 30).sum() > 0.15 * (ana > 60).sum()
    assert 0 == gone.sum() < far.sum() < 0.8 * ana.sum()


@pytest.mark.parametrize("kind", ["ball", "box", "boxes"])
@pytest.mark.parametrize("hidden", [-2, 2])
def test_a_ghost_keeps_its_own_colour(studio, kind, hidden):
    view, own = studio(), {"keeps_colour": True} if kind == "boxes" else {}
    red, green = (
        view.picture(replace(ghosts_at(hidden)[kind], colour=colour, **own))
        for colour in (RED, Colour(0, 1, 0))
    )
    assert (red - green)[..., 0].max() > 50 and (green - red)[..., 1].max() > 50


def test_a_ghost_box_in_the_slice_is_no_pane(studio):
    changed = studio().changed(ghosts_at(0)["boxes"], by=3)
    assert changed.sum() > 300 and not changed[HEIGHT // 2, WIDTH // 2]


def test_a_ghost_is_there_before_its_solid_has_gone(studio):
    view = studio()
    before, after = (view.picture(ghosts_at(hidden)["ball"]) for hidden in (0.9999, 1.0001))
    assert (np.abs(before - after).max(axis=-1) > 6).sum() < 12
    assert view.changed(ghosts_at(1.0001)["ball"]).sum() > 4000
    assert not view.changed(solid(offset=(0, 0, 4, 1.0001))).any()


def test_a_beam_is_solid_only_where_it_is_in_the_slice(studio):
    picture = studio().picture(Beam(np.add(EYE, [(-3, 0, 4, 0), (0, 0, 4, 0), (3, 0, 4, 3)]), WHITE, 0.1))
    white = np.flatnonzero(picture[HEIGHT // 2].min(axis=-1) > 250)
    assert len(white) == np.ptp(white) + 1
    assert white[[0, -1]] == pytest.approx([WIDTH / 2 * (1 - 3.1 / 4), WIDTH / 2 * (1 + 0.14 / 4)], abs=2)


def test_nothing_is_cut_uploaded_or_compiled_without_need(studio, monkeypatch):
    view, calls = studio(), []
    view.picture(), view.picture()
    for owner, name in ((rows, "sections_of"), (Instances, "fill"), (gpu, "compile_shader")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real, name=name: calls.append(name) or real(*a))
    box, others = solid("box", 1, (2, 0, 4, 0)), list(ghosts_at(2).values())

    def work(pose, *things):
        calls.clear()
        view.picture(*things, *others, state=ViewState(pose))
        return set(calls)

    assert work(AHEAD.pose, box) == {"sections_of", "fill"}
    assert work(Pose(EYE, parse_turns("xz=20,yz=9")), replace(box, at=box.at.copy())) == set()
    assert work(Pose(np.add(EYE, (1, 0, 0, 0)), np.eye(4)), box) == {"fill"}
    assert work(Pose(np.add(EYE, (1, 0, 0, 0.1)), np.eye(4)), box) == {"sections_of", "fill"}


def test_closing_leaves_nothing_behind(studio):
    def alive():
        view = studio()
        view.picture(*ghosts_at(0.7).values())
        gc.collect()
        return sum(isinstance(each, NodePath) for each in gc.get_objects())

    alive()
    assert alive() >= alive()


def test_a_reflection_shows_where_the_wall_behind_it_is_nearer_the_mirror_than_the_eye_is(studio):
    world = room()
    world.blocks.array[1:-1, 1:-1, 8, 1:-1], world.blocks.array[6:, :, 5] = Block.MIRROR, Block.WALL
    state = ViewState(Pose(np.array([2.5, 5.5, 1.5, 5.5]), np.eye(4)))
    shown = studio(world).changed(solid("ball", 0.8, (0.6, 0, 5, 0)), state=state)
    # Its reflection is 3.6 cells to the right and 8 ahead, against that of the wall.
    assert shown[HEIGHT // 2, round(WIDTH / 2 * (1 + 3.6 / 8))]
