"""Crates, loose dials and gems: what the known cases leave open, and a literal reading of the rules."""

from dataclasses import replace

import pytest

from game.puzzle.effects import Effects, Shift, effects
from game.puzzle.hints import next_hint
from game.puzzle.level import parse_level
from game.puzzle.moves import MOVES, Turn, parse_moves
from game.puzzle.rules import Reason, Refusal, play, play_all, required_block, stuck, walks
from game.puzzle.solver import solve
from game.puzzle.stage import StageBlock, above, below
from game.space.axes import Face
from tests.puzzle.stages import case, random_stage

CRATE = StageBlock.CRATE


def wall(*rows):
    """A stage drawn from the side, top row first, at z = w = 0."""
    size = len(rows[0])
    air = " ".join(["." * size] * size)
    drawn = ["\n".join([row + air[size:]] + [air] * (size - 1)) for row in reversed(rows)]
    layers = "".join(f"y{y} = '''{drawing}'''\n" for y, drawing in enumerate(drawn))
    return parse_level(f"format = 2\nsize = {size}\n[layers]\n{layers}", "").stage


def at(x, y):
    return (x, y, 0, 0)


def literal_play(stage, move):
    """The manual's rules, one by one, on whole turned arrays. None is a refusal."""
    stage = replace(stage, blocks=stage.blocks.copy())

    def rest(cell):
        while cell[1] > 0 and not stage[below(cell)]:
            cell = below(cell)
        return cell if stage[below(cell)] else None

    def shift(cell, to):
        block, stage.blocks[cell] = stage[cell], 0
        if end := rest(to):
            stage.blocks[end] = block

    if isinstance(move, Turn):
        if stage.underfoot.fixed < required_block(move):
            return None
        stage = stage.turned(move)
        x, y, z, w = cell = stage.player
        over = [stage[x, higher, z, w] for higher in range(y, stage.size)]
        if next(filter(None, over), StageBlock.AIR).loose:
            return None
        for loose in sorted(stage.loose, key=lambda found: found[1]):
            shift(loose, loose)
    else:
        beyond = Face.of(move.axis, move.sign).beyond
        cell = beyond(stage.player)
        if (
            stage[cell].loose
            and not stage[above(cell)].loose
            and not stage[beyond(cell)]
            and rest(beyond(cell))
        ):
            shift(cell, beyond(cell))
        elif stage[cell]:
            if stage[above(cell)] or stage[above(stage.player)]:
                return None
            cell = above(cell)
    while cell[1] >= 0:
        stage = replace(stage, player=cell, gems=stage.gems - {cell})
        if stage.won or stage.underfoot:
            return stage
        cell = below(cell)
    return None


def test_play_equals_a_literal_reading_of_the_rules():
    reasons, pushes, pours = set(), 0, 0
    for seed in range(70):
        stages = [random_stage(seed, 4, loose=True)]
        for stage in (stages[index] for index in range(6) if index < len(stages)):
            for move in () if stage.won else MOVES.values():
                if isinstance(outcome := play(stage, move), Refusal):
                    assert literal_play(stage, move) is None
                    reasons.add(outcome.reason)
                    continue
                assert outcome == literal_play(stage, move)
                done = effects(stage, move, outcome)
                pushes, pours = pushes + bool(done.pushed), pours + bool(done.fallen)
                stages += [outcome] * (str(move)[:2] != "xz")
    assert reasons >= {Reason.JAMMED, Reason.BRINK, Reason.CRUSHED}
    assert min(pushes, pours) > 5


@pytest.mark.parametrize(
    ("rows", "refusal"),
    [
        ([".c.", "ScG", "###"], Refusal(Reason.PINNED, (at(1, 1), at(1, 2)))),
        ([".#G", "Sc#", "###"], Refusal(Reason.JAMMED, (at(1, 1), at(2, 1), at(1, 2)))),
        (["#.G", "Sc.", "##."], Refusal(Reason.BRINK, (at(1, 1), at(2, 1), at(0, 2)))),
    ],
)
def test_a_block_that_can_be_neither_pushed_nor_climbed_says_why(rows, refusal):
    assert play(wall(*rows), MOVES["x+"]) == refusal


def test_a_climbed_crate_says_why_it_did_not_move():
    assert stuck(case(17).stage, MOVES["x+"]) == Refusal(Reason.BRINK, (at(1, 1), at(2, 1)))
    assert stuck(case(15).stage, MOVES["x+"]) is None


def test_a_crushing_turn_blames_the_loose_block():
    assert play(case(24).stage, MOVES["xy-"]) == Refusal(Reason.CRUSHED, (at(0, 2),))


def test_a_crate_passes_through_a_gem_and_rests_in_the_goal():
    stage = wall("Sc..", "##*.", "..G.", "..#.")
    after = play(stage, MOVES["x+"])
    assert (after.loose, after.gems) == ([at(2, 1)], stage.gems)
    assert effects(stage, MOVES["x+"], after) == Effects(Shift(CRATE, at(1, 3), at(2, 3), at(2, 1)))


def test_a_tip_pours_the_lowest_first_and_loses_what_nothing_catches():
    stage = wall("c...G", "#....", "c.c.#", "#S#*#", ".@...")
    stage = replace(stage, blocks=stage.blocks.copy())
    stage.blocks[at(2, 1)], stage.blocks[at(0, 2)] = 0, StageBlock.LOOSE_DIAL
    after = play(stage, MOVES["xy-"])
    done = effects(stage, MOVES["xy-"], after)
    assert {(shift.block, shift.start, shift.end) for shift in done.fallen} == {
        (CRATE, at(2, 2), at(2, 1)),
        (StageBlock.LOOSE_DIAL, at(2, 4), at(2, 2)),
        (CRATE, at(4, 4), None),
    }
    assert (done.gems, after.player, len(after.loose)) == ((at(1, 1),), at(1, 1), 2)


def test_walking_to_a_cell_pushes_nothing_but_climbs_what_is_stuck():
    assert set(walks(case(15).stage)) == {at(0, 1)}
    assert set(walks(case(17).stage)) == {at(0, 1), at(1, 2)}


def test_every_walk_ends_where_it_says():
    for stage in (random_stage(seed, 3, loose=True) for seed in range(30)):
        for cell, walk in walks(stage).items():
            end = play_all(stage, walk)[0][-1]
            assert (end.player, end.loose) == (cell, stage.loose)


def test_a_hint_stops_at_a_push_and_at_a_gem():
    stage = play_all(case(19).stage, parse_moves("zw+"))[0][-1]
    hint = next_hint(stage, solve(stage))
    assert hint.turn is None
    assert stage[Face.of(hint.push.axis, hint.push.sign).beyond(hint.place)] is CRATE
    stage = play_all(case(21).stage, parse_moves("zw+"))[0][-1]
    hint = next_hint(stage, solve(stage))
    assert (hint.gem, {hint.place}) == (True, stage.gems)
