"""Capsules, against brute force, in a room and in the land."""

from dataclasses import replace

import numpy as np
import pytest

from game.render.ground.camera import OrbitCamera
from game.render.ground.solids import capsule_mesh
from game.render.land.things import LandEnvironment
from game.render.land.volume import LandVolume
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.things.capsules import GHOST, MAX_GHOST_BODIES, capsule_rows
from game.render.things.drawables import Solid
from game.render.things.view import ThingsView
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.rigid import part_of
from tests.land.stand_in import FAR, GROUND, eye_at, make_land, stamp
from tests.render.reference import pixel_rays
from tests.render.things.studio import AHEAD, EYE, HEIGHT, SIZE, WIDTH, Studio, capsules
from tests.worlds import room

MIDDLE = HEIGHT // 2, WIDTH // 2
LENS = np.array([1, 16 / 9])


def balls(offsets, radius, eye=EYE, **more):
    places = eye + np.array(offsets, float)
    return capsules(places, places, radius, **more)


def first_met(shown, pose):
    """For every third pixel, the capsule that its ray meets first, or -1. Each is taken as a row of balls."""
    rays = pixel_rays(pose.frame, 90, SIZE).reshape(HEIGHT, WIDTH, 4)[::3, ::3]
    centres = np.linspace(shown.starts, shown.ends, 60) - pose.eye
    along = np.tensordot(rays, centres, (2, 2))
    chords = shown.radii**2 - np.vecdot(centres, centres) + along**2
    paths = np.where((chords > 0) & (along > 0), along - np.sqrt(np.abs(chords)), np.inf).min(axis=2)
    return np.where(np.isinf(paths).all(axis=2), -1, paths.argmin(axis=2))


def test_each_pixel_shows_the_capsule_that_its_ray_meets_first(studio):
    view, rng = studio(), np.random.default_rng(0)
    for turn in ("", "xz=12,zw=8,yw=-5", "xw=40,yz=20", "zw=-25,xy=30"):
        pose = Pose(EYE, parse_turns(turn))
        ends = rng.uniform((-2, -1, 1.5, -0.7), (2, 1, 3, 0.7), (2, 3, 4))
        ends[:, 0] = [(0.8, -0.5, -2, 0), (0.5, -0.3, 3, 0.2)] if turn else [(0, 0, 2, 0), (0, 0, 3, 0)]
        shown = replace(capsules(*(EYE + ends @ pose.frame.T), 0.45), colours=np.eye(3))
        state = ViewState(pose, torch=True)
        picture, empty = (view.picture(*things, state=state)[::3, ::3] for things in ([shown], []))
        seen = np.where((picture != empty).any(axis=2), picture.argmax(axis=2), -1)
        expected = first_met(shown, pose)
        assert len(np.unique(expected)) >= 3 and np.mean(seen != expected) < 0.06 * np.mean(expected >= 0)


def test_a_ghost_is_one_silhouette_however_many_capsules_overlap_in_it(studio):
    view = studio()
    offsets = [(0, 0, 4, 2), (0.3, 0, 4, 2), (-0.2, 0.2, 4, 2), (0, 0, 4, 2)]
    many = balls(offsets, np.array([1, 0.5, 0.4, 1]), ghost=1, bodies=np.zeros(4, int))
    one = balls(offsets[:1], 1, ghost=1)
    assert view.changed(one).sum() > 4000
    assert (np.abs(view.picture(many) - view.picture(one)).max(axis=-1) > 2).sum() < 10
    assert (np.abs(view.picture(replace(many, bodies=None)) - view.picture(one)).max(axis=-1) > 2).sum() > 300


def test_ghosts_tell_ana_from_kata_and_fade_with_distance(studio):
    view = studio()
    empty = view.picture()
    kata, ana, far, gone = (
        np.abs(view.picture(balls([(0, 0, 4, w)], 1, ghost=1)) - empty).max(axis=-1) for w in (-2, 2, 6, 10)
    )
    assert (np.abs(ana - kata) > 20).sum() > 500
    assert 0 == gone.sum() < far.sum() < 0.8 * ana.sum()
    assert not view.changed(balls([(0, 0, 4, 2)], 1)).any()


