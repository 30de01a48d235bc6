"""The land's picture, against brute force, on both of its raycasters."""

from dataclasses import replace

import numpy as np
import pytest

from game.land.dimensions import HEIGHT, SIDE
from game.land.streaming import REACH, Streamer
from game.render.land.volume import LandVolume
from game.render.section.state import Orb, ViewState
from game.render.section.view import SectionView, find_hits
from game.space.axes import Face
from game.space.frames import FORWARD, RIGHT, UP, Pose, parse_turns
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene, Spotlight
from game.world.trace import Mask, trace

SIZE = (192, 108)
FLOOR = 20  # the y of the plain's top face
BOX = (32, 32, 32, 32)  # of scattered blocks, from the origin
EYE = np.array([15.3, 24.6, 3.2, 16.4])
FAR_OUT = np.array([999_999_744, 0, -999_999_744, 999_999_488])
UPRIGHT = ["", "xz=25,yz=20", "xw=30,zw=-20,yz=-15", "zw=45,xz=-10,yz=75", "xw=90,yz=-80"]


def scattered_box():
    rng = np.random.default_rng(0)
    kinds = [Block.STONE, Block.LOWER_HALF, Block.UPPER_HALF, Block.GLASS, Block.GRASS, Block.LADDER]
    blocks = (rng.choice(kinds, BOX) * (rng.random(BOX) < 0.04)).astype(np.uint8)
    blocks[:, :FLOOR] = Block.SAND
    blocks[6:26, FLOOR - 3 : FLOOR, 10:22] = Block.CLEAR_WATER
    blocks[15, 23:26, 2:5, 15:18] = Block.AIR
    return blocks


