import hashlib
import re
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from game.puzzle.analysis import Analysis
from game.puzzle.ideas import Idea, ideas
from game.puzzle.moves import MOVES, Score, parse_moves
from game.puzzle.rules import play, play_all
from game.puzzle.solver import solve
from game.puzzle.stage import StageBlock
from game.storage.packs import campaign, course
from tests.puzzle.assumptions import RULES, never, search_under
from tests.puzzle.stages import CAMPAIGN, par_of, with_block

CHAPTERS = {chapter.title: chapter.levels for chapter in campaign()}
FILES = [file for pack in campaign() for file in pack.files]
TEXTS = {file.name: file.path.read_text("utf-8") for file in FILES}
DESIGNED = [name for name, text in TEXTS.items() if re.search("^# Idea: ", text, re.M)]
ASSUMPTIONS = {
    name: found[1] for name in DESIGNED if (found := re.match(r"# Assumption \((.*?)\)", TEXTS[name]))
}
TRAPS = {name: found[1] for name in DESIGNED if (found := re.search(r"^# Trap \((.*?)\)", TEXTS[name], re.M))}


@pytest.mark.parametrize("name", CAMPAIGN)
def test_every_level_is_solved_at_its_par(name):
    level = CAMPAIGN[name]
    solution = solve(level.stage)
    assert play_all(level.stage, solution)[0][-1].won
    assert Score.of(solution).turns == level.par


def test_every_file_is_a_distinct_named_level():
    assert len({level.key for name, level in CAMPAIGN.items() if name}) == len(FILES)


def test_a_level_states_its_idea_or_is_one_of_release_1_unchanged():
    others = sorted(text.encode() for name, text in TEXTS.items() if name not in DESIGNED)
    assert len(others) == 42
    assert hashlib.sha256(b"".join(others)).hexdigest()[:16] == "bb27a9b84747a14d"


def test_enough_designed_levels_use_the_new_things_and_need_thought():
    stages = [CAMPAIGN[name].stage for name in DESIGNED]
    assert len(stages) >= 32
    assert sum(bool(stage.loose or stage.gems) for stage in stages) >= 16
    assert sum(Analysis(stage).work().luck <= 0.1 for stage in stages) >= 24
    assert all(CAMPAIGN[name].hint for name in DESIGNED)
    assert set(DESIGNED) - set(TRAPS) - set(ASSUMPTIONS) == {"Off the shelf"}


def test_enough_levels_break_an_assumption_and_every_rule_is_broken_by_one():
    assert len(ASSUMPTIONS) >= 18
    assert set(ASSUMPTIONS.values()) == RULES.keys()


@pytest.mark.parametrize("name", ASSUMPTIONS)
def test_a_level_cannot_be_won_in_any_number_of_turns_while_its_assumption_holds(name):
    stage = CAMPAIGN[name].stage
    assert search_under(stage, lambda move, memory: memory)[0]
    wins, states_tried = search_under(stage, RULES[ASSUMPTIONS[name]])
    assert not wins and states_tried > 10


@pytest.mark.parametrize("rule", RULES)
def test_no_assumption_forbids_ordinary_play(rule):
    assert all(
        search_under(CAMPAIGN[name].stage, RULES[rule])[0] for name in ("Mounting block", "Up the wall")
    )


@pytest.mark.parametrize("name", ASSUMPTIONS)
def test_a_level_that_breaks_an_assumption_is_small_and_is_not_won_by_luck_or_by_tracing_paths(name):
    level = CAMPAIGN[name]
    assert len(level.stage.fixed_cells) <= 30 and level.clue
    assert Analysis(level.stage).work().luck <= 0.05
    # The map draws the steps that can be taken with the present way up, and with nothing moved.
    moves_something = never(lambda move: move.tips or move.pushed)
    assert not search_under(level.stage, moves_something)[0]


@pytest.mark.parametrize("name", TRAPS)
def test_the_tempting_way_is_legal_and_misses_par(name):
    level, moves = CAMPAIGN[name], parse_moves(TRAPS[name])
    stages, refusal = play_all(level.stage, moves)
    assert refusal is None
    assert Score.of(moves).turns + par_of(stages[-1]) > level.par


