"""Mixed packs, their results, handing in and collecting."""

import codecs
import json
import multiprocessing
import shutil
from concurrent.futures import CancelledError
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

import msgspec
import pytest

from game.errors import BadInputError
from game.formats.world_file import encode_world, read_world
from game.puzzle.level import write_level
from game.puzzle.moves import Score, write_moves
from game.puzzle.solver import solve
from game.puzzle.stars import Record
from game.storage import chambers, runs, wins
from game.storage.chambers import ChamberFile
from game.storage.collecting import collect
from game.storage.hand_ins import checked_name, hand_in_name, read_hand_in, write_hand_in
from game.storage.packs import Kind, read_pack
from game.storage.progress import Progress
from game.storage.proofs import Check
from game.storage.puzzles import Results, levels_folder
from game.storage.results import all_results, key_of, pack_results
from game.storage.scenes import read_scene
from game.world.maze import MazeRecipe, make_maze
from tests import winning
from tests.puzzle.stages import case
from tests.worlds import yard

MAZE = MazeRecipe((2, 1, 1, 1), 1, room=3)
CHAMBER = """
format = 1
name = "Lawn"
act = "Mine"
size = [5, 4, 7, 3]
start = [2.5, 2.56, 1.5, 1.5]
moves = ["slide"]
solution = "walk z=4.5"
prize = [{ at = [2.5, 2.2, 4.5, 1.5] }]
fill = [{ from = [0, 0, 0, 0], to = [4, 0, 6, 2], block = "grass" }]
"""
SAMPLES = Path(__file__).parent / "formats"
maze_win = cache(winning.maze_win)


def write_mixed_pack(folder):
    folder.mkdir(parents=True)
    (folder / "1.toml").write_text(write_level(case(1)))
    (folder / "2.toml").write_text(CHAMBER)
    (folder / "3-maze.npz").write_bytes(encode_world(make_maze(MAZE)))
    return folder


@pytest.fixture
def pack(tmp_path):
    return read_pack(write_mixed_pack(tmp_path / "week"))


@pytest.fixture
def progress(tmp_path):
    return Progress(tmp_path / "pupil.sqlite", pytest.fail)


def win_all(progress, pack, autopilot=False):
    level, chamber, maze = pack.files
    moves = solve(level.level.stage)
    Results(progress).add_win(
        level.level, Record(3, Score.of(moves), write_moves(moves), 0, date(2026, 3, 4))
    )
    won = winning.chamber_win(read_scene(chamber.path), copied=autopilot)
    chambers.save_result(progress, ChamberFile(chamber.path), True, False, won)
    wins.save_win(progress, key_of(maze), maze_win(MAZE, autopilot))


def hand_in(tmp_path, name, results):
    write_hand_in(path := tmp_path / "in" / f"{name}.json", name, results)
    return path


def checks(tmp_path, pack=None):
    return [row.check for row in collect(tmp_path / "in", pack).rows]


def test_each_file_is_known_by_what_it_holds_even_with_a_mistake(pack):
    folder = pack.folder
    (folder / "4.toml").write_text(CHAMBER.replace("act =", "akt ="))
    (folder / "5.toml").write_text(write_level(case(1)).replace("size", "act = 1\nsize"))
    (folder / "6.npz").write_bytes(encode_world(yard()))
    (folder / "7.toml.txt").write_text(CHAMBER.replace("prize", "# prize"))
    files = read_pack(folder).files
    assert [file.kind for file in files] == [*Kind, Kind.CHAMBER, Kind.PUZZLE, Kind.MAZE, Kind.CHAMBER]
    assert [file.can_be_won for file in files] == [True] * 3 + [False] * 4
    for file, words in zip(files[3:6], ("akt", "`act`", "no goal"), strict=True):
        assert words in file.error
    assert [file.name for file in files[1:3]] == ["Lawn", "3-maze"]
    assert read_pack(folder).after(files[2].path) == files[6]


def test_a_mazes_win_survives_a_new_name_but_not_new_blocks(pack):
    path, key = pack.files[2].path, key_of(pack.files[2])
    path.write_bytes(encode_world(replace(read_world(path), name="Renamed")))
    assert key_of(read_pack(pack.folder).files[2]) == key == "mazes/content/80db705f42b32ea4"
    path.write_bytes(encode_world(make_maze(replace(MAZE, size=(1, 1, 2, 1)))))
    assert key_of(read_pack(pack.folder).files[2]) != key