class Plain:
    """An endless plain, with a box of blocks on it and single blocks anywhere."""

    def __init__(self, display, origin=(0, 0, 0, 0), box=None, singles=()):
        self.display, self.origin, self.box, self.singles = display, np.array(origin), box, singles
        self.streamer = Streamer(self.chunk)
        self.streamer.load(self.origin + EYE)
        self.volume = LandVolume(display, self.streamer)
        self.view = SectionView(display, self.volume)

    def chunk(self, level, key):
        blocks = np.zeros((SIDE, SIDE, SIDE, HEIGHT), np.uint8)
        blocks[..., :FLOOR] = Block.SAND
        x, z, w = low = np.multiply(key, SIDE) - (self.origin[[0, 2, 3]] >> level)
        if self.box is not None and level == 0 and ((low >= 0) & (low < 32)).all():
            blocks[..., :32] = self.box[x : x + SIDE, :, z : z + SIDE, w : w + SIDE].transpose(0, 2, 3, 1)
        for cell in self.singles:
            if ((place := (cell[[0, 2, 3]] >> level) - low) // SIDE == 0).all():
                blocks[(*place, cell[1])] = Block.BRICK
        return blocks

    def state(self, turn="", eye=EYE, **more):
        return ViewState(Pose(self.origin + eye, parse_turns(turn)), **more)

    def picture(self, state, size=SIZE):
        self.display.resize(size)
        self.view.draw(state)
        self.display.draw()
        return np.asarray(self.display.screenshot(), float)

    def close(self):
        self.view.close()
        self.volume.close()
        self.streamer.close()


@pytest.fixture(scope="module")
def lands(display):
    made = [Plain(display, origin, scattered_box()) for origin in ((0, 0, 0, 0), FAR_OUT)]
    yield made
    for land in made:
        land.close()


@pytest.fixture
def land(lands):
    yield lands[0]
    lands[0].view.hide()


@pytest.mark.parametrize("far_out", [False, True])
@pytest.mark.parametrize("fans", [False, True])
@pytest.mark.parametrize("turn", [*UPRIGHT, "xw=30,zw=-20", "xy=30,yw=40,xz=10"])
def test_each_pixel_shows_the_block_that_brute_force_finds(lands, far_out, fans, turn):
    land, (width, height) = lands[far_out], SIZE
    state = land.state(turn, skipping=fans)
    found = find_hits(land.display, land.volume, state, SIZE)
    scene, frame, agree = Scene(DenseGrid(land.box)), state.pose.frame, []
    # Looking up or down, a fan's ray lies up to half a pixel from the pixel's own, and may miss a sliver.
    slack = int(fans and "yz" in turn)
    for row in range(1, height, 7):
        for column in range(2, width, 9):
            across, up = (2 * column + 1 - width) / width, (height - 2 * row - 1) / width
            ray = frame[:, FORWARD] + across * frame[:, RIGHT] + up * frame[:, UP]
            if hit := trace(scene, EYE, ray / np.linalg.norm(ray), Mask.OPAQUE):
                near = np.s_[row - slack : row + slack + 1, column - slack : column + slack + 1]
                same = (found.cell[near] - land.origin == hit.cell).all(axis=-1) & (
                    found.face[near] == hit.face
                )
                agree.append(same.any())
    assert len(agree) > 15 and np.mean(agree) >= (0.96 if slack else 0.995)


@pytest.mark.parametrize("fans", [False, True])
def test_a_single_block_is_seen_at_every_distance(display, fans):
    distances = np.array([5, 9, 20, 41, 58, 66, 75, 110, 150, 170, 240, 320])
    bearings = np.linspace(-0.6, 0.6, len(distances))
    singles = np.floor(EYE + np.outer(distances * np.sin(bearings), [1, 0, 0, 0]))
    singles = (singles + np.outer(distances * np.cos(bearings), [0, 0, 1, 0]) + [0, 1, 0, 0]).astype(int)
    singles[0, 1] -= 2  # clear of the others
    land = Plain(display, singles=singles)
    found = find_hits(display, land.volume, land.state(skipping=fans), (960, 400))
    cells = np.unique(found.cell[found.face >= 0], axis=0)
    land.close()
    cells = cells[cells[:, 1] >= FLOOR]
    for single, level in zip(singles, np.searchsorted(REACH, distances), strict=True):
        assert (
            ((cells >> level * np.array([1, 0, 1, 1])) == single >> level * np.array([1, 0, 1, 1]))
            .all(axis=1)
            .any()
        )


@pytest.mark.parametrize("turn", UPRIGHT)
@pytest.mark.parametrize("hour", [10, 23])
def test_the_fans_draw_what_the_plain_raycaster_does(land, turn, hour):
    orb = Orb(EYE + np.array([1, 0, 3, 0]), 0.5, (0.1, 0.7, 0.4))
    state = land.state(turn, hour=hour, torch=hour > 20, orbs=[orb], aim=((14, 19, 6, 16), (16, 19, 8, 16)))
    errors = np.abs(land.picture(state) - land.picture(replace(state, skipping=False))).max(axis=-1)
    assert np.median(errors) <= 2 and np.mean(errors > 40) < 0.06


@pytest.mark.parametrize("fans", [False, True])
def test_the_ground_looks_the_same_a_thousand_million_cells_out(lands, fans):
    near, far = (land.picture(land.state("xw=20,xz=160,yz=55", skipping=fans)) for land in lands)
    for land in lands:
        land.view.hide()
    assert near.std() > 10 and np.mean(np.abs(near - far).max(axis=-1) > 3) < 0.01


@pytest.mark.parametrize("channel", range(3))
def test_a_spotlight_colours_the_ground_at_night(land, channel):
    state = land.state("yz=60", eye=np.array([50, FLOOR + 2.0, 50, 16]), hour=0)
    light = Spotlight(state.pose.eye, tuple(1 + 4 * np.eye(3)[channel]))
    gain = land.picture(replace(state, spotlights=[light])) ** 2 / land.picture(state).clip(1) ** 2
    others = [Spotlight(state.pose.eye, (5, 4.5, 3.7))]
    white = land.picture(replace(state, spotlights=others)) ** 2 / land.picture(state).clip(1) ** 2
    assert gain[..., channel].mean() > 1.3 and (gain / white).mean(axis=(0, 1)).argmax() == channel


def test_a_gpu_takes_the_plain_raycaster(land, monkeypatch):
    plain = land.picture(land.state(skipping=False))
    land.view.hide()
    monkeypatch.setattr(land.display, "software", False)
    monkeypatch.setattr(land, "view", SectionView(land.display, land.volume))
    assert np.array_equal(land.picture(land.state()), plain)
    land.view.close()


def test_night_is_dark_with_stars_and_under_water_is_blue(land):
    day, night = (
        land.picture(land.state("yz=-70", eye=np.array([9, 90, 9, 9]), hour=hour)) for hour in (12, 0)
    )
    assert night.mean() < 0.35 * day.mean() and (night.min(axis=-1) > 130).sum() > 3
    red, _, blue = land.picture(land.state(eye=np.array([15.3, FLOOR - 1.5, 12, 16.4]))).mean(axis=(0, 1))
    assert blue > 1.2 * red


@pytest.mark.parametrize("fans", [False, True])
def test_an_edit_shows_in_the_next_frame_and_a_mirror_reflects(display, fans):
    land = Plain(display, box=np.zeros(BOX, np.uint8))
    land.box[:, :, 0] = Block.RED_WOOL  # behind the eye
    state = land.state(skipping=fans)
    before = land.picture(state)[40:50, 90:100].mean(axis=(0, 1))
    land.box[:, :, 6] = Block.MIRROR
    for key in np.ndindex(2, 1, 2):
        land.streamer.replace(key, land.chunk(0, key))
    after = land.picture(state)[40:50, 90:100].mean(axis=(0, 1))
    land.close()
    assert before[2] > before[0] and after[0] > 1.5 * after[2]


def test_a_view_that_has_drawn_a_small_picture_draws_a_larger_one_right(land, display):
    state = land.state("yz=10")
    expected, usual = land.picture(state), land.view
    usual.hide()
    land.view = SectionView(display, land.volume)
    land.picture(state, (32, 18))
    grown = land.picture(state)
    land.view.close()
    land.view = usual
    assert np.array_equal(grown, expected)


def test_a_wall_has_the_colour_of_the_way_that_one_goes_to_meet_it(display):
    box = np.full(BOX, Block.WALL, np.uint8)
    box[13:18, 22:27, 1:6, 14:19] = Block.AIR
    land = Plain(display, box=box)
    seen = {}
    for turn in ("", "xz=180", "xz=90", "xz=-90"):
        state = land.state(turn)
        ahead = state.pose.frame[:, FORWARD]
        axis = int(np.abs(ahead).argmax())
        seen[Face.of(axis, ahead[axis])] = land.picture(state)[44:64, 86:106].mean(axis=(0, 1))
    land.close()
    assert seen[Face.PLUS_X].sum() > seen[Face.MINUS_X].sum() and seen[Face.PLUS_X].argmax() == 0
    assert seen[Face.PLUS_Z].sum() > seen[Face.MINUS_Z].sum() and seen[Face.MINUS_Z].argmax() == 2
