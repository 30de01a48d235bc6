"""Every chamber of the game is proved, and anyone's can be."""

from functools import cache
from pathlib import Path

import pytest

from game.roam.entities.prize import Prize
from game.roam.proof import false_start_fault, perform
from game.roam.walk_search import walkable
from game.storage.scenes import read_scene
from game.world.entity import of_type

FILES = sorted((Path(__file__).parents[2] / "assets/levels/chambers").glob("*.toml"))
every_chamber = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
chamber_in = cache(read_scene)


@every_chamber
def test_its_solution_wins(path):
    chamber = chamber_in(path)
    assert chamber.act and chamber.walkthrough.clue and chamber.hint and chamber.sound
    assert perform(chamber).fault == ""


@every_chamber
def test_without_its_idea_there_is_no_way(path):
    chamber = chamber_in(path)
    rest = chamber.abilities - chamber.walkthrough.idea
    assert chamber.walkthrough.idea and perform(chamber, rest).fault
    waits = any(prize.needs or prize.body for prize in of_type(Prize, chamber.entities) if not prize.extra)
    assert walkable(chamber, rest) is (None if waits or chamber.turns else False)  # None is "not checked"


@every_chamber
def test_its_harder_prize_is_won_if_it_has_one(path):
    chamber = chamber_in(path)
    offered = any(prize.extra for prize in of_type(Prize, chamber.entities))
    assert (perform(chamber, extra=True).fault == "") == bool(chamber.walkthrough.extra_clue) == offered


@pytest.mark.parametrize("path", FILES[21:-1], ids=lambda path: path.stem)
def test_the_obvious_plan_can_be_carried_out_and_fails(path):
    chamber = chamber_in(path)
    assert chamber.walkthrough.false_start and false_start_fault(chamber) == ""