def test_honest_wins_of_every_kind_are_checked(pack, progress, tmp_path):
    hand_in(tmp_path, "Zed", pack_results(progress, pack).results)
    win_all(progress, pack)
    path = hand_in(tmp_path, "ada", results := pack_results(progress, pack).results)
    assert [(row.stars, row.seconds is not None) for row in results] == [
        (3, False),
        (None, True),
        (None, True),
    ]
    assert path.stat().st_size < 8000
    shutil.rmtree(pack.folder)  # the hand-in holds all that is needed
    rows = collect(path.parent, None).rows
    assert [(row.player, row.check) for row in rows] == [("ada", Check.CHECKED)] * 3 + [("Zed", None)] * 3


def test_the_games_own_chambers_and_mazes_are_handed_in_and_old_wins_are_unchecked(progress, tmp_path):
    first, second = chambers.game_chambers().files[:2]
    chambers.save_result(progress, first, True, False, winning.chamber_win(read_scene(first.path)))
    chambers.save_result(progress, second, True, False)
    runs.save_win(progress, MAZE, maze_win(MAZE, False))
    runs.save_result(progress, old := replace(MAZE, seed=2), runs.BestTime(12.5, 2))
    runs.save_win(progress, old, maze_win(old, True))
    hand_in(tmp_path, "Ada", all_results(progress).results)
    rows = [row for row in collect(tmp_path / "in", None).rows if row.check]
    assert [(row.result.level, row.check) for row in rows] == [
        (first.name, Check.CHECKED),
        (second.name, Check.UNCHECKED),
        (f"Maze {MAZE}", Check.CHECKED),
        (f"Maze {old}", Check.UNCHECKED),
    ]
    assert rows[-1].result.seconds == 12.5


def test_the_autopilot_is_found_from_the_moves_whatever_is_claimed(pack, progress, tmp_path):
    win_all(progress, pack, autopilot=True)
    hand_in(
        tmp_path, "Ada", [msgspec.structs.replace(r, aids=()) for r in pack_results(progress, pack).results]
    )
    assert checks(tmp_path) == [Check.CHECKED, Check.AUTOPILOT, Check.AUTOPILOT]


@pytest.mark.parametrize(
    ("row", "change"),
    [
        (0, {"hints": 7}),
        (0, {"date": "2020-01-01"}),
        (1, {"seconds": 0.5}),
        (1, {"proof": None}),
        (2, {"level": "x"}),
    ],
)
def test_any_edit_marks_its_row_and_no_other(pack, progress, tmp_path, row, change):
    win_all(progress, pack)
    table = json.loads((path := hand_in(tmp_path, "Ada", pack_results(progress, pack).results)).read_bytes())
    table["results"][row] |= change
    path.write_text(json.dumps(table))
    assert checks(tmp_path) == [Check.EDITED if n == row else Check.CHECKED for n in range(3)]


def test_claiming_a_win_or_a_friends_file_is_an_edit(pack, progress, tmp_path):
    idle = hand_in(tmp_path, "Ben", pack_results(progress, pack).results)
    idle.write_text(idle.read_text().replace('"key"', '"solved":true,"key"'))
    win_all(progress, pack)
    honest = hand_in(tmp_path, "Ada", pack_results(progress, pack).results)
    honest.with_name("Cy.json").write_text(honest.read_text().replace('"Ada"', '"Cy"'))
    assert checks(tmp_path) == [Check.CHECKED] * 3 + [Check.EDITED] * 6


def test_a_false_claim_with_a_true_seal_fails_on_its_moves(pack, progress, tmp_path):
    win_all(progress, pack)
    level, chamber, maze = pack_results(progress, pack).results
    changed = msgspec.structs.replace
    claims = [
        changed(level, steps=level.steps - 1),
        changed(level, proof=changed(level.proof, moves="x+")),
        changed(level, key=case(2).key),
        changed(chamber, seconds=chamber.seconds - 0.5),
        changed(chamber, proof=changed(chamber.proof, moves=chamber.proof.moves[:-9])),
        changed(chamber, proof=maze.proof),
        changed(maze, proof=changed(maze.proof, moves=b"junk")),
    ]
    hand_in(tmp_path, "Ada", claims)
    assert checks(tmp_path) == [Check.EDITED] * len(claims)


