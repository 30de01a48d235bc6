"""Wild creatures on 4D ground: where they can go, and what they make of the player."""

import math

import msgspec
import numpy as np
import pytest

from game.creatures.creature import Flock, Mood
from game.creatures.ground import Walker
from game.creatures.points import across, middle, plus, unit
from game.creatures.routes import find_route
from game.creatures.species import shipped_species
from game.world.blocks import SWIMMABLE, Block
from game.world.stamps import Stamp, filled
from tests.creatures.field import FLOOR, MIDDLE, Field, hills, lawn

PEN = slice(9, 18)


def fenced(along_w, block=Block.LOWER_HALF):
    blocks = lawn()
    blocks[PEN, FLOOR, PEN, along_w] = block
    blocks[10:17, FLOOR, 10:17, 10:17] = Block.AIR
    return Field(blocks)


def is_inside(creature):
    return all(10 <= creature.end[axis] <= 17 for axis in (0, 2, 3))


def chase(field, flock, seconds):
    """The player keeps running at one sheep after another. Returns those that were ever outside."""
    escaped = set()

    def player():
        sheep = flock.members[field.tick // 120 % len(flock.members)]
        return plus(sheep.end, (math.cos(field.tick / 50), 0, math.sin(field.tick / 50), 0), 1.1)

    for _ in field.run(flock, seconds, player):
        escaped.update(number for number, each in enumerate(flock.members) if not is_inside(each))
    return escaped


@pytest.mark.parametrize("along_w", [slice(13, 14), slice(10, 17)], ids=["ring", "tube"])
def test_a_flock_escapes_from_a_fence_that_is_open_along_w(along_w):
    field = fenced(along_w)
    assert len(chase(field, field.flock("sheep", 5), 30)) == 5


@pytest.mark.parametrize("block", [Block.LOWER_HALF, Block.PLANKS, Block.DIRT])
def test_a_flock_stays_in_a_shell_however_it_is_chased(block):
    field = fenced(PEN, block)
    flock = field.flock("sheep", 5)
    assert not chase(field, flock, 40)
    assert min(each.walked for each in flock.members) > 20


def test_a_flock_is_driven_ahead_of_the_player_and_keeps_together():
    field = Field(lawn())
    flock = field.flock("sheep", 5, home=(13.5, FLOOR, 6.5, 13.5))

    def behind():
        x, y, z, _ = middle([each.end for each in flock.members])
        return x, y, z - 3.5, 13.5

    list(field.run(flock, 4, behind))
    places = np.array([each.end for each in flock.members])
    assert places[:, 2].min() > 11 and np.ptp(places, axis=0).max() < 8 and flock.kept


@pytest.mark.parametrize("kind", ["sheep", "hare", "tortoise", "bird", "firefly", "fish"])
def test_no_creature_ever_sinks_into_the_ground(kind):
    field, species = Field(hills(1)), shipped_species()[kind]
    home = field.ground.under_trees((13.5, 0, 10.5 if kind == "fish" else 19.5, 13.5))
    flock = field.flock(kind, 4, home)
    heights = set()
    for _ in field.run(
        flock, 15, lambda: plus(flock.members[0].end, (1, 0, 0, 0.2), 1 + field.tick % 400 / 60)
    ):
        for creature in flock.members if field.tick % 3 == 0 else ():
            place = np.array(creature.place(field.tick + 0.5))
            assert field.depth_in_blocks(species, place) < 1e-6
            heights.add(round(place[1]))
            if kind == "fish":
                assert SWIMMABLE[field.grid.at(np.array([creature.end]))].all()
    assert max(each.walked for each in flock.members) > 4
    assert len(heights) > 1 or kind == "tortoise"


@pytest.mark.parametrize("kind", ["sheep", "bird"])
def test_a_calm_one_drifts_into_the_slice_and_lines_up_with_it(kind):
    field = Field(lawn())
    flock = field.flock(kind, 3, home=(13.5, FLOOR, 16.5, 19.5))
    list(field.run(flock, 12, (13.5, FLOOR, -5, 12.25)))
    for creature in flock.members:
        assert creature.end[3] == pytest.approx(12.25, abs=0.03)
        assert abs(creature.ana[3]) == pytest.approx(1, abs=0.01)


def test_a_startled_one_calls_and_bolts_along_w():
    field = Field(lawn())
    flock = field.flock("hare", 1)
    (hare,) = flock.members
    before = hare.end
    list(field.run(flock, 0.7, plus(before, (1, 0, 0, 0))))
    assert hare.mood is Mood.STARTLED and "hare" in field.calls
    assert abs(unit(across(before, hare.end))[3]) > 0.9 and abs(hare.end[3] - before[3]) > 3


@pytest.mark.parametrize(("block", "y", "rise"), [(Block.AIR, FLOOR - 1, -1), (Block.STONE, FLOOR, 1)])
def test_one_that_is_dug_under_falls_and_one_that_is_buried_comes_up(block, y, rise):
    field = Field(lawn())
    flock = field.flock("sheep", 1)
    field.grid.write(Stamp((0, y, 0, 0), filled((27, 1, 27, 27), block)))
    list(field.run(flock, 2))
    assert flock.members[0].end[1] == FLOOR + rise


def test_a_saved_flock_goes_on_exactly_as_it_would_have():
    field, other = Field(hills(2)), Field(hills(2))
    flock = field.flock("sheep", 4, field.ground.under_trees((13.5, 0, 19.5, 13.5)))
    list(field.run(flock, 3.1, MIDDLE))
    copy = msgspec.json.decode(msgspec.json.encode(flock), type=Flock)
    other.tick = field.tick
    list(field.run(flock, 5, MIDDLE))
    list(other.run(copy, 5, MIDDLE))
    assert copy == flock


def test_a_route_goes_round_a_wall_through_w_and_there_is_none_through_a_shell():
    walker, goal = Walker(0.3, 1.8, 1.35), (13.5, FLOOR, 22.5, 13.5)
    blocks = lawn()
    blocks[:, FLOOR:, 18, :16] = Block.STONE
    route = find_route(Field(blocks).ground, walker, MIDDLE, goal, 0.1, 4000)
    assert (route[-1], route[0]) == (MIDDLE, goal) and max(place[3] for place in route) == 16.5
    assert np.abs(np.diff(route, axis=0)).sum(axis=1).max() == 1
    blocks[:, FLOOR:, 18] = Block.STONE
    assert find_route(Field(blocks).ground, walker, MIDDLE, goal, 0.1, 500) is None
