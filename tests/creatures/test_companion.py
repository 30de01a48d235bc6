import math

import numpy as np
import pytest

from game.creatures.companion import TRICKS, Companion
from game.creatures.creature import Creature, Mood, Trick
from game.creatures.species import shipped_species
from game.world.blocks import Block
from tests.creatures.field import FLOOR, MIDDLE, Field, hills, lawn

PIP = shipped_species()["pip"]


def follow(field, pip, seconds, player):
    for _ in range(round(60 * seconds)):
        field.tick += 1
        if pip.body.ends <= field.tick:
            pip.think(PIP, field.senses(player))
        yield pip.body


def companion(place=MIDDLE, **fields):
    return Companion(Creature(place, place, 1), **fields)


def test_she_comes_into_the_slice_to_where_she_can_be_seen_and_looks_at_the_player():
    pip, player = companion(), (6.5, FLOOR, 6.5, 20.25)
    *_, body = follow(Field(lawn()), pip, 8, player)
    right, _, ahead, ana = np.subtract(body.end, player)
    assert 3 < ahead < 7 and abs(right) < ahead / 2 and ana == pytest.approx(0, abs=0.01)
    assert body.forward[2] < -0.8


def test_she_leads_out_of_the_slice_slowly_enough_to_be_seen_going_and_then_waits_and_calls():
    field, goal, player = Field(lawn()), (13.5, FLOOR, 13.5, 21.5), (13.5, FLOOR, 9.5, 13.5)
    pip = companion(goal=goal)
    offsets = [body.place(field.tick)[3] - 13.5 for body in follow(field, pip, 14, player)]
    assert sum(0 < offset < 0.3 for offset in offsets) > 12
    assert pip.body.end == pytest.approx(goal) and pip.body.mood in (Mood.WAITING, Mood.GLAD)
    assert len(field.calls) >= 2


def test_when_watched_she_shows_off_with_the_tricks_that_she_knows():
    pip = companion(tricks=3)
    done = {body.trick for body in follow(Field(lawn()), pip, 120, (13.5, FLOOR, 9.5, 13.5))}
    assert done == {Trick.NONE, *TRICKS[:3]}


@pytest.mark.parametrize("seed", range(3))
def test_she_crosses_rough_ground_without_sinking(seed):
    field = Field(hills(seed))
    start, goal = (field.ground.under_trees((at, 0, at, at)) for at in (3.5, 22.5))
    pip = companion(start, goal=goal)
    for body in follow(field, pip, 12, MIDDLE):
        assert field.depth_in_blocks(PIP, np.array(body.place(field.tick))) < 1e-6
    assert math.dist(pip.body.end, goal) < 3.5


def test_walled_in_she_slips_out_to_the_player():
    blocks = lawn()
    blocks[12:15, FLOOR:, 12:15, 12:15] = Block.STONE
    blocks[13, FLOOR : FLOOR + 2, 13, 13] = Block.AIR
    pip, player = companion(), (5.5, FLOOR, 5.5, 13.5)
    *_, body = follow(Field(blocks), pip, 5, player)
    assert math.dist(body.end, player) < 7
