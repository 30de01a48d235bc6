"""A ramp's shadow is whole, and none of it lies on the ramp's own lit side."""

import numpy as np
import pytest

from game.render.section.bake import SHARE_SHIFT, WHOLE_SHARE
from game.render.section.packed import PackedWorld
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView, find_hits
from game.render.section.volume import Volume
from game.space.frames import Pose, parse_turns
from game.world import light
from game.world.blocks import Block
from game.world.shapes import Box
from game.world.sunlight import TO_SUN
from tests.worlds import room, yard

SLOPES = ["xy=-14", "xy=-31", "yz=20,xz=35", "yw=12,xy=8"]


def ramp(turns, thickness=0.3):
    return Box(np.array([6, 4.2, 6, 6.5]), np.array([4, thickness / 2, 3, 3]), Block.WALL, parse_turns(turns))


def hidden_and_clear(box, centres, source):
    """The points whose lines to `source` pass well within the box's rim, and those that pass well outside."""

    def hidden(margin):
        sized = Box(box.centre, box.half + margin * np.array([1, 0, 1, 1]), axes=box.axes)
        directions = (source - centres) / np.linalg.norm(source - centres, axis=1, keepdims=True)
        entries = [sized.entry(*ray) for ray in zip(centres, directions, strict=True)]
        return np.isfinite(entries) | (sized.distance(centres) < 0)

    return hidden(-1), ~hidden(1.5)


def light_on_the_floor(world):
    packed = PackedWorld(world)
    cells = np.argwhere(np.ones((9, 1, 9, 9))) + 1
    return cells + 0.5, packed.lighting.words[tuple((cells - packed.origin).T)]


@pytest.mark.parametrize("thickness", [0.05, 0.3, 1.2])
@pytest.mark.parametrize("turns", SLOPES)
def test_the_sun_leaves_no_gap_in_a_ramps_shadow(turns, thickness):
    box = ramp(turns, thickness)
    centres, words = light_on_the_floor(yard(shapes=(box,)))
    hidden, clear = hidden_and_clear(box, centres, box.centre + 1e6 * TO_SUN)
    assert hidden.sum() > 20 and clear.sum() > 20
    assert (words[hidden] >> SHARE_SHIFT == 0).all() and (words[clear] >> SHARE_SHIFT == WHOLE_SHARE).all()


@pytest.mark.parametrize("turns", SLOPES)
def test_a_lamp_leaves_no_gap_in_a_ramps_shadow(turns, monkeypatch):
    box, lamp = ramp(turns), (6, 6, 6, 6)
    shaded, bare = room(shapes=(box,)), room()
    shaded.blocks.array[lamp] = bare.blocks.array[lamp] = Block.LAMP
    centres, words = light_on_the_floor(shaded)
    hidden, _ = hidden_and_clear(box, centres, np.add(lamp, 0.5))
    with_direct = light_on_the_floor(bare)[1][hidden] & 255
    monkeypatch.setattr(light, "DIRECT_LAMPS", 0)
    flood_alone = light_on_the_floor(bare)[1][hidden] & 255
    assert (with_direct > flood_alone + 1).sum() > 20
    assert (words[hidden] & 255 <= flood_alone + 1).all()


@pytest.mark.parametrize("turns", SLOPES)
def test_a_ramps_sunny_side_is_evenly_lit(display, each_backend, turns):
    size = (64, 36)
    display.resize(size)
    volume = Volume(display, PackedWorld(yard(shapes=(ramp(turns),))))
    state = ViewState(Pose(np.array([6, 11, 6, 6.5]), parse_turns("yz=90")), 35, Quality.MEDIUM)
    assert (find_hits(display, volume, state, size).shape == 0).all()
    view = SectionView(display, volume)
    view.draw(state)
    display.draw()
    view.close()
    assert np.ptp(np.asarray(display.screenshot(), int), axis=(0, 1)).max() <= 3