def test_only_what_can_show_is_uploaded():
    offsets = [(0, 0, 4, 0), (0, 0, -4, 0), (9, 0, 4, 0), (0, 5, 4, 0), (0, 0, 4, 0.6), (4.5, 0, 4, 0)]
    rows = capsule_rows([balls(offsets, 0.5)], AHEAD.pose, LENS)
    assert sorted(rows.sections[:, 0]) == [0, 4.5] and not len(rows.ghosts) + len(rows.haloes)
    crowd = balls([(0, 0, 4 + n, 2) for n in range(30)], 0.5, ghost=1)
    ghosts = capsule_rows([crowd], AHEAD.pose, LENS).ghosts
    assert len(ghosts) == 2 * MAX_GHOST_BODIES and (ghosts[:, GHOST] > 0).all()


def test_what_glows_has_a_halo_that_a_wall_hides(studio):
    dark = room(dark=True)
    glowing, dull = (balls([(0, 0, 4, 0)], 0.1, glow=glow) for glow in (1, 0.5))
    view = studio(dark)
    assert view.changed(glowing).sum() > 10 * view.changed(dull).sum() > 0
    dark.blocks.array[:, :, 3] = Block.WALL
    assert not studio(dark).changed(glowing).any()


class LandStudio(Studio):
    def __init__(self, display, place):
        display.resize(SIZE)
        self.display, self.land, self.eye = display, make_land(place), eye_at(place)
        self.land.grid.write(stamp(place, (9, GROUND - 3, 10, 8), (4, 3, 4, 1), Block.CLEAR_WATER))
        self.land.grid.write(stamp(place, (0, GROUND + 2, 10, 6), (7, 1, 7, 5), Block.STONE))
        self.land.grid.streamer.load(self.eye)
        self.volume = LandVolume(display, self.land.grid.streamer)
        self.section = SectionView(display, self.volume, depth=True)
        self.things = ThingsView(display, LandEnvironment(display, self.volume, self.land), self.section)

    def colour_of(self, offset, hour=10):
        """Of a white ball, which is looked at from two cells away."""
        state = ViewState(Pose(self.eye + offset + (0, 1.2, -1.6, 0), parse_turns("yz=37")), hour=hour)
        return self.picture(balls([offset], 0.3, self.eye), state=state)[MIDDLE]

    def close(self):
        super().close()
        self.volume.close()
        self.land.grid.streamer.close()


@pytest.mark.parametrize("place", [0, FAR])
def test_in_the_land_they_take_its_sun_shade_night_and_water(display, each_backend, place):
    view = LandStudio(display, place)
    sunny, night = (view.colour_of((0, -1, -4, 0), hour) for hour in (10, 0))
    shaded, under_water = view.colour_of((-5, -1, 5, 0)), view.colour_of((2, -2.3, 4.5, 0))
    state = ViewState(Pose(view.eye, parse_turns("xz=180,yz=20")))
    whale = view.changed(balls([(0, 14, -120, 0)], 8, view.eye, colour=(1, 0, 0)), state=state)
    feet = view.eye * (1, 0, 1, 1) + (0, GROUND, -3, 0)
    nothing = np.empty((0, 4))
    shadow = view.changed(capsules(nothing, nothing, 1, shadows=[*feet, 0.5]), state=state)
    view.close()
    assert sunny.sum() > shaded.sum() + 60 > night.sum() + 120
    assert under_water[2] - under_water[0] > sunny[2] - sunny[0] + 20 and under_water[2] > 150
    assert 300 < whale.sum() < 600 and 300 < shadow.sum() < 3000


def test_the_land_leaves_out_only_the_solids_that_cannot_show(display):
    view = LandStudio(display, 0)
    state = ViewState(Pose(view.eye, parse_turns("xz=180,yz=20")))
    environment = LandEnvironment(display, view.volume, view.land)
    for offset, ghost, shows in (
        (0.45, False, True),
        (6, True, True),
        (1.1, False, False),
        (9.1, True, False),
    ):
        ball = Solid((part_of("ball", 1),), np.add(view.eye, (0, -1, -3, offset)), ghost=ghost)
        assert (
            bool(environment.in_sight([ball], state.pose)) == view.changed(ball, state=state).any() == shows
        )
    view.close()


def test_the_ground_view_shows_both_ends_of_each_thick_capsule():
    shown = capsules([(1, 9, 2, 3), (0, 0, 0, 0)], [(4, 7, 5, 6), (0, 0, 0, 0)], np.array([0.5, 0.01]))
    camera = OrbitCamera(np.eye(3), 0, 0.5)
    squares = capsule_mesh(shown, camera, np.ones(3))[:, :3].reshape(2, -1, 3) @ camera.axes[:2].T
    middles = (squares.min(axis=1) + squares.max(axis=1)) / 2
    assert middles == pytest.approx(np.array([(0, 1, 2), (3, 4, 5)]) @ camera.axes[:2].T, abs=1e-5)