@pytest.mark.parametrize("name", [name for name in DESIGNED if CAMPAIGN[name].stage.loose])
def test_par_changes_if_the_loose_blocks_are_fixed(name):
    stage, par = CAMPAIGN[name].stage, CAMPAIGN[name].par
    for cell in stage.loose:
        stage = with_block(stage, cell, stage[cell].fixed)
    assert par_of(stage) != par


def shape(stage):
    """The same for stages that differ only by a shift, or by turning and mirroring that keep the way up."""
    marked = {tuple(cell): stage[tuple(cell)].name for cell in np.argwhere(stage.blocks)}
    marked |= dict.fromkeys(stage.gems, "gem") | {stage.player: "start", stage.goal: "goal"}
    cells = np.array(list(marked)) - stage.player
    return min(
        tuple(
            sorted(
                zip(map(tuple, (cells[:, [1, *axes]] * (1, *signs)).tolist()), marked.values(), strict=True)
            )
        )
        for axes, signs in product(permutations((0, 2, 3)), product((1, -1), repeat=3))
    )


def test_no_designed_level_is_another_level_turned_or_mirrored():
    shapes = {name: shape(level.stage) for name, level in CAMPAIGN.items()}
    assert shape(CAMPAIGN["Ravine"].stage.turned(MOVES["xw+"])) == shapes["Ravine"]
    assert [name for name in DESIGNED if list(shapes.values()).count(shapes[name]) > 1] == []


def test_the_course_starts_gently_and_ends_on_every_wall():
    assert course()[0].levels[0].name == "Round the corner"
    assert all(pack.levels[0].hint and pack.levels[0].par == 1 for pack in course()[:-1])
    assert not any(pack.files[0].extra for pack in course())
    assert (course()[-1].files[-1].name, course()[-1].files[-1].extra) == ("Eight walls", False)


def test_the_fourth_level_is_the_third_laid_open_by_a_zw_turn():
    *flat, opened = (level.stage for level in CHAPTERS["Flatland"])
    assert [stage.flat for stage in flat] == [True] * 3
    assert opened == replace(flat[-1], flat=False)
    turned = play(opened, MOVES["zw+"])
    assert np.count_nonzero(turned.blocks[..., turned.player[3]]) == np.count_nonzero(turned.blocks)


@pytest.mark.parametrize(
    ("title", "wanted"),
    [
        ("Heights", {Idea.CLIMB, Idea.DROP}),
        ("Carrying a view", {Idea.RETURN, Idea.DROP}),
        ("Gyros", {Idea.TIP}),
        ("Pouring", {Idea.TIP}),
    ],
)
def test_each_level_shows_its_chapters_idea(title, wanted):
    for level in CHAPTERS[title]:
        assert ideas(level.stage, solve(level.stage)) & wanted, level.name


@pytest.mark.parametrize(
    ("title", "has_it"),
    [
        ("Gems", lambda stage: bool(stage.gems)),
        ("Crates", lambda stage: StageBlock.CRATE in stage.blocks),
        ("Loose dials", lambda stage: StageBlock.LOOSE_DIAL in stage.blocks),
        ("Gyros", lambda stage: StageBlock.GYRO in stage.blocks),
        ("Pouring", lambda stage: bool(stage.loose) and StageBlock.GYRO in stage.blocks),
    ],
)
def test_a_new_thing_fills_its_own_chapter_and_comes_no_earlier(title, has_it):
    earlier = list(CHAPTERS)[: list(CHAPTERS).index(title)]
    assert all(has_it(level.stage) for level in CHAPTERS[title])
    assert not any(has_it(level.stage) for chapter in earlier for level in CHAPTERS[chapter])


def test_the_first_chapters_in_four_dimensions_are_level_and_never_double_back():
    for level in CHAPTERS["Turn anywhere"] + CHAPTERS["Stone and dials"]:
        assert not ideas(level.stage, solve(level.stage)), level.name
    assert all(StageBlock.STONE not in level.stage.blocks for level in CHAPTERS["Turn anywhere"])
    assert set(np.unique(CAMPAIGN["The free game"].stage.blocks)) == {StageBlock.AIR, StageBlock.GYRO}