def test_other_processes_give_the_same_marks_and_end_when_it_is_cancelled(
    pack, progress, tmp_path, monkeypatch
):
    win_all(progress, pack, autopilot=True)
    hand_in(tmp_path, "Ada", pack_results(progress, pack).results)
    monkeypatch.setattr("game.storage.proofs.MIN_SHARED_SECONDS", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert checks(tmp_path) == [Check.CHECKED, Check.AUTOPILOT, Check.AUTOPILOT]

    def cancel(_):
        if multiprocessing.active_children():
            raise CancelledError

    with pytest.raises(CancelledError):
        collect(tmp_path / "in", None, cancel)
    assert not multiprocessing.active_children()


def test_two_names_on_one_run_are_both_marked(pack, progress, tmp_path):
    win_all(progress, pack)
    for name in ("Ada", "Ben"):
        hand_in(tmp_path, name, pack_results(progress, pack).results)
    rows = collect(tmp_path / "in", None).rows
    assert [row.check for row in rows] == [Check.CHECKED, Check.COPIED, Check.COPIED] * 2
    assert "Ben" in rows[1].note and "Ada" in rows[4].note


def test_a_level_that_a_pupil_made_easier_is_found_by_the_teachers_copy(pack, progress, tmp_path):
    own = shutil.copytree(pack.folder, tmp_path / "pupil" / "week")
    (own / "2.toml").write_text(CHAMBER.replace("4.5, 1.5]", "3.5, 1.5]"))
    win_all(progress, read_pack(own))
    hand_in(tmp_path, "Ada", pack_results(progress, read_pack(own)).results)
    marked = [Check.CHECKED, Check.CHANGED, Check.CHECKED]
    assert (checks(tmp_path), checks(tmp_path, pack)) == ([Check.CHECKED] * 3, marked)
    shutil.copytree(pack.folder, levels_folder() / "week")
    assert checks(tmp_path) == marked


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.json", lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()),
        ("A.JSON", lambda text: text.encode("utf-16")),
        ("a.json.txt", lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode()),
        ("no extension", str.encode),
        ("Ada's files/a (1).json", str.encode),
    ],
)
def test_a_hand_in_as_people_save_it_is_still_checked(pack, progress, tmp_path, name, saved):
    win_all(progress, pack)
    path = hand_in(tmp_path, "Zoë 李", pack_results(progress, pack).results)
    data = saved(path.read_text("utf-8"))
    path.unlink()
    (path.parent / name).parent.mkdir(exist_ok=True)
    (path.parent / name).write_bytes(data)
    rows = collect(path.parent, None).rows
    assert {(row.player, row.check, row.file) for row in rows} == {("Zoë 李", Check.CHECKED, name)}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "not a whole one"),
        (lambda text: "[" * 100_000, "not a whole hand-in"),
        (lambda text: text.replace('"format":1', '"format":2'), "newer"),
        (lambda text: text.replace("Ben", "\\ud800"), "not a whole hand-in"),
        (lambda text: text.replace('"stars":0', '"seconds":NaN'), "seconds"),
        (lambda text: '{"format": 1, "kind": "maze"}', "player"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_kept(pack, progress, tmp_path, spoil, cause):
    results = pack_results(progress, pack).results
    bad = hand_in(tmp_path, "Ben", results)
    bad.write_text(spoil(bad.read_text()))
    with pytest.raises(BadInputError, match="no hand-ins can be read"):
        collect(bad.parent, None)
    hand_in(tmp_path, "Ada", results)
    rows, (unread,) = collect(bad.parent, None)
    assert {row.player for row in rows} == {"Ada"}
    assert unread.startswith("Ben.json") and cause in unread


def test_a_wrong_kind_of_file_is_named_but_the_teachers_own_table_is_not(pack, progress, tmp_path):
    folder = hand_in(tmp_path, "Ada", pack_results(progress, pack).results).parent
    for name in ("Ben.png", "class.csv", "class-2.csv", "Thumbs.db", ".DS_Store"):
        (folder / name).write_bytes(b"\x89PNG")
    assert [reason.partition(":")[0] for reason in collect(folder, None).unread] == ["Ben.png"]


@pytest.mark.parametrize("typed", ["", " \t", "x" * 41, "a\x1b[2Jb", "caf\udce9"])
def test_a_name_that_cannot_be_used_is_refused(typed):
    with pytest.raises(BadInputError, match="name"):
        checked_name(typed)


def test_namesakes_get_different_files_and_one_pupil_the_same(progress, tmp_path):
    other = Progress(tmp_path / "other.sqlite", pytest.fail)
    names = [hand_in_name(each, "../Zoë: L", "Week 1") for each in (progress, progress, other)]
    assert names[0] == names[1] != names[2]
    assert names[0].startswith("zoë-l-week-1-")


def test_the_first_format_still_opens_and_checks(tmp_path):
    sample = SAMPLES / "hand-in-1.json"
    (tmp_path / "in").mkdir()
    shutil.copy(sample, tmp_path / "in")
    assert read_hand_in(sample).player == "Ada"
    assert checks(tmp_path) == [Check.CHECKED] * 3
