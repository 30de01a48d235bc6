from heapq import heappop, heappush
from itertools import count

import pytest

from game.puzzle import states
from game.puzzle.grid import SearchGrid
from game.puzzle.hints import next_hint
from game.puzzle.moves import MOVES, Score
from game.puzzle.rules import play, play_all
from game.puzzle.solver import Search, SearchBoundError, solve
from game.puzzle.stage import Stage
from game.puzzle.states import state_bound
from game.storage.puzzles import read_level
from tests.puzzle.stages import CASES, EXPECTED, case, random_stage


def literal_best(stage):
    """Dijkstra's search over whole turned arrays, by the rules alone."""
    order, settled = count(), set()
    frontier = [((0, 0), next(order), stage)]
    while frontier:
        score, _, here = heappop(frontier)
        if here.won:
            return score
        if (key := (here.blocks.tobytes(), here.player, here.goal, here.gems)) in settled:
            continue
        settled.add(key)
        for move in MOVES.values():
            if isinstance(there := play(here, move), Stage):
                turns, steps = Score.of([move])
                heappush(frontier, ((score[0] + turns, score[1] + steps), next(order), there))
    return None


def checked_score(stage):
    solution = solve(stage)
    if solution is None:
        return None
    stages, refusal = play_all(stage, solution)
    assert refusal is None
    assert stages[-1].won
    return Score.of(solution)


@pytest.mark.parametrize("name", EXPECTED)
def test_known_answers(name):
    expected = EXPECTED[name]
    best = (expected["turns"], expected["steps"]) if expected["solvable"] else None
    assert checked_score(read_level(CASES / name).stage) == best


def test_the_solver_equals_a_literal_search_on_random_stages():
    stages = [random_stage(seed, flat=seed % 5 == 0) for seed in range(45) if seed % 3 < 2 or seed < 12]
    scores = [checked_score(stage) for stage in stages]
    assert scores == [literal_best(stage) for stage in stages]
    assert {score and score.turns for score in scores} >= {None, 0, 1, 2, 3}


def test_a_search_in_small_pieces_finds_the_same_solution():
    stage = case(2).stage
    search, pieces = Search(SearchGrid.of(stage)), 0
    while not search.done:
        search.advance(1)
        pieces += 1
    assert pieces > 5
    assert search.solution == solve(stage)


def test_a_hint_gives_the_place_of_the_next_turn_or_else_the_goal():
    stage = case(4).stage
    hint = next_hint(stage, solve(stage))
    assert hint.trail == ((0, 1, 0, 0), (1, 1, 0, 0), (2, 1, 0, 0))
    assert str(hint.turn.plane) == "zw"
    stage = play_all(stage, solve(stage)[:3])[0][-1]
    hint = next_hint(stage, solve(stage))
    assert (hint.place, hint.turn) == (stage.goal, None)


def test_the_solver_equals_a_literal_search_with_loose_blocks_and_gems():
    stages = [random_stage(seed, 3, flat=True, loose=True) for seed in range(60)]
    stages = [stage for stage in stages if stage.loose or stage.gems]
    scores = [checked_score(stage) for stage in stages]
    assert scores == [literal_best(stage) for stage in stages]
    assert {score and score.turns for score in scores} >= {None, 0, 1, 2}


def test_a_search_past_its_bound_gives_up_and_is_not_unsolvable(monkeypatch):
    monkeypatch.setattr(states, "MAX_STATES", 10)
    search = Search(SearchGrid.of(case(19).stage))
    with pytest.raises(SearchBoundError, match="bound of 8 positions"):
        search.finish()
    assert (search.done, search.gave_up, search.unsolvable) == (True, True, False)


def test_no_stage_of_format_1_can_reach_the_bound():
    assert state_bound(SearchGrid.of(case(1).stage)) > 9**3 * 5 * 24
