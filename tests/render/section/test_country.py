"""The country round a scene is painted for whichever slice the player is in."""

import numpy as np
import pytest

from game.formats.scene_file import parse_scene
from game.render.section.country import DRAFT, panorama
from game.render.section.country_picture import slice_axes
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.space.axes import GROUND_AXES
from game.space.frames import ANA, Pose, parse_turns
from game.world.sky import DAY


def skyline(along, turn):
    axes = slice_axes(parse_turns(turn)[:, ANA])[:, GROUND_AXES]
    return (panorama(along, DAY, axes, DRAFT)[..., 3] == 255).sum(axis=0)


@pytest.mark.parametrize("turn", ["", "xw=90", "zw=40", "xw=180", "xw=30,zw=-70"])
def test_the_two_axes_span_the_slices_ground(turn):
    hidden = parse_turns(turn)[:, ANA]
    four = np.vstack([slice_axes(hidden), hidden, (0, 1, 0, 0)])
    assert four @ four.T == pytest.approx(np.eye(4), abs=1e-9)


def test_hills_change_a_little_with_a_small_turn_and_wholly_with_a_quarter():
    straight = skyline(0.3, "")
    slight, quarter = (np.abs(skyline(0.3, turn) - straight).mean() for turn in ("xw=1", "xw=90"))
    assert straight.min() > 0 and 0 < 2 * slight < quarter


def test_hills_stand_over_the_horizon_and_the_lake_mirrors_them(display, each_backend):
    def picture(text):
        scene = parse_scene(f"format = 1\nsize = 2\n{text}", "scene", None)
        view = SectionView(display, Volume(display, PackedWorld(scene)))
        view.draw(ViewState(Pose(np.ones(4), np.eye(4))))
        display.draw()
        pixels = np.asarray(display.screenshot(), float)
        view.close()
        return pixels

    display.resize((320, 180))
    bare, country = picture(""), picture("country = 0")
    assert np.abs(country[:4, :100] - bare[:4, :100]).max() < 3
    above, below = country[78:86, :, 1].mean(axis=0), country[94:102, :, 1].mean(axis=0)
    assert np.abs(country - bare)[78:86].mean() > 30
    assert np.corrcoef(above, below)[0, 1] > 0.6
