from dataclasses import replace
from importlib import resources

import numpy as np
import pytest

from game.puzzle.ideas import Idea, ideas
from game.puzzle.moves import MOVES, Score
from game.puzzle.rules import follow, play
from game.puzzle.solver import solve
from game.puzzle.stage import StageBlock
from game.storage.packs import campaign
from tests.puzzle.stages import CAMPAIGN

CHAPTERS = {chapter.title: chapter.levels for chapter in campaign()}


@pytest.mark.parametrize("name", CAMPAIGN)
def test_every_level_is_solved_at_its_par(name):
    level = CAMPAIGN[name]
    solution = solve(level.stage)
    assert follow(level.stage, solution)[0][-1].won
    assert Score.of(solution).turns == level.par


def test_every_file_is_a_distinct_named_level_and_par_rises():
    files = list((resources.files("assets") / "levels").rglob("*.toml"))
    assert len({level.key for name, level in CAMPAIGN.items() if name}) == len(files) >= 40
    assert CHAPTERS["Flatland"][0].par == 1
    assert CHAPTERS["Finales"][-1].par >= 8
    assert all(levels[0].hint for title, levels in CHAPTERS.items() if title != "Finales")


def test_the_fourth_level_is_the_third_laid_open_by_a_zw_turn():
    *flat, opened = (level.stage for level in CHAPTERS["Flatland"])
    assert [stage.flat for stage in flat] == [True] * 3
    assert opened == replace(flat[-1], flat=False)
    turned = play(opened, MOVES["zw+"])
    assert np.count_nonzero(turned.blocks[..., turned.player[3]]) == np.count_nonzero(turned.blocks)


@pytest.mark.parametrize(
    ("title", "wanted"),
    [("Heights", {Idea.CLIMB, Idea.DROP}), ("Carrying a view", {Idea.RETURN}), ("Gyros", {Idea.TIP})],
)
def test_each_level_shows_its_chapters_idea(title, wanted):
    for level in CHAPTERS[title]:
        assert ideas(level.stage, solve(level.stage)) & wanted, level.name


def test_no_idea_comes_before_its_chapter():
    for level in CHAPTERS["Turn anywhere"] + CHAPTERS["Stone and dials"]:
        assert not ideas(level.stage, solve(level.stage)), level.name
    assert all(StageBlock.STONE not in level.stage.blocks for level in CHAPTERS["Turn anywhere"])
    assert set(np.unique(CAMPAIGN["The free game"].stage.blocks)) == {StageBlock.AIR, StageBlock.GYRO}
