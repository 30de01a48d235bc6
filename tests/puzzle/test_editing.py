import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.puzzle.edit_state import EditState, route
from game.puzzle.editing import Brush, aimed_at, flattened, line, min_size, painted, resized
from game.puzzle.level import in_mid_air, parse_level, symbols_of, write_level
from game.puzzle.moves import TURNS, Score
from game.puzzle.rewriting import rewrite_level
from game.puzzle.solver import solve
from game.puzzle.stage import StageBlock, below
from game.space.axes import Face
from game.storage.packs import campaign

TYPED = """\
# For class 7b
Size = 3   # small
name = 'Side  door'
format = 2
par = 9  # a guess

[layers]  # rows: z
# the walkers
y1 = '''
  s.. ... ...
  ... ... ..G
  ... ... ...
'''  # top
# the floor
Y0 = '''
##O\t..#\t..#

...\t...\t..#
...\t...\t...
'''
# the end
"""
LEVEL = parse_level(TYPED, "typed")
STAGE = LEVEL.stage


def with_paint(brush, *cells, level=LEVEL):
    return replace(level, stage=painted(level.stage, brush, cells))


@pytest.mark.parametrize("brush", Brush)
def test_a_brush_writes_its_character_and_spares_the_start_and_the_goal(brush):
    symbols = symbols_of(painted(STAGE, brush, [STAGE.player, STAGE.goal, (9, 0, 0, 0), (-1, 0, 0, 0)]))
    assert (symbols == symbols_of(STAGE)).all()
    symbols = symbols_of(painted(STAGE, brush, [(1, 0, 0, 0)]))
    assert symbols[1, 0, 0, 0] == brush.value
    assert (symbols == "S").sum() == (symbols == "G").sum() == 1


@pytest.mark.parametrize("face", list(Face)[:6])
def test_stone_goes_against_the_face_that_is_pointed_at(face):
    assert aimed_at(STAGE, Brush.STONE, (1, 0, 0, 0), face) == face.beyond((1, 0, 0, 0))
    assert aimed_at(STAGE, Brush.CRATE, (1, 0, 0, 0), face) == (1, 1, 0, 0)
    assert aimed_at(STAGE, Brush.ERASE, (1, 0, 0, 0), face) == (1, 0, 0, 0)
    assert (aimed_at(STAGE, Brush.DIAL, (1, 0, 0, 0), face) == (1, 0, 0, 0)) == (face is Face.PLUS_Y)


def test_a_line_can_be_walked():
    cells = line((4, 1, 0, 2), (0, 1, 3, 2))
    assert (cells[0], cells[-1], len(cells)) == ((4, 1, 0, 2), (0, 1, 3, 2), 8)
    assert all(np.abs(np.subtract(a, b)).sum() == 1 for a, b in pairwise(cells))


def test_a_change_of_size_loses_nothing():
    large = resized(STAGE, 6)
    far = replace(large, blocks=np.roll(large.blocks, 3, 0), player=(3, 1, 0, 0), goal=(5, 1, 1, 2))
    assert min_size(far) == 3 and resized(far, 3) == resized(large, 3) == STAGE
    assert Score.of(solve(large)) == Score.of(solve(STAGE))


def test_a_flat_level_stays_one_row_deep():
    assert flattened(STAGE) is None
    flat = flattened(painted(painted(STAGE, Brush.GOAL, [(2, 1, 0, 2)]), Brush.ERASE, [(2, 0, 1, 2)]))
    assert flat.flat and painted(flat, Brush.STONE, [(0, 0, 1, 0)]) == flat


def test_what_is_painted_while_turned_lands_where_it_was_seen():
    rng, work = random.Random(1), EditState.begin(LEVEL)
    for _ in range(200):
        under, before = work.stage[work.cursor], work.level
        work = work.turned(rng.choice(TURNS))
        assert work.stage[work.cursor] == under and work.level == before
        cell, brush = tuple(rng.choices(range(3), k=4)), rng.choice(list(Brush))
        expected, work = painted(work.stage, brush, [cell]), work.painted(brush, [cell]).cursor_at(cell)
        assert work.stage == expected
        work = work.turned_back() if len(work.turns) > 5 else work
    assert work.turned_back().stage == work.level.stage


