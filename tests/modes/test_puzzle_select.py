"""Choosing a puzzle: Continue, replays, Endless and the player's own files."""

from datetime import date

import numpy as np
import pytest

from game.errors import BadInputError
from game.puzzle.generator import LevelRecipe, LevelStyle, generate
from game.puzzle.level import write_level
from game.puzzle.solver import solve
from game.storage.bookmarks import Bookmark
from game.storage.packs import course
from game.storage.puzzles import levels_folder, read_level
from game.storage.replays import PuzzleReplay, read_replay
from game.ui import theme
from modes.puzzle import level_from_file, level_select, watch_attempt
from modes.puzzle.entry import daily_entry, entry_at, generated_entry
from modes.puzzle.layout import lay_out
from modes.puzzle.play import Playing
from modes.screen import Go
from tests.modes.puzzling import arrive, point_at, start, win
from tests.puzzle.stages import CASES, case

pytestmark = pytest.mark.usefixtures("long_frames")


FIRST_TURN = (CASES / "01_first_turn.toml").read_text()


def test_continue_leads_on_from_a_win_and_the_best_attempt_can_be_watched(player):
    first, second, *_ = course()[0].levels
    player.go(Playing(player.shell, entry_at(Bookmark(key=first.key))))
    win(player)
    player.click("All levels")
    assert f"Continue {second.name}" in player.words
    player.click("Watch Level 1")
    assert "Your best attempt" in player.words
    player.until(lambda: player.screen.finished)
    assert player.screen.puzzle.stage.won


def test_a_saved_replay_plays_to_the_same_end(player, home):
    run = start(player, case(2))
    win(player)
    player.click("Save replay")
    (path,) = (home / "replays").iterdir()
    player.go(watch_attempt(player.shell, read_replay(path)))
    player.until(lambda: player.screen.finished)
    assert player.screen.puzzle.history == run.history
    with pytest.raises(BadInputError, match="Move 2 of the replay"):
        watch_attempt(player.shell, PuzzleReplay(FIRST_TURN, "x+ z+"))


def test_endless_plays_the_generated_level_and_then_the_next_seed(player):
    player.go(level_select(player.shell))
    player.click("Endless and daily")
    assert "Daily puzzle" in player.words
    point_at(player, np.array(player.ui.widgets["Turns"].centre))
    player.press("arrow_right")
    player.click("Play")
    arrive(player)
    assert player.screen.entry.level == generate(LevelRecipe(3, 1, LevelStyle.GYROS))
    win(player)
    player.click("Next level")
    arrive(player)
    assert player.screen.entry.level == generate(LevelRecipe(3, 2, LevelStyle.GYROS))


def test_a_file_loads_again_when_saved_and_shows_its_par_or_its_mistake(player, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(FIRST_TURN)
    player.go(level_from_file(player.shell, path))
    assert "par 1" in player.words
    for text, words in [
        (FIRST_TURN.replace("#o.", "#o"), "layer y0, row 1, panel 1"),
        (FIRST_TURN.replace("#o.", "##."), "no solution"),
        (write_level(case(2)), "par 2"),
    ]:
        path.write_text(text)
        player.tick(2)
        assert words in player.words


def test_own_levels_are_listed_with_their_mistakes(player):
    levels_folder().mkdir(parents=True)
    (levels_folder() / "a.toml").write_text("format = 1")
    for n in range(13):
        (levels_folder() / f"b{n}.toml").write_text(FIRST_TURN.replace("First turn", f"<Mine {n}>"))
    player.go(level_select(player.shell))
    player.click("Your levels")
    player.click("Level 1")
    assert "`size`" in player.words
    player.click("Level 14")
    assert player.screen.entry.name == "<Mine 12>"


def test_the_list_of_own_levels_follows_the_folder(player):
    player.go(level_select(player.shell))
    player.click("Your levels")
    levels_folder().mkdir(parents=True)
    (levels_folder() / "a.toml").write_text("size = ")
    player.tick(2)
    assert "Has a mistake" in player.words
    (levels_folder() / "a.toml").write_text(FIRST_TURN)
    player.tick(2)
    player.click("Level 1")
    assert player.screen.entry.level == case(1)


def test_the_endless_form_is_remembered(player):
    player.go(level_select(player.shell))
    for widget in ("Endless and daily", "Par", "Play"):
        player.click(widget)
    chosen = arrive(player).entry.level
    player.go(Playing(player.shell, entry_at(Bookmark())))
    player.go(level_select(player.shell))
    for widget in ("Endless and daily", "Play"):
        player.click(widget)
    assert arrive(player).entry.level == chosen != generate(LevelRecipe(3, 1))


def test_endless_can_be_ordered_with_loose_blocks(player):
    player.go(level_select(player.shell))
    for widget in ("Endless and daily", "Loose blocks", "Play"):
        player.click(widget)
    assert arrive(player).puzzle.stage.loose
    assert player.screen.entry.following.recipe == LevelRecipe(3, 2, loose=True)


def test_the_longest_seed_fits_a_small_window(player):
    player.app.display.resize((800, 600))
    entry = generated_entry(LevelRecipe(1, 999_999_999, LevelStyle.GYROS, loose=True))
    player.go(Playing(player.shell, entry))
    assert "Seed 999999999" in player.words and "Gyros and loose blocks" in player.words
    room = lay_out(player.ui.area, False).title.width
    assert player.ui.canvas.width(entry.short_name, theme.BODY, True) <= room


def test_a_new_level_is_a_file_in_the_folder(player):
    player.go(level_select(player.shell))
    player.click("Your levels")
    player.click("New level")
    player.press("control+s")
    player.until(lambda: "Saved" in player.words)
    assert solve(read_level(levels_folder() / "my-level.toml").stage)


@pytest.mark.parametrize("before", [None, 2])
def test_continue_offers_the_daily_puzzle_until_it_is_solved_and_then_the_course(player, before):
    levels = course()[0].levels
    if before:
        player.go(Playing(player.shell, entry_at(Bookmark(key=levels[before].key))))
    daily = daily_entry(date(2027, 1, 4))
    player.go(Playing(player.shell, daily))
    player.go(Go.HOME)
    assert "Continue Daily puzzle, 4 Jan" in player.words
    player.click("Continue")
    assert arrive(player).entry.level == daily.level
    win(player)
    player.go(Go.HOME)
    assert f"Continue {levels[before or 0].name}" in player.words
