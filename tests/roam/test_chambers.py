"""Every chamber of the game is proved, and anyone's can be."""

from functools import cache
from pathlib import Path

import pytest

from game.roam.proof import perform, walkable
from game.storage.scenes import read_chamber

FILES = sorted((Path(__file__).parents[2] / "assets/levels/chambers").glob("*.toml"))
every_chamber = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
chamber_in = cache(read_chamber)


@every_chamber
def test_its_solution_wins(path):
    chamber = chamber_in(path)
    assert chamber.act and chamber.clue and chamber.scene.hint and chamber.sound
    assert perform(chamber).fault == ""


@every_chamber
def test_without_its_idea_there_is_no_way(path):
    chamber = chamber_in(path)
    rest = chamber.moves - chamber.idea
    assert chamber.idea and perform(chamber, rest).fault and not walkable(chamber, rest)


@every_chamber
def test_its_harder_prize_is_won_if_it_has_one(path):
    chamber = chamber_in(path)
    offered = any(prize.extra for prize in chamber.prizes)
    assert (perform(chamber, extra=True).fault == "") == bool(chamber.extra_clue) == offered