def test_undo_has_no_limit():
    work, cell = EditState.begin(LEVEL), (0, 0, 2, 2)
    for count in range(1500):
        work = work.painted((Brush.STONE, Brush.DIAL)[count % 2], [cell])
    last = work.level
    for _ in range(1500):
        assert work.timeline.can_undo
        work = work.undo()
    assert work.level == LEVEL
    for _ in range(1500):
        work = work.redo()
    assert work.level == last


def test_a_route_is_told_in_the_levels_own_cells():
    stops, turning = route(STAGE, solve(STAGE))
    assert (stops[0], stops[-1], turning) == (STAGE.player, STAGE.goal, [(2, 1, 0, 0)])
    assert all(STAGE[below(cell)] for cell in stops)


@pytest.mark.parametrize("typed", [TYPED, "\ufeff" + TYPED.replace("\n", "\r\n")])
def test_only_what_was_edited_is_rewritten(typed):
    assert rewrite_level(typed, LEVEL) == typed
    edited = replace(with_paint(Brush.CRATE, (1, 1, 0, 0)), par=1)
    expected = typed.replace("s..", "sc.").replace("par = 9", "par = 1")
    assert rewrite_level(typed, edited) == expected
    assert rewrite_level(expected, LEVEL) == typed
    assert rewrite_level(typed.replace("format = 2", "format = 1"), edited) == expected


def test_a_new_layer_takes_its_place_in_order():
    text = rewrite_level(TYPED, with_paint(Brush.GYRO, (0, 2, 2, 0)))
    layer = "y2 = '''\n...  ...  ...\n...  ...  ...\n@..  ...  ...\n'''\n"
    assert text == TYPED.replace("# the walkers", layer + "# the walkers")


@pytest.mark.parametrize(
    "typed",
    [
        TYPED,
        TYPED.rstrip().removesuffix("# the end").rstrip(),
        'format = "1"\nflat = false\nsize = 2\nlayers = {y0 = "#. ..\\n.. ..", y1 = "S. ..\\n.. .G"}',
        'format = 2\nlayers.y0 = "#. ..\\n.. .."\nlayers.y1 = "S. ..\\n.. .G"\nsize = 2\nhint = """a\n b"""',
    ],
)
def test_any_edit_reads_back_and_keeps_the_comments(typed):
    rng, level, text = random.Random(2), parse_level(typed, ""), typed
    for _ in range(30):
        stage = resized(level.stage, max(min_size(level.stage), rng.randrange(2, 6)))
        stage = painted(stage, rng.choice(list(Brush)), [tuple(rng.choices(range(stage.size), k=4))])
        if not in_mid_air(stage):
            words = rng.choices(["", "'''", 'Würfel "界" \\ #1'], k=2)
            level = replace(level, stage=stage, name=words[0], hint=words[1], par=rng.choice([0, 3, None]))
            text = rewrite_level(text, level)
            assert parse_level(text, "") == level
    for comment in ("# For class 7b", "# small", "# rows: z", "# the walkers", "# top", "# the floor"):
        assert (comment in text) == (comment in typed)


def test_the_games_levels_are_rewritten_as_they_are():
    for file in (file for pack in campaign() for file in pack.files):
        text = file.path.read_text("utf-8")
        assert rewrite_level(text, file.level) == text.replace("format = 1", "format = 2")


def test_unfinished_work_can_be_written_and_read():
    level = with_paint(Brush.ERASE, (0, 0, 0, 0), level=with_paint(Brush.CRATE, (0, 2, 2, 2)))
    assert [level.stage[cell] for cell in in_mid_air(level.stage)] == [StageBlock.AIR, StageBlock.CRATE]
    assert parse_level(write_level(level), "", finished=False) == level
