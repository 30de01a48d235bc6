"""Packs in the level list, and where Continue and Next level lead."""

import threading
from itertools import combinations

import pytest

from game.puzzle.generator import LevelRecipe
from game.puzzle.level import write_level
from game.puzzle.moves import Score
from game.puzzle.stars import Record
from game.storage.bookmarks import Bookmark
from game.storage.packs import course, read_pack
from game.storage.puzzles import Results, levels_folder
from modes.puzzle import entry, level_select, next_puzzle, select
from modes.puzzle.entry import entry_at, files_of
from modes.screen import Go
from tests.modes.puzzling import arrive, type_moves, win
from tests.puzzle.stages import case

pytestmark = pytest.mark.usefixtures("long_frames")

MAIN = [file for file in files_of(course()) if not file.extra]


def write_pack(folder, levels):
    folder.mkdir(parents=True)
    for name, number in levels.items():
        (folder / f"{name}.toml").write_text(write_level(case(number)) if number else "size = ")
    return folder


def mark_solved(player, files):
    for file in files:
        Results(player.shell.progress).add_win(file.level, Record(3, Score(0, 0), ""))


def test_a_pack_is_played_in_order_past_its_extra_and_its_bad_file(player, tmp_path):
    folder = write_pack(tmp_path / "Week 1", {"1": 1, "2": 2, "3-extra": 3, "4": None, "10": 4})
    player.go(level_select(player.shell, folder))
    assert "4.toml Has a mistake" in player.words and "Optional" in player.words
    assert player.ui.widgets["Extra 1"].x > player.ui.widgets["Level 3"].right
    player.click("Start")
    for number in (1, 2, 4):
        assert player.screen.entry.level == case(number)
        win(player)
        player.click("Next level" if number < 4 else "All levels")
        player.tick()
    assert "Week 1" in player.words and "9/12" in player.words and "Finished" in player.words
    for widget in ("Your levels", "Pack 1", "Extra 1"):
        player.click(widget)
    assert player.screen.entry.following.path == folder / "10.toml"


def test_a_subfolder_of_the_players_levels_is_a_pack(player):
    (write_pack(levels_folder() / "b", {"1": 2}) / "title.txt").write_text("<Tuesday>\nFor 7b.")
    player.go(Go.PUZZLES)
    player.click("Your levels")
    player.click("Pack 1")
    player.tick()
    assert "<Tuesday> For 7b." in player.words
    player.press("escape")
    assert "New level" in player.words


@pytest.mark.parametrize(("size", "chapters"), [((800, 600), 12), ((1280, 400), 30)])
def test_a_crowded_list_neither_overlaps_nor_loses_a_tile(player, tmp_path, monkeypatch, size, chapters):
    levels = {f"{n}": 1 for n in range(20)} | {f"{n}-extra": 2 for n in range(4)}
    packs = [
        read_pack(write_pack(tmp_path / f"Chapter {n}", levels if n == 0 else {})) for n in range(chapters)
    ]
    monkeypatch.setattr(select, "campaign", lambda: [*course()[:1], *packs])
    player.app.display.resize(size)
    player.shell.settings.change("ui_scale", 1.25)
    player.go(Go.PUZZLES)

    def turn_on():
        player.tick(presses=("pad_rshoulder",))
        player.tick()
        rects = player.ui.widgets
        assert not any(a.overlaps(b) for a, b in combinations(rects.values(), 2))
        assert all(player.ui.area.contains((rect.right, rect.bottom)) for rect in rects.values())
        return sum(name.startswith(("Level", "Extra")) for name in rects)

    assert sum(iter(turn_on, 0)) == len(levels)  # up to the first empty chapter
    for _ in range(chapters):
        turn_on()
    assert "Your levels" in player.ui.widgets and "New level" in player.ui.widgets


def test_the_menus_puzzle_is_the_first_then_the_one_in_hand_then_the_next_unsolved(player):
    label, detail, act = next_puzzle(player.shell)
    assert (label, detail) == ("Start", MAIN[0].name)
    player.go(act())
    mark_solved(player, MAIN[:2])
    type_moves(player, "x+")
    assert next_puzzle(player.shell)[:2] == ("Continue", MAIN[0].name)
    win(player)
    assert next_puzzle(player.shell)[:2] == ("Continue", MAIN[2].name)
    mark_solved(player, MAIN)
    assert next_puzzle(player.shell) is None


def test_next_level_runs_through_the_course_to_its_end():
    entries = [entry_at(Bookmark(key=file.level.key)) for file in MAIN]
    assert [entry.following.key for entry in entries[:-1]] == [file.level.key for file in MAIN[1:]]
    assert [entry.ends_course for entry in entries] == [False] * (len(MAIN) - 1) + [True]


def test_the_window_runs_while_a_level_is_generated(player, monkeypatch):
    ready = threading.Event()
    monkeypatch.setattr(entry, "generate", lambda *_: ready.wait(20) and case(1))
    monkeypatch.setattr(entry, "daily_level", entry.generate)
    Results(player.shell.progress).save_bookmark(Bookmark(recipe=LevelRecipe(8, 5)))
    player.go(Go.PUZZLES)
    assert "Endless, par 8, seed 5" in player.words and "Daily puzzle…" in player.words
    player.click("Continue")
    player.until(lambda: "Making a level" in player.words)
    ready.set()
    assert arrive(player).entry.level == case(1)
    win(player)
    assert next_puzzle(player.shell)[1] == "Endless, par 8, seed 6"
    ready.clear()
    player.click("Next level")
    player.until(lambda: "Making a level" in player.words)
    ready.set()
    assert arrive(player).entry.bookmark.recipe == LevelRecipe(8, 6)


def test_help_in_the_list_begins_with_the_puzzle_keys(player):
    player.go(Go.PUZZLES)
    player.press("f1")
    assert "Step away" in player.words
