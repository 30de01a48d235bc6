"""Clear water, for the player and for bodies."""

from dataclasses import replace

import numpy as np
import pytest

from game.roam.command import Command
from game.roam.run import Run
from game.roam.shelf import SHELF
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene

SURFACE = 7


def pool(bank=0, eye=(10.5, 9, 10.5, 10.5)):
    """Water 6 deep, in ground that stands `bank` blocks above it."""
    blocks = np.zeros((21, 20, 21, 21), np.uint8)
    blocks[:, : SURFACE + bank] = Block.STONE
    blocks[5:16, 1:, 5:16, 5:16] = Block.AIR
    blocks[5:16, 1:SURFACE, 5:16, 5:16] = Block.CLEAR_WATER
    return Run(Scene(DenseGrid(blocks), np.array(eye, float), walk=True))


def play(run, seconds, move=(0, 0, 0, 0)):
    for _ in range(round(60 * seconds)):
        run.step(Command(move))
    return run.player.mover.eye


def test_one_who_falls_in_from_high_comes_up_and_floats_still_with_the_eye_in_the_air():
    run = pool(eye=(10.5, 19, 10.5, 10.5))
    assert 3 < min(play(run, 0.05)[1] for _ in range(40)) < SURFACE
    height = play(run, 6)[1]
    assert SURFACE + 0.2 < height < SURFACE + 0.5 and play(run, 1)[1] == pytest.approx(height, abs=1e-3)
    assert play(run, 1, (0, 1, 0, 0))[1] == pytest.approx(height, abs=0.05)


def test_swimming_is_slower_than_walking_along_every_level_axis():
    for move in np.eye(4)[[0, 2, 3]]:
        run = pool()
        start = play(run, 3)
        assert 1.5 < (play(run, 1, tuple(move)) - start) @ move < 3


def test_one_dives_and_rises_faster_by_swimming_than_by_floating():
    heights = []
    for rise in (0, 1):
        run = pool()
        assert play(run, 4, (0, -1, 0, 0))[1] == pytest.approx(1 + 1.55, abs=0.01)
        heights.append(play(run, 1, (0, rise, 0, 0))[1])
    assert 3 < heights[0] < heights[1] - 1


@pytest.mark.parametrize("way", [*np.eye(4)[[0, 2, 3]], *-np.eye(4)[[0, 2, 3]]])
@pytest.mark.parametrize("bank", (0, 1, 3))
def test_one_climbs_out_onto_a_low_bank_in_every_direction(way, bank):
    run = pool(bank)
    play(run, 2)
    for _ in range(50):
        if np.abs(play(run, 0.1, tuple(way + np.array([0, 1, 0, 0]))) - 10.5)[[0, 2, 3]].max() > 6:
            break
    assert (play(run, 1.5)[1] > SURFACE + bank + 1.5) == (bank < 2)


def test_light_bodies_float_and_heavy_ones_sink_slowly():
    run = pool(eye=(2.5, 9, 2.5, 2.5))
    light, heavy = (
        run.bodies.add(replace(SHELF["Tesseract"](), at=np.array([x, 8, 10, 10.0]), density=density))
        for x, density in ((8, 1.0), (12, 3.0))
    )
    play(run, 1.5)
    assert heavy.at[1] > 3
    play(run, 8)
    assert abs(light.at[1] - SURFACE) < 0.3 and heavy.asleep and heavy.at[1] == pytest.approx(1.4, abs=0.01)
