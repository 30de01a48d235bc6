import numpy as np
import pytest

from game.errors import BadInputError
from game.puzzle.moves import MOVES, TURNS, Score, parse_moves
from game.puzzle.rules import Reason, Refusal, play, play_all, walks
from game.puzzle.stage import Stage
from game.storage.puzzles import read_level
from tests.puzzle.stages import CAMPAIGN, CASES, EXPECTED, case, random_stage


@pytest.mark.parametrize("name", EXPECTED)
def test_known_lines_win_or_are_refused(name):
    stage, expected = read_level(CASES / name).stage, EXPECTED[name]
    for line in filter(None, [expected["moves"], *expected["also_wins"]]):
        stages, refusal = play_all(stage, parse_moves(line))
        assert refusal is None
        assert stages[-1].won
    for line in map(parse_moves, expected["last_move_refused"]):
        stages, refusal = play_all(stage, line)
        assert refusal is not None
        assert len(stages) == len(line)


@pytest.mark.parametrize("size", [2, 3, 4, 9])
@pytest.mark.parametrize("turn", TURNS, ids=str)
def test_a_turn_is_numpys_quarter_turn_and_carries_player_and_goal(size, turn):
    stage = random_stage(size, size)
    marked = stage.blocks.copy()
    marked[stage.player], marked[stage.goal] = 8, 9
    turned = stage.turned(turn)
    expected = np.rot90(marked, turn.sign, turn.plane.value)
    assert (expected[turned.player], expected[turned.goal]) == (8, 9)
    assert np.array_equal(turned.blocks, np.where(expected > 3, 0, expected))


def test_turns_reach_exactly_the_192_rotations_of_the_tesseract():
    labelled = Stage(np.arange(1, 17, dtype=np.uint8).reshape(2, 2, 2, 2), (0,) * 4, (1,) * 4)
    seen, waiting = {labelled.blocks.tobytes()}, [labelled]
    while waiting:
        for stage in map(waiting.pop().turned, TURNS):
            if stage.blocks.tobytes() not in seen:
                seen.add(stage.blocks.tobytes())
                waiting.append(stage)
    assert len(seen) == 192


@pytest.mark.parametrize(
    ("number", "line", "refusal"),
    [
        (5, "x+", Refusal(Reason.WALL, ((1, 1, 0, 0), (1, 2, 0, 0)))),
        (5, "z+ x+", Refusal(Reason.CEILING, ((0, 2, 1, 0),))),
        (6, "x-", Refusal(Reason.VOID, ((-1, 1, 0, 0),))),
        (1, "xw+", Refusal(Reason.NEEDS_DIAL, ((0, 0, 0, 0),))),
        (2, "z+ yw+", Refusal(Reason.NEEDS_GYRO, ((0, 0, 1, 0),))),
        (10, "xy+", Refusal(Reason.TIPS_INTO_VOID, ((1, 0, 1, 1),))),
        (12, "yz+ xz+", Refusal(Reason.WON)),
    ],
)
def test_a_refusal_names_its_reason_and_cells(number, line, refusal):
    assert play_all(case(number).stage, parse_moves(line))[1] == refusal


def test_a_flat_creature_has_only_x_steps_and_xw_turns():
    stage = play(CAMPAIGN["The wall"].stage, MOVES["x+"])
    flat = {text for text, move in MOVES.items() if play(stage, move) == Refusal(Reason.FLAT)}
    assert MOVES.keys() - flat == {"x+", "x-", "xw+", "xw-"}


def test_playing_leaves_the_stage_as_it_was():
    stage = case(10).stage
    for move in MOVES.values():
        play(stage, move)
    assert stage == case(10).stage


def test_walks_are_shortest_and_make_no_turns():
    found = walks(case(9).stage)
    assert {cell: len(walk) for cell, walk in found.items()} == {
        (0, 1, 0, 0): 0,
        (1, 1, 0, 0): 1,
        (2, 1, 0, 0): 2,
        (2, 1, 1, 0): 3,
    }


def test_moves_are_read_as_people_type_them_and_spins_are_free():
    assert Score.of(parse_moves(" X+, xz−\tZW-\nyw+ ")) == (2, 1)
    with pytest.raises(BadInputError, match=r"Move 2, 'y\+'"):
        parse_moves("x+ y+")
