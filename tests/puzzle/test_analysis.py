from dataclasses import replace
from fractions import Fraction

import pytest

from game.puzzle import states
from game.puzzle.analysis import Analysis
from game.puzzle.moves import STEPS, TURNS
from game.puzzle.rules import play
from game.puzzle.stage import Stage
from tests.puzzle.stages import case, random_stage


def literal_luck(stage, turns):
    """The definition, on whole turned arrays."""
    reached, picks = [stage], {}
    for here in reached:
        if here.won:
            return Fraction(1)
        after = [play(here, step) for step in STEPS]
        reached += [there for there in after if isinstance(there, Stage) and there not in reached]
    for here in reached if turns else ():
        for turn in TURNS:
            if turn.counts and isinstance(there := play(here, turn), Stage):
                pick = (here.player, turn)
                picks[pick] = max(picks.get(pick, 0), literal_luck(there, turns - 1))
    return Fraction(sum(picks.values()), len(picks) or 1)


def test_luck_equals_its_definition():
    stages = [case(number).stage for number in range(1, 25)]
    stages += [random_stage(seed, 3, flat=seed % 5 == 0, loose=seed % 2) for seed in range(40)]
    found = [(stage, Analysis(stage).work()) for stage in stages]
    found = [(stage, analysis) for stage, analysis in found if analysis.par in (0, 1, 2)]
    assert len({analysis.luck for _, analysis in found}) > 10
    for stage, analysis in found:
        assert analysis.luck == float(literal_luck(stage, analysis.par))


def test_an_unsolvable_level_has_no_figures():
    analysis = Analysis(case(13).stage).work()
    assert analysis.search.unsolvable
    assert (analysis.par, analysis.luck, analysis.unused) == (None, None, None)


def test_luck_is_unknown_past_the_bound_although_the_par_is_known(monkeypatch):
    monkeypatch.setattr(states, "MAX_STATES", 6)
    blocks = case(17).stage.blocks.copy()
    blocks[:, 0, :, 0] = 1
    blocks[1, 1, 0, 0] = 0
    analysis = Analysis(replace(case(17).stage, blocks=blocks, goal=(0, 1, 1, 0))).work()
    assert (analysis.par, analysis.luck) == (0, None)


@pytest.mark.parametrize(
    ("number", "unused"),
    [
        (15, {(3, 0, 0, 0)}),  # the wall's upper part stops the crate, but its foot does nothing
        (16, {(3, 1, 0, 0)}),
        (24, {(0, 1, 0, 0), (0, 2, 0, 0), (0, 3, 0, 0), (3, 2, 0, 0)}),
    ],
)
def test_unused_blocks_are_those_that_the_solution_does_as_well_without(number, unused):
    assert Analysis(case(number).stage).work().unused == unused


def test_work_in_small_pieces_gives_the_same_figures():
    whole, pieced, pieces = Analysis(case(19).stage).work(), Analysis(case(19).stage), 0
    while not pieced.work(0).done:
        pieces += 1
    assert pieces > 50
    assert (pieced.par, pieced.luck, pieced.unused) == (1, whole.luck, whole.unused)
